#pragma once

#include <webgpu.h>

#include <string>
#include <string_view>
#include <utility>

namespace lacquer::gpu {

/// Owns one reference to a WebGPU object. It only ever releases: wgpu aborts if a destroyed object is submitted.
template <class Raw, void (*AddRef)(Raw), void (*Release)(Raw)>
class Handle {
 public:
  Handle() = default;
  /// Takes over the caller's reference.
  explicit Handle(Raw raw) : raw_(raw) {}
  Handle(const Handle& other) : Handle(share(other.raw_)) {}
  Handle(Handle&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
  Handle& operator=(Handle other) noexcept {
    std::swap(raw_, other.raw_);
    return *this;
  }
  ~Handle() {
    if (raw_) Release(raw_);
  }

  /// Adds a reference of its own.
  static Handle share(Raw raw) {
    if (raw) AddRef(raw);
    return Handle(raw);
  }

  operator Raw() const { return raw_; }

 private:
  Raw raw_ = nullptr;
};

using Adapter = Handle<WGPUAdapter, wgpuAdapterAddRef, wgpuAdapterRelease>;
using BindGroup = Handle<WGPUBindGroup, wgpuBindGroupAddRef, wgpuBindGroupRelease>;
using BindGroupLayout = Handle<WGPUBindGroupLayout, wgpuBindGroupLayoutAddRef, wgpuBindGroupLayoutRelease>;
using Buffer = Handle<WGPUBuffer, wgpuBufferAddRef, wgpuBufferRelease>;
using CommandBuffer = Handle<WGPUCommandBuffer, wgpuCommandBufferAddRef, wgpuCommandBufferRelease>;
using CommandEncoder = Handle<WGPUCommandEncoder, wgpuCommandEncoderAddRef, wgpuCommandEncoderRelease>;
using ComputePass = Handle<WGPUComputePassEncoder, wgpuComputePassEncoderAddRef, wgpuComputePassEncoderRelease>;
using ComputePipeline = Handle<WGPUComputePipeline, wgpuComputePipelineAddRef, wgpuComputePipelineRelease>;
using DeviceHandle = Handle<WGPUDevice, wgpuDeviceAddRef, wgpuDeviceRelease>;
using Instance = Handle<WGPUInstance, wgpuInstanceAddRef, wgpuInstanceRelease>;
using PipelineLayout = Handle<WGPUPipelineLayout, wgpuPipelineLayoutAddRef, wgpuPipelineLayoutRelease>;
using QuerySet = Handle<WGPUQuerySet, wgpuQuerySetAddRef, wgpuQuerySetRelease>;
using Queue = Handle<WGPUQueue, wgpuQueueAddRef, wgpuQueueRelease>;
using RenderPass = Handle<WGPURenderPassEncoder, wgpuRenderPassEncoderAddRef, wgpuRenderPassEncoderRelease>;
using RenderPipeline = Handle<WGPURenderPipeline, wgpuRenderPipelineAddRef, wgpuRenderPipelineRelease>;
using Sampler = Handle<WGPUSampler, wgpuSamplerAddRef, wgpuSamplerRelease>;
using ShaderModule = Handle<WGPUShaderModule, wgpuShaderModuleAddRef, wgpuShaderModuleRelease>;
using TextureHandle = Handle<WGPUTexture, wgpuTextureAddRef, wgpuTextureRelease>;
using TextureView = Handle<WGPUTextureView, wgpuTextureViewAddRef, wgpuTextureViewRelease>;

constexpr WGPUStringView view_of(std::string_view text) { return {text.data(), text.size()}; }

inline std::string string_of(WGPUStringView text) {
  if (!text.data) return {};
  return text.length == WGPU_STRLEN ? std::string(text.data) : std::string(text.data, text.length);
}

/// On everything that Lacquer makes, so that it can be told apart in captures and error messages.
inline constexpr WGPUStringView label = view_of("lacquer");

}  // namespace lacquer::gpu
