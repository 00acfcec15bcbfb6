#include "scene/forward/targets.h"

#include <bit>

#include "gpu/pool.h"

namespace lacquer::scene {
namespace {

WGPUTextureFormat format_of(Target target) {
  switch (target) {
    case Target::depth:
    case Target::opaque_depth:
    case Target::nearest_layer:
    case Target::shadow_atlas: return depth_format;
    case Target::motion: return motion_format;
    case Target::coverage: return coverage_format;
    default: return color_format;
  }
}

gpu::TextureView level_of(const gpu::Texture& texture, std::uint32_t level) {
  const WGPUTextureViewDescriptor desc{.label = gpu::label,
                                       .format = texture.format,
                                       .dimension = WGPUTextureViewDimension_2D,
                                       .baseMipLevel = level,
                                       .mipLevelCount = 1,
                                       .arrayLayerCount = 1,
                                       .aspect = WGPUTextureAspect_All};
  return gpu::TextureView(wgpuTextureCreateView(texture.handle, &desc));
}

}  // namespace

Targets::Held& Targets::get(Target target) {
  return textures_.get(target, [&] { return make(target); });
}

Targets::Held Targets::make(Target target) {
  if (target != Target::opaque_color)
    return {factory_.texture(target == Target::shadow_atlas ? Size{1, 1} : size, format_of(target))};
  const std::uint32_t levels = std::bit_width(std::min(size.width, size.height));
  Held made{factory_.texture(size, color_format, levels)};
  while (made.levels.size() < levels) made.levels.push_back(level_of(made.texture, made.levels.size()));
  return made;
}

FrameTexture Targets::described(Target target) {
  const gpu::Texture& texture = (*this)[target];
  FrameTexture description(texture.handle, texture.view);
  description.alpha = AlphaMode::premultiplied;
  return description;
}

void Targets::reserve_atlas(Size wanted) {
  gpu::Texture& atlas = get(Target::shadow_atlas).texture;
  const Size size_for_both{std::max(atlas.size.width, wanted.width), std::max(atlas.size.height, wanted.height)};
  if (size_for_both != atlas.size) atlas = factory_.texture(size_for_both, depth_format);
}

WGPUBindGroup Targets::group(const gpu::BindGroupLayout& layout, std::span<const WGPUBindGroupEntry> entries) {
  std::vector<const void*> key{static_cast<WGPUBindGroupLayout>(layout)};
  for (const WGPUBindGroupEntry& entry : entries)
    key.insert(key.end(), {entry.buffer, entry.sampler, entry.textureView});
  const auto make = [&] {
    Group made{factory_.group(layout, entries), layout};
    for (const WGPUBindGroupEntry& entry : entries)
      made.contents.emplace_back(gpu::Buffer::share(entry.buffer), gpu::Sampler::share(entry.sampler),
                                 gpu::TextureView::share(entry.textureView));
    return made;
  };
  return groups_.get(key, make).handle;
}

void Targets::next_frame() {
  textures_.tick(gpu::Pool::idle_frames);
  groups_.tick(gpu::Pool::idle_frames);
}

}  // namespace lacquer::scene
