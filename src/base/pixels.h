#pragma once

#include <lacquer/image.h>

#include <array>
#include <cstring>

#include "base/half.h"

namespace lacquer {

/// Fails unless it has as many bytes as its size and its format call for.
void check_pixels(const Image& image);

/// The numbers of a pixel, counted row by row, in the image's own encoding. 8-bit codes run from 0 to 1.
inline std::array<float, 4> read_pixel(const Image& image, std::size_t index) {
  const auto read = [&]<class Stored>(Stored, auto to_number) {
    std::array<Stored, 4> stored;
    std::memcpy(stored.data(), &image.pixels[index * sizeof stored], sizeof stored);
    return std::array{to_number(stored[0]), to_number(stored[1]), to_number(stored[2]), to_number(stored[3])};
  };
  if (image.format == PixelFormat::rgba8) return read(std::uint8_t(), [](float code) { return code / 255; });
  if (image.format == PixelFormat::rgba16f) return read(std::uint16_t(), from_half);
  return read(float(), [](float number) { return number; });
}

}  // namespace lacquer
