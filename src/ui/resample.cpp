#include "ui/resample.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/pixels.h"

namespace lacquer::ui {
namespace {

using Light = std::array<float, 4>;

Light light_at(const Image& image, std::size_t index) {
  static const auto light_of_code = [] {
    std::array<float, 256> table{};
    for (std::size_t code = 0; code < table.size(); ++code) table[code] = srgb_to_linear(code / 255.0);
    return table;
  }();
  Light pixel = read_pixel(image, index);
  if (image.format == PixelFormat::rgba8 && image.encoding == Encoding{ColorSpace::srgb, AlphaMode::straight}) {
    for (int c = 0; c < 3; ++c) pixel[c] = light_of_code[std::to_integer<int>(image.pixels[4 * index + c])] * pixel[3];
    return pixel;
  }
  const auto unit = [](float value) { return value > 0 ? std::min(value, 1.0f) : 0; };  // NaN becomes 0.
  const float alpha = pixel[3] = unit(pixel[3]);
  for (int c = 0; c < 3; ++c) {
    const float straight = unit(image.encoding.alpha == AlphaMode::premultiplied ? pixel[c] / alpha : pixel[c]);
    pixel[c] = (image.encoding.space == ColorSpace::srgb ? srgb_to_linear(straight) : straight) * alpha;
  }
  return pixel;
}

std::uint32_t encode(const Light& light) {
  const float alpha = std::min(light[3], 1.0f);
  std::uint32_t packed = std::lround(alpha * 255);
  for (int c = 0; c < 3; ++c)
    packed =
        packed << 8 | (alpha > 0 ? std::lround(linear_to_srgb(std::min(light[c] / alpha, 1.0f)) * alpha * 255) : 0);
  return packed;
}

/// The source pixels that one pixel of the result is made of, along one axis.
struct Taps {
  std::size_t first = 0;
  std::vector<float> weights;
};

std::vector<Taps> taps_for(double start, double length, std::uint32_t source_count, std::uint32_t count) {
  const double step = length / count, radius = std::max(step, 1.0);
  std::vector<Taps> all(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const double center = std::clamp(start + (i + 0.5) * step - 0.5, 0.0, source_count - 1.0);
    Taps& taps = all[i];
    taps.first = std::max(0.0, std::ceil(center - radius));
    for (std::size_t at = taps.first; at < source_count && at < center + radius; ++at)
      taps.weights.push_back(1 - std::abs(at - center) / radius);
    const float sum = std::ranges::fold_left(taps.weights, 0.0f, std::plus());
    for (float& weight : taps.weights) weight /= sum;
  }
  return all;
}

Light weigh(const Taps& taps, const auto& light_of_tap) {
  Light sum{};
  for (std::size_t i = 0; i < taps.weights.size(); ++i)
    for (int c = 0; c < 4; ++c) sum[c] += taps.weights[i] * light_of_tap(taps.first + i)[c];
  return sum;
}

}  // namespace

std::vector<std::uint32_t> resample(const Image& image, const LayerRect& from, Size size) {
  const std::vector<Taps> across = taps_for(from.x, from.width, image.size.width, size.width);
  const std::vector<Taps> down = taps_for(from.y, from.height, image.size.height, size.height);
  std::vector<Light> source_row(image.size.width);
  // Only the rows that the next row of the result needs are kept, already narrowed.
  std::deque<std::vector<Light>> rows;
  std::size_t top = down.front().first;
  std::vector<std::uint32_t> result;
  result.reserve(size.area());
  for (const Taps& vertical : down) {
    while (top + rows.size() < vertical.first + vertical.weights.size()) {
      const std::size_t row_start = (top + rows.size()) * image.size.width;
      for (std::size_t x = across.front().first; x < across.back().first + across.back().weights.size(); ++x)
        source_row[x] = light_at(image, row_start + x);
      std::vector<Light>& row = rows.emplace_back();
      for (const Taps& taps : across) row.push_back(weigh(taps, [&](std::size_t x) -> auto& { return source_row[x]; }));
    }
    for (; top < vertical.first; ++top) rows.pop_front();
    for (std::size_t x = 0; x < size.width; ++x)
      result.push_back(encode(weigh(vertical, [&](std::size_t y) -> auto& { return rows[y - top][x]; })));
  }
  return result;
}

}  // namespace lacquer::ui
