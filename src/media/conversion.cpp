#include "media/conversion.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <utility>

#include "base/half.h"
#include "media/pixels.h"

namespace lacquer::media {
namespace {

/// A curve sampled 1024 times an octave, so that shadows are as exact as highlights: 16-bit values survive a round
/// trip. The bits of a float are the index and the fraction. Values outside the table go to the curve itself.
class CurveTable {
 public:
  CurveTable(Curve curve, std::size_t uses) : curve_(std::move(curve)), at_zero_(static_cast<float>(curve_(0))) {
    if (uses < intervals) return;
    covered_ = intervals;
    for (std::uint32_t i = 0; i <= intervals; ++i)
      samples_.push_back(static_cast<float>(curve_(std::bit_cast<float>(first + (i << fraction_bits)))));
  }

  float operator()(float x) const {
    const std::uint32_t offset = std::bit_cast<std::uint32_t>(x) - first;
    const std::uint32_t index = offset >> fraction_bits;
    if (index >= covered_) return x == 0 ? at_zero_ : static_cast<float>(curve_(x));
    const float fraction = static_cast<float>(offset % (1 << fraction_bits)) / (1 << fraction_bits);
    return fraction == 0 ? samples_[index] : samples_[index] + fraction * (samples_[index + 1] - samples_[index]);
  }

 private:
  static constexpr int fraction_bits = 13;
  static constexpr std::uint32_t first = std::bit_cast<std::uint32_t>(0x1p-20f);
  static constexpr std::uint32_t intervals = (std::bit_cast<std::uint32_t>(0x1p6f) - first) >> fraction_bits;

  Curve curve_;
  float at_zero_;
  std::uint32_t covered_ = 0;
  std::vector<float> samples_;
};

float clamped(float value, float highest) { return value > 0 ? std::min(value, highest) : 0; }

void load(const Image& image, std::size_t first_pixel, std::span<float> to) {
  const auto fill = [&](auto samples, auto convert) {
    std::ranges::transform(samples.subspan(first_pixel * 4, to.size()), to.begin(), convert);
  };
  switch (image.format) {
    case PixelFormat::rgba8: return fill(view_as<std::uint8_t>(image), [](float value) { return value / 255; });
    case PixelFormat::rgba16f: return fill(view_as<std::uint16_t>(image), from_half);
    case PixelFormat::rgba32f: return fill(view_as<float>(image), std::identity());
  }
}

void store(std::span<const float> from, Image& image, std::size_t first_pixel) {
  const auto fill = [&](auto samples, auto convert) {
    std::ranges::transform(from, samples.begin() + first_pixel * 4, convert);
  };
  switch (image.format) {
    case PixelFormat::rgba8:
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is never negative.
      return fill(view_as<std::uint8_t>(image), [](float v) { return static_cast<int>(clamped(v, 1) * 255 + 0.5f); });
    case PixelFormat::rgba16f: return fill(view_as<std::uint16_t>(image), to_half);
    case PixelFormat::rgba32f: return fill(view_as<float>(image), std::identity());
  }
}

void scale_color(Rgba& pixel, float factor) {
  for (int c = 0; c < 3; ++c) pixel[c] *= factor;
}

}  // namespace

template <class Operation>
void Conversion::add(Operation operation) {
  steps_.emplace_back([operation = std::move(operation)](std::span<Rgba> pixels) {
    for (Rgba& pixel : pixels) operation(pixel);
  });
}

void Conversion::apply_curves(const Curves& curves) {
  if (curves.empty()) return;
  change_alpha(AlphaMode::straight);
  std::array<std::shared_ptr<const CurveTable>, 3> tables;
  for (std::size_t c = 0; c < 3; ++c)
    tables[c] = c < curves.size() ? std::make_shared<CurveTable>(curves[c], pixel_count_) : tables[0];
  add([tables](Rgba& pixel) {
    for (int c = 0; c < 3; ++c) pixel[c] = (*tables[c])(pixel[c]);
  });
}

void Conversion::apply_matrix(const Matrix& matrix) {
  add([matrix](Rgba& pixel) {
    // Every matrix here keeps white, so greys pass untouched by rounding and a grey file stays one.
    const auto [r, g, b, alpha] = pixel;
    if (r == g && g == b) return;
    for (int c = 0; c < 3; ++c) pixel[c] = static_cast<float>(matrix[c][0] * r + matrix[c][1] * g + matrix[c][2] * b);
  });
}

void Conversion::apply_luminance_power(Rgb weights, double exponent) {
  change_alpha(AlphaMode::straight);
  const CurveTable gain([exponent](double y) { return y > 0 ? std::pow(y, exponent - 1) : 0; }, pixel_count_);
  add([weights, gain](Rgba& pixel) {
    scale_color(pixel, gain(weights[0] * pixel[0] + weights[1] * pixel[1] + weights[2] * pixel[2]));
  });
}

void Conversion::change_space(ColorSpace from, ColorSpace to) {
  if (from != to) apply_curves({to == ColorSpace::linear ? srgb_to_linear : linear_to_srgb});
}

void Conversion::change_alpha(AlphaMode to) {
  if (std::exchange(alpha_, to) == to) return;
  if (to == AlphaMode::premultiplied) {
    add([](Rgba& pixel) { scale_color(pixel, pixel[3]); });
  } else {
    add([](Rgba& pixel) { scale_color(pixel, pixel[3] > 0 ? 1 / pixel[3] : 1); });
  }
}

void Conversion::flatten(Rgb background) {
  change_alpha(AlphaMode::premultiplied);
  add([background](Rgba& pixel) {
    for (int c = 0; c < 3; ++c) pixel[c] += (1 - clamped(pixel[3], 1)) * background[c];
    pixel[3] = 1;
  });
}

void Conversion::clamp(float highest) {
  add([highest](Rgba& pixel) {
    for (float& value : pixel) value = clamped(value, highest);
  });
}

void Conversion::run(Image& image, PixelFormat format, Image& scratch) const {
  const bool in_place = format == image.format;
  if (in_place && steps_.empty()) return;
  if (!in_place) reshape(scratch, image.size, format);
  std::array<Rgba, 512> block;  // Small enough to stay in the first-level cache between steps.
  for (std::size_t first = 0; first < image.size.area(); first += block.size()) {
    const std::span pixels(block.data(), std::min(block.size(), image.size.area() - first));
    const std::span samples(reinterpret_cast<float*>(pixels.data()), pixels.size() * 4);
    load(image, first, samples);
    for (const auto& step : steps_) step(pixels);
    store(samples, in_place ? image : scratch, first);
  }
  if (!in_place) {
    std::swap(image.pixels, scratch.pixels);
    std::swap(image.format, scratch.format);
  }
}

}  // namespace lacquer::media
