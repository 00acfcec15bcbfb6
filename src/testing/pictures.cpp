#include "testing/pictures.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include "base/half.h"

namespace lacquer::testing {

Image paint(Size size, PixelFormat format, const std::function<Rgba(int x, int y)>& color, Encoding encoding) {
  Image image{size, format, encoding};
  const auto append = [&](auto value) { image.pixels.append_range(std::as_bytes(std::span(&value, 1))); };
  for (std::size_t i = 0; i < size.area(); ++i) {
    for (const double value : color(i % size.width, i / size.width)) {
      if (format == PixelFormat::rgba8)
        append(static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 1.0) * 255)));
      if (format == PixelFormat::rgba16f) append(to_half(value));
      if (format == PixelFormat::rgba32f) append(static_cast<float>(value));
    }
  }
  return image;
}

Image noise(Size size, unsigned seed, bool opaque) {
  std::mt19937 random(seed);
  const auto next = [&] { return random() / 4294967296.0; };
  return paint(size, PixelFormat::rgba16f, [&](int, int) { return Rgba{next(), next(), next(), opaque ? 1 : next()}; });
}

Rgba pixel_at(const Image& image, int x, int y) {
  const std::size_t index = std::clamp<int>(y, 0, image.size.height - 1) * std::size_t{image.size.width} +
                            std::clamp<int>(x, 0, image.size.width - 1);
  const auto channels = [&]<class T>(T, const auto& to_number) {
    std::array<T, 4> stored;
    std::memcpy(stored.data(), &image.pixels[index * sizeof stored], sizeof stored);
    return Rgba{to_number(stored[0]), to_number(stored[1]), to_number(stored[2]), to_number(stored[3])};
  };
  if (image.format == PixelFormat::rgba8) return channels(std::uint8_t(), [](int code) { return code / 255.0; });
  if (image.format == PixelFormat::rgba16f) return channels(std::uint16_t(), from_half);
  return channels(float(), std::identity());
}

::testing::AssertionResult alike(const Image& a, const Image& b, double tolerance, double share) {
  if (a.size != b.size) return ::testing::AssertionFailure() << "the sizes differ";
  const auto close = [&](double p, double q) {
    return p == q || std::abs(p - q) <= tolerance + 1e-9 || (std::isnan(p) && std::isnan(q));
  };
  std::size_t different = 0;
  std::string first;
  for (std::size_t i = 0; i < a.size.area(); ++i) {
    const int x = i % a.size.width, y = i / a.size.width;
    const Rgba p = pixel_at(a, x, y), q = pixel_at(b, x, y);
    if (!std::ranges::equal(p, q, close) && different++ == 0)
      first = fmt::format("({}, {}): {::.5} and {::.5}", x, y, p, q);
  }
  if (different <= (1 - share) * a.size.area()) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << different << " of " << a.size.area() << " pixels differ, first at " << first;
}

}  // namespace lacquer::testing
