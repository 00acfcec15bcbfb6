#include "gpu/texture.h"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/failure.h"
#include "gpu/format.h"

namespace lacquer::gpu {
namespace {

/// Large images move in strips, so that staging memory stays small and within any device's limit on buffers.
constexpr std::size_t strip_bytes = std::size_t{16} << 20;
constexpr std::uint32_t row_alignment = 256;

std::uint32_t row_bytes(const Texture& texture, std::size_t given_bytes) {
  const std::uint32_t bytes = texture.size.width * format_info(texture.format).bytes;
  if (given_bytes != std::size_t{bytes} * texture.size.height)
    fail(Code::bad_value, {},
         fmt::format("{} bytes are not a {}x{} image of {}", given_bytes, texture.size.width, texture.size.height,
                     format_info(texture.format).name));
  return bytes;
}

WGPUTexelCopyTextureInfo from_row(const Texture& texture, std::uint32_t row) {
  return {.texture = texture.handle, .origin = {0, row, 0}, .aspect = WGPUTextureAspect_All};
}

}  // namespace

void check_size(const Context& context, Size size) {
  const std::uint32_t limit = context.limits.maxTextureDimension2D;
  if (size.area() == 0) fail(Code::bad_value, {}, fmt::format("a {}x{} image is empty", size.width, size.height));
  if (std::max(size.width, size.height) > limit)
    fail(Code::limit, {},
         fmt::format("a {}x{} image is too large: {} allows {} pixels a side", size.width, size.height,
                     context.adapter_name, limit));
}

Texture create_texture(const Context& context, Size size, WGPUTextureFormat format) {
  check_size(context, size);
  const WGPUTextureDescriptor desc{
      .label = label,
      .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc |
               WGPUTextureUsage_CopyDst | (format_info(format).storage ? WGPUTextureUsage_StorageBinding : 0),
      .dimension = WGPUTextureDimension_2D,
      .size = {size.width, size.height, 1},
      .format = format,
      .mipLevelCount = 1,
      .sampleCount = 1,
  };
  const TextureHandle handle(wgpuDeviceCreateTexture(context.device, &desc));
  context.check();
  return {handle, TextureView(wgpuTextureCreateView(handle, nullptr)), size, format};
}

void upload(const Context& context, const Texture& texture, std::span<const std::byte> pixels) {
  const std::uint32_t stride = row_bytes(texture, pixels.size());
  const auto strip_rows = static_cast<std::uint32_t>(strip_bytes / stride);
  for (std::uint32_t row = 0; row < texture.size.height; row += strip_rows) {
    if (row > 0) {  // Frees the strip before.
      context.submit(context.create_encoder());
      context.wait();
    }
    const WGPUExtent3D extent{texture.size.width, std::min(strip_rows, texture.size.height - row), 1};
    const WGPUTexelCopyTextureInfo destination = from_row(texture, row);
    const WGPUTexelCopyBufferLayout layout{.bytesPerRow = stride, .rowsPerImage = extent.height};
    wgpuQueueWriteTexture(context.queue, &destination, &pixels[std::size_t{row} * stride],
                          std::size_t{extent.height} * stride, &layout, &extent);
    context.check();
  }
}

void download(const Context& context, const Texture& texture, std::span<std::byte> pixels) {
  const std::uint32_t stride = row_bytes(texture, pixels.size());
  const std::uint32_t padded = (stride + row_alignment - 1) / row_alignment * row_alignment;
  const std::uint32_t strip_rows = std::min<std::uint32_t>(strip_bytes / padded, texture.size.height);
  const std::size_t staged_bytes = std::size_t{strip_rows} * padded;
  const Buffer staging = context.create_buffer(staged_bytes, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);

  for (std::uint32_t row = 0; row < texture.size.height; row += strip_rows) {
    const WGPUExtent3D extent{texture.size.width, std::min(strip_rows, texture.size.height - row), 1};
    const WGPUTexelCopyTextureInfo source = from_row(texture, row);
    const WGPUTexelCopyBufferInfo destination{{.bytesPerRow = padded, .rowsPerImage = extent.height}, staging};
    const CommandEncoder encoder = context.create_encoder();
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &source, &destination, &extent);
    context.submit(encoder);

    const std::byte* strip = map_for_reading(context, staging, staged_bytes);
    for (std::size_t y = 0; y < extent.height; ++y)
      std::memcpy(&pixels[(row + y) * stride], strip + y * padded, stride);
    wgpuBufferUnmap(staging);
  }
}

const std::byte* map_for_reading(const Context& context, WGPUBuffer buffer, std::size_t bytes) {
  // Whichever thread polls the device first runs the callback.
  using Status = std::atomic<WGPUMapAsyncStatus>;
  Status status = WGPUMapAsyncStatus_Force32;
  const auto note = [](WGPUMapAsyncStatus result, WGPUStringView, void* out, void*) {
    *static_cast<Status*>(out) = result;
  };
  wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, bytes,
                     {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = note, .userdata1 = &status});
  while (status == WGPUMapAsyncStatus_Force32) context.wait();
  context.check();
  if (status != WGPUMapAsyncStatus_Success) fail(Code::device, {}, "cannot read the result back from the GPU");
  return static_cast<const std::byte*>(wgpuBufferGetConstMappedRange(buffer, 0, bytes));
}

}  // namespace lacquer::gpu
