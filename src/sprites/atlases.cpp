#include "sprites/atlases.h"

#include <algorithm>
#include <cmath>

#include "base/pixels.h"
#include "gpu/bindings.h"

namespace lacquer::sprites {
namespace {

/// Ten seconds or so.
constexpr std::uint64_t idle_frames = 600;

/// As the scene buffer holds colour: eight bits of sRGB. Alpha is straight.
std::vector<std::byte> to_codes(const Image& image) {
  check_pixels(image);
  std::vector<std::byte> codes;
  codes.reserve(4 * image.size.area());
  for (std::size_t i = 0; i < image.size.area(); ++i) {
    const std::array<float, 4> pixel = read_pixel(image, i);
    for (int channel = 0; channel < 4; ++channel) {
      double value = pixel[channel];
      if (channel < 3 && image.encoding.alpha == AlphaMode::premultiplied) value /= pixel[3];
      if (channel < 3 && image.encoding.space == ColorSpace::linear) value = linear_to_srgb(value);
      codes.push_back(static_cast<std::byte>(value > 0 ? std::lround(255 * std::min(value, 1.0)) : 0));
    }
  }
  return codes;
}

gpu::Texture upload(const gpu::Context& context, const Image& image, ColorSpace space) {
  const gpu::Texture texture = gpu::create_texture(
      context, image.size,
      space == ColorSpace::linear ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm);
  if (image.format == PixelFormat::rgba8 && image.encoding == Encoding{ColorSpace::srgb})
    gpu::upload(context, texture, image.pixels);
  else
    gpu::upload(context, texture, to_codes(image));
  return texture;
}

}  // namespace

Atlases::Atlases(const gpu::Context& context, WGPUBindGroupLayout layout)
    : context_(context), layout_(layout), nearest_(gpu::create_sampler(context, WGPUFilterMode_Nearest)) {}

WGPUBindGroup Atlases::group(const ImageRef& atlas, ColorSpace space, const Uniforms& uniforms) {
  static const Image white{.size = {1, 1}, .pixels = std::vector(4, std::byte{255})};
  const gpu::Texture& texture =
      textures_.get({atlas, space}, [&] { return upload(context_, atlas ? *atlas : white, space); });
  const auto make = [&] {
    const WGPUBindGroupEntry entries[] = {gpu::bind(0, texture.view), gpu::bind(1, nearest_),
                                          gpu::bind(2, uniforms.buffer, uniforms.settings_bytes),
                                          gpu::bind(3, uniforms.buffer, uniforms.view_bytes)};
    return Group{gpu::create_bind_group(context_, layout_, entries), texture.view, gpu::Buffer::share(uniforms.buffer)};
  };
  return groups_.get({texture.view, uniforms}, make).handle;
}

void Atlases::next_frame() {
  textures_.tick(idle_frames);
  groups_.tick(idle_frames);
}

}  // namespace lacquer::sprites
