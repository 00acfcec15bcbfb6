#pragma once

// Stands in for an application. It knows nothing of Lacquer, and leaves its objects for the process's end to free.

#include <wgpu.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

class Host {
 public:
  struct Texture {
    WGPUTexture texture;
    WGPUTextureView view;
  };
  using Pixel = std::array<std::uint8_t, 4>;

  static constexpr std::uint32_t side = 64;

  Host() {
    const WGPUInstance instance = wgpuCreateInstance(nullptr);
    wgpuInstanceRequestAdapter(instance, nullptr,
                               {.callback = keep<WGPURequestAdapterStatus, WGPUAdapter>, .userdata1 = &adapter});
    const auto stop = [](const WGPUDevice*, WGPUErrorType, WGPUStringView message, void*, void*) { give_up(message); };
    const WGPUDeviceDescriptor desc{.uncapturedErrorCallbackInfo = {.callback = stop}};
    wgpuAdapterRequestDevice(adapter, &desc,
                             {.callback = keep<WGPURequestDeviceStatus, WGPUDevice>, .userdata1 = &device});
    queue_ = wgpuDeviceGetQueue(device);
  }

  Texture make_texture(WGPUTextureFormat format) const {
    const WGPUTextureDescriptor desc{
        .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
        .dimension = WGPUTextureDimension_2D,
        .size = {side, side, 1},
        .format = format,
        .mipLevelCount = 1,
        .sampleCount = 1};
    const WGPUTexture texture = wgpuDeviceCreateTexture(device, &desc);
    return {texture, wgpuTextureCreateView(texture, nullptr)};
  }

  /// Draws the scene, which is a flat grey that shows as 128.
  WGPUCommandEncoder begin_frame(const Texture& scene) const {
    const WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, nullptr);
    const WGPURenderPassColorAttachment color{.view = scene.view,
                                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                              .loadOp = WGPULoadOp_Clear,
                                              .storeOp = WGPUStoreOp_Store,
                                              .clearValue = {0.2159, 0.2159, 0.2159, 1}};
    const WGPURenderPassDescriptor desc{.colorAttachmentCount = 1, .colorAttachments = &color};
    const WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(encoder, &desc);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    return encoder;
  }

  void submit(WGPUCommandEncoder encoder) const {
    const WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
    wgpuQueueSubmit(queue_, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
  }

  std::array<Pixel, 2> read_centre_and_corner(const Texture& screen) const {
    const WGPUBufferDescriptor desc{.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                                    .size = sizeof(Pixel) * side * side};
    const WGPUTexelCopyTextureInfo from{.texture = screen.texture, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo to{{.bytesPerRow = sizeof(Pixel) * side, .rowsPerImage = side},
                                     wgpuDeviceCreateBuffer(device, &desc)};
    const WGPUExtent3D whole{side, side, 1};
    const WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, nullptr);
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &whole);
    submit(encoder);
    wgpuBufferMapAsync(to.buffer, WGPUMapMode_Read, 0, desc.size,
                       {.callback = [](WGPUMapAsyncStatus, WGPUStringView, void*, void*) {}});
    wgpuDevicePoll(device, true, nullptr);
    const auto* pixels = static_cast<const Pixel*>(wgpuBufferGetConstMappedRange(to.buffer, 0, desc.size));
    return {pixels[side / 2 * side + side / 2], pixels[0]};
  }

  WGPUAdapter adapter = nullptr;
  WGPUDevice device = nullptr;

 private:
  [[noreturn]] static void give_up(WGPUStringView message) {
    std::fprintf(stderr, "%.*s\n", static_cast<int>(message.length), message.data);
    std::_Exit(1);
  }

  template <class Status, class Object>
  static void keep(Status, Object object, WGPUStringView message, void* result, void*) {
    if (!object) give_up(message);
    *static_cast<Object*>(result) = object;
  }

  WGPUQueue queue_ = nullptr;
};
