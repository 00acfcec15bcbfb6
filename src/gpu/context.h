#pragma once

#include <lacquer/device.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "gpu/handle.h"

namespace lacquer::gpu {

/// A device and what is known about it. Safe to use from several threads.
class Context {
 public:
  /// `instance` is null for a device that the host lends.
  Context(Instance instance, WGPUAdapter adapter, DeviceHandle device);

  bool has(WGPUFeatureName feature) const { return wgpuDeviceHasFeature(device, feature); }

  /// Fails if this thread has caused a WebGPU error since the last check. A lent device tells its host instead.
  void check() const;

  CommandEncoder create_encoder() const;
  /// Fails in place of submitting commands that are not valid, on which wgpu would abort.
  void submit(WGPUCommandEncoder encoder) const;
  /// Until the GPU has done all that was submitted.
  void wait() const;

  /// Fails if wgpu refuses the text, even on a lent device.
  ShaderModule create_shader_module(std::string_view wgsl) const;
  Buffer create_buffer(std::uint64_t bytes, WGPUBufferUsage usage) const;

  /// The callback for a device that Lacquer opens. wgpu calls it on the thread at fault, with a lock held.
  static void on_error(const WGPUDevice*, WGPUErrorType, WGPUStringView message, void*, void*);

  Instance instance;
  Adapter adapter;
  DeviceHandle device;
  Queue queue;
  WGPULimits limits{};
  WGPUAdapterType adapter_type = WGPUAdapterType_Unknown;
  std::string adapter_name;
};

}  // namespace lacquer::gpu
