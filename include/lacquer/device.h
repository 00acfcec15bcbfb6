#pragma once

#include <lacquer/diagnostic.h>
#include <webgpu.h>

#include <memory>
#include <string>

namespace lacquer {

namespace gpu {
class Context;
}

struct DeviceDesc {
  bool software = false;  ///< Use the software adapter even if there is a GPU.
};

/// A WebGPU device for Lacquer to work on. Copies share it.
class Device {
 public:
  /// Opens the fastest GPU, or the software adapter if there is none.
  [[nodiscard]] static Result<Device> create(const DeviceDesc& desc = {});
  /// Works on the host's device, and holds a reference to it. The adapter tells Lacquer what is fast there.
  [[nodiscard]] static Result<Device> borrow(WGPUDevice device, WGPUAdapter adapter);

  [[nodiscard]] WGPUDevice handle() const;
  [[nodiscard]] WGPUQueue queue() const;
  [[nodiscard]] const std::string& adapter_name() const;

  /// For the library's own use.
  [[nodiscard]] const gpu::Context& context() const { return *context_; }

 private:
  explicit Device(std::shared_ptr<const gpu::Context> context) : context_(std::move(context)) {}

  std::shared_ptr<const gpu::Context> context_;
};

}  // namespace lacquer
