#include "materials/texel_codec.h"

#include <algorithm>
#include <cmath>

#include "base/pixels.h"
#include "base/vectors.h"

namespace lacquer {
namespace {

constexpr float largest_half = 65504;

WGPUTextureFormat format_for(const Image& image, TextureRole role) {
  if (image.format != PixelFormat::rgba8) return WGPUTextureFormat_RGBA16Float;
  const bool is_srgb = role == TextureRole::color && image.encoding.space == ColorSpace::srgb;
  return is_srgb ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm;
}

/// The nearest of the steps from 0 to `last`, which stands for 1.
std::size_t step_of(float value, float last) {
  return static_cast<std::size_t>(std::clamp(value, 0.0F, 1.0F) * last + 0.5F);  // NOLINT(bugprone-incorrect-roundings)
}

std::byte unorm_code(float value) { return static_cast<std::byte>(step_of(value, 255)); }

/// Fine enough to be within a tenth of a code where the curve is steepest.
using SrgbCodes = std::array<std::byte, 16385>;

SrgbCodes make_srgb_codes() {
  SrgbCodes codes{};
  for (std::size_t i = 0; i < codes.size(); ++i)
    codes[i] = unorm_code(static_cast<float>(linear_to_srgb(static_cast<double>(i) / (codes.size() - 1))));
  return codes;
}

std::byte srgb_code(float light) {
  static const SrgbCodes codes = make_srgb_codes();
  return codes[step_of(light, codes.size() - 1)];
}

}  // namespace

TexelCodec::TexelCodec(const Image& image, TextureRole role)
    : is_color_(role == TextureRole::color), format_(format_for(image, role)) {
  for (std::size_t code = 0; code < light_.size(); ++code) {
    const double value = static_cast<double>(code) / 255;
    light_[code] = static_cast<float>(format_ == WGPUTextureFormat_RGBA8UnormSrgb ? srgb_to_linear(value) : value);
  }
}

std::vector<std::byte> TexelCodec::convert(const Image& image) const {
  if (!is_half() && (!is_color_ || image.encoding.alpha == AlphaMode::straight)) return image.pixels;
  std::vector<std::byte> texels(image.size.area() * texel_bytes());
  for (std::size_t i = 0; i < image.size.area(); ++i) store(straight_light(image, i), &texels[i * texel_bytes()]);
  return texels;
}

std::vector<std::byte> TexelCodec::write(std::span<const glm::vec4> averages) const {
  std::vector<std::byte> texels(averages.size() * texel_bytes());
  for (std::size_t i = 0; i < averages.size(); ++i)
    store(averages[i] / weights(averages[i].a), &texels[i * texel_bytes()]);
  return texels;
}

glm::vec4 TexelCodec::straight_light(const Image& image, std::size_t index) const {
  glm::vec4 texel = to_glm(read_pixel(image, index));
  for (int i = 0; i < 4; ++i)
    if (std::isnan(texel[i])) texel[i] = 0;  // Or it would spread through every level.
  if (!is_color_) return texel;

  texel.a = std::clamp(texel.a, 0.0F, 1.0F);
  for (int i = 0; i < 3; ++i) {
    if (image.encoding.alpha == AlphaMode::premultiplied && texel.a > 0) texel[i] /= texel.a;
    if (image.encoding.space == ColorSpace::srgb) texel[i] = static_cast<float>(srgb_to_linear(texel[i]));
  }
  return texel;
}

void TexelCodec::store(const glm::vec4& texel, std::byte* out) const {
  if (is_half()) {
    std::array<std::uint16_t, 4> bits{};
    for (int i = 0; i < 4; ++i) bits[i] = to_half(std::clamp(texel[i], -largest_half, largest_half));
    std::memcpy(out, bits.data(), sizeof bits);
    return;
  }
  const bool is_srgb = format_ == WGPUTextureFormat_RGBA8UnormSrgb;
  for (int i = 0; i < 3; ++i) out[i] = is_srgb ? srgb_code(texel[i]) : unorm_code(texel[i]);
  out[3] = unorm_code(texel.a);
}

}  // namespace lacquer
