#include "scene/forward/factory.h"

#include <algorithm>

namespace lacquer::scene {

void Factory::fill(gpu::Buffer& buffer, WGPUBufferUsage usage, std::span<const std::byte> bytes) {
  if (gpu::fill(context, buffer, bytes, usage)) ++created_;
}

gpu::Texture Factory::texture(Size size, WGPUTextureFormat format, std::uint32_t levels) {
  gpu::check_size(context, size);
  const WGPUTextureDescriptor desc{
      .label = gpu::label,
      .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc |
               WGPUTextureUsage_CopyDst |
               (format == WGPUTextureFormat_RGBA16Float ? WGPUTextureUsage_StorageBinding : 0),
      .dimension = WGPUTextureDimension_2D,
      .size = {size.width, size.height, 1},
      .format = format,
      .mipLevelCount = levels,
      .sampleCount = 1,
  };
  const gpu::TextureHandle handle(wgpuDeviceCreateTexture(context.device, &desc));
  context.check();
  ++created_;
  return {handle, gpu::TextureView(wgpuTextureCreateView(handle, nullptr)), size, format};
}

gpu::BindGroup Factory::group(WGPUBindGroupLayout layout, std::span<const WGPUBindGroupEntry> entries) {
  ++created_;
  return gpu::create_bind_group(context, layout, entries);
}

}  // namespace lacquer::scene
