#include "materials/texture_upload.h"

#include <algorithm>

#include "base/failure.h"
#include "gpu/texture.h"
#include "materials/texture_levels.h"

namespace lacquer {
namespace {

using Kind = TextureData::Kind;

void check_device_holds(const gpu::Context& context, const TextureData& texture) {
  gpu::check_size(context, texture.size);
  const bool is_volume = texture.kind == Kind::volume;
  const std::uint32_t limit = is_volume ? context.limits.maxTextureDimension3D : context.limits.maxTextureArrayLayers;
  if (texture.depth > limit || (is_volume && std::max(texture.size.width, texture.size.height) > limit))
    fail(Code::limit, {},
         fmt::format("a {}x{}x{} texture is too large: {} allows {} {}", texture.size.width, texture.size.height,
                     texture.depth, context.adapter_name, limit, is_volume ? "texels a side" : "layers"));
  if (is_compressed(texture.format) && !context.has(WGPUFeatureName_TextureCompressionBC))
    fail(Code::unsupported, {}, fmt::format("{} cannot read BC-compressed textures", context.adapter_name),
         "open the device with the feature TextureCompressionBC, or use an ordinary image");
}

/// A host may have filled it in.
void check_consistent(const TextureData& texture) {
  const bool has_shape = texture.kind == Kind::cube   ? texture.depth == 6 && texture.size.width == texture.size.height
                         : texture.kind == Kind::flat ? texture.depth == 1
                                                      : texture.depth > 0;
  if (!has_shape) fail(Code::bad_value, {}, "a texture's size and depth do not suit its kind");
  if (texture.levels.empty() || texture.levels.size() > full_level_count(texture))
    fail(Code::bad_value, {}, fmt::format("a texture of this size has from 1 to {} levels", full_level_count(texture)));
  for (std::size_t level = 0; level < texture.levels.size(); ++level)
    if (const std::size_t bytes = level_layout(texture, level).bytes(); texture.levels[level].size() != bytes)
      fail(Code::bad_value, {}, fmt::format("level {} of a texture needs {} bytes", level, bytes));
}

}  // namespace

WGPUTextureViewDimension view_dimension(Kind kind) {
  constexpr WGPUTextureViewDimension dimensions[] = {WGPUTextureViewDimension_2D, WGPUTextureViewDimension_Cube,
                                                     WGPUTextureViewDimension_2DArray, WGPUTextureViewDimension_3D};
  return dimensions[std::to_underlying(kind)];
}

gpu::TextureView upload_texture(const gpu::Context& context, const TextureData& texture) {
  check_device_holds(context, texture);
  check_consistent(texture);
  const WGPUTextureDescriptor desc{
      .label = gpu::label,
      .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst,
      .dimension = texture.kind == Kind::volume ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
      .size = {texture.size.width, texture.size.height, texture.depth},
      .format = texture.format,
      .mipLevelCount = static_cast<std::uint32_t>(texture.levels.size()),
      .sampleCount = 1,
  };
  const gpu::TextureHandle handle(wgpuDeviceCreateTexture(context.device, &desc));
  context.check();

  for (std::uint32_t level = 0; level < desc.mipLevelCount; ++level) {
    const LevelLayout layout = level_layout(texture, level);
    const WGPUTexelCopyTextureInfo destination{.texture = handle, .mipLevel = level, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout rows{.bytesPerRow = layout.row_bytes, .rowsPerImage = layout.rows};
    wgpuQueueWriteTexture(context.queue, &destination, texture.levels[level].data(), layout.bytes(), &rows,
                          &layout.extent);
  }
  const WGPUTextureViewDescriptor whole{.label = gpu::label,
                                        .dimension = view_dimension(texture.kind),
                                        .mipLevelCount = WGPU_MIP_LEVEL_COUNT_UNDEFINED,
                                        .arrayLayerCount = WGPU_ARRAY_LAYER_COUNT_UNDEFINED,
                                        .aspect = WGPUTextureAspect_All};
  gpu::TextureView view(wgpuTextureCreateView(handle, &whole));
  context.check();
  return view;
}

gpu::Sampler make_sampler(const gpu::Context& context, const MaterialTexture& texture) {
  const WGPUSamplerDescriptor desc{
      .label = gpu::label,
      .addressModeU = texture.wrap_u,
      .addressModeV = texture.wrap_v,
      .addressModeW = WGPUAddressMode_Repeat,
      .magFilter = texture.nearest ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
      .minFilter = WGPUFilterMode_Linear,
      .mipmapFilter = WGPUMipmapFilterMode_Linear,
      .lodMaxClamp = 32,
      .maxAnisotropy = static_cast<std::uint16_t>(texture.nearest ? 1 : 16),  // It needs linear filters.
  };
  gpu::Sampler sampler(wgpuDeviceCreateSampler(context.device, &desc));
  context.check();
  return sampler;
}

}  // namespace lacquer
