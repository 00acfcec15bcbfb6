#pragma once

#include <lacquer/texture_data.h>

#include <array>
#include <cstring>
#include <glm/vec4.hpp>
#include <span>

#include "base/half.h"

namespace lacquer {

/// Goes between the texels of a texture and numbers that can be averaged: for colour, linear light weighted by alpha.
class TexelCodec {
 public:
  /// For the format that suits the image: 8 bits for 8 bits, and otherwise half floats.
  TexelCodec(const Image& image, TextureRole role);

  WGPUTextureFormat format() const { return format_; }
  std::size_t texel_bytes() const { return is_half() ? 8 : 4; }

  /// The same image's pixels in that format, with straight alpha.
  std::vector<std::byte> convert(const Image& image) const;

  glm::vec4 read(const std::byte* texels, std::size_t index) const {
    const glm::vec4 texel = is_half() ? read_halves(texels + index * 8) : read_bytes(texels + index * 4);
    return texel * weights(texel.a);
  }

  std::vector<std::byte> write(std::span<const glm::vec4> averages) const;

 private:
  bool is_half() const { return format_ == WGPUTextureFormat_RGBA16Float; }

  /// A clear texel counts for a little, so that a region that is all clear keeps its colour.
  glm::vec4 weights(float alpha) const {
    const float weight = is_color_ ? alpha + 1.0F / 16384 : 1;
    return {weight, weight, weight, 1};
  }

  glm::vec4 read_bytes(const std::byte* texel) const {
    const auto code = [&](int channel) { return std::to_integer<std::size_t>(texel[channel]); };
    return {light_[code(0)], light_[code(1)], light_[code(2)], static_cast<float>(code(3)) * (1.0F / 255)};
  }

  static glm::vec4 read_halves(const std::byte* texel) {
    std::array<std::uint16_t, 4> bits{};
    std::memcpy(bits.data(), texel, sizeof bits);
    return {from_half(bits[0]), from_half(bits[1]), from_half(bits[2]), from_half(bits[3])};
  }

  glm::vec4 straight_light(const Image& image, std::size_t index) const;
  void store(const glm::vec4& texel, std::byte* out) const;

  bool is_color_;
  WGPUTextureFormat format_;
  std::array<float, 256> light_{};  ///< Of each 8-bit code.
};

}  // namespace lacquer
