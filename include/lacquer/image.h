#pragma once

#include <lacquer/color.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lacquer {

/// In pixels.
struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  [[nodiscard]] constexpr std::size_t area() const { return std::size_t{width} * height; }
  bool operator==(const Size&) const = default;
};

/// No image may be wider or taller.
inline constexpr std::uint32_t max_image_side = 16384;

enum class PixelFormat { rgba8, rgba16f, rgba32f };

[[nodiscard]] constexpr std::size_t bytes_per_pixel(PixelFormat format) {
  return format == PixelFormat::rgba8 ? 4 : format == PixelFormat::rgba16f ? 8 : 16;
}

/// Pixels in main memory: rows from the top, with no padding.
struct Image {
  Size size;
  PixelFormat format = PixelFormat::rgba8;
  Encoding encoding{.space = ColorSpace::srgb};
  std::vector<std::byte> pixels;
};

}  // namespace lacquer
