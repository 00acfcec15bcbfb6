#include "scene/forward/factory.h"

#include <algorithm>

#include "base/failure.h"

namespace lacquer::scene {
namespace {

/// Even an empty array is bound as one element.
constexpr std::uint64_t smallest_buffer = 256;

}  // namespace

void Factory::fill(gpu::Buffer& buffer, WGPUBufferUsage usage, std::span<const std::byte> bytes) {
  if (!buffer || wgpuBufferGetSize(buffer) < bytes.size()) {
    const WGPULimits& limits = context.limits;
    const std::uint64_t limit =
        usage & WGPUBufferUsage_Storage ? limits.maxStorageBufferBindingSize : limits.maxBufferSize;
    if (bytes.size() > limit)
      fail(
          Code::limit, {},
          fmt::format("the scene needs a buffer of {} bytes; {} allows {}", bytes.size(), context.adapter_name, limit));
    // What has grown once will grow again.
    const std::uint64_t wanted = buffer ? std::min<std::uint64_t>(2 * bytes.size(), limit) : bytes.size();
    buffer = context.create_buffer(std::max(wanted, smallest_buffer), usage | WGPUBufferUsage_CopyDst);
    ++created_;
  }
  if (!bytes.empty()) wgpuQueueWriteBuffer(context.queue, buffer, 0, bytes.data(), bytes.size());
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
