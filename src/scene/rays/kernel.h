#pragma once

#include <lacquer/image.h>

#include <functional>
#include <map>

#include "gpu/bindings.h"
#include "gpu/compile_queue.h"
#include "shader/ir/ir.h"

namespace lacquer::scene::rays {

/// What shaders can bind, by the names of their variables. It owns nothing.
class Resources {
 public:
  template <class Resource>
  void set(const std::string& name, const Resource& resource) {
    entries_.insert_or_assign(name, gpu::bind(0, resource));
  }
  void set(const std::string& name, const WGPUBindGroupEntry& entry) { entries_.insert_or_assign(name, entry); }
  /// Fails if there is none.
  WGPUBindGroupEntry at(const std::string& name) const;

 private:
  std::map<std::string, WGPUBindGroupEntry> entries_;
};

/// Opens a compute pass, and may time it under that name.
using BeginPass = std::function<gpu::ComputePass(std::string_view name)>;
gpu::ComputePass begin_pass(WGPUCommandEncoder encoder, const std::optional<WGPUComputePassTimestampWrites>& times);
BeginPass untimed(WGPUCommandEncoder encoder);

/// An entry point of a file in shaders/rays/.
ir::FunctionRef read_entry(std::string_view file, std::string_view entry, const std::vector<std::string>& defines = {});

/// A compute shader that is put together and compiled in the background. It can be used once it is done.
class Kernel : public gpu::CompileQueue::Job {
 public:
  Kernel(const gpu::Context& context, std::function<ir::FunctionRef()> assemble)
      : context_(context), assemble_(std::move(assemble)) {}

  /// Waits until it is done, and fails if it could not be compiled.
  void check() const;
  /// Records a pass of enough workgroups for so many threads.
  void dispatch(const BeginPass& begin, const Resources& resources, std::array<std::uint32_t, 3> threads) const;

 private:
  void run() noexcept override;
  void compile(const ir::FunctionRef& entry);

  const gpu::Context& context_;
  std::function<ir::FunctionRef()> assemble_;
  std::optional<Diagnostic> error_;
  std::string name_;
  std::array<std::uint32_t, 3> workgroup_{1, 1, 1};
  std::vector<std::string> bindings_;  ///< All are in group 0, in this order.
  gpu::BindGroupLayout layout_;
  gpu::ComputePipeline pipeline_;
};
using KernelRef = std::shared_ptr<Kernel>;

/// For kernels to write and read.
gpu::TextureHandle create_storage_texture(const gpu::Context& context, WGPUExtent3D size, WGPUTextureFormat format);
gpu::TextureView create_image(const gpu::Context& context, Size size, WGPUTextureFormat format);

/// A buffer that grows to fit what it is given.
class GrowingBuffer {
 public:
  explicit GrowingBuffer(const gpu::Context& context, WGPUBufferUsage usage = WGPUBufferUsage_Storage)
      : context_(context), usage_(usage) {}

  /// Says whether it grew, which loses its contents. Fails past the device's limit.
  bool reserve(std::size_t bytes);
  template <class Item>
  void write(const std::vector<Item>& items) {
    write(items.data(), items.size() * sizeof(Item));
  }
  void write(const void* data, std::size_t bytes);
  WGPUBuffer get() const { return buffer_; }
  template <class Item>
  WGPUBindGroupEntry item(std::size_t index) const {
    return {.buffer = buffer_, .offset = index * sizeof(Item), .size = sizeof(Item)};
  }

 private:
  const gpu::Context& context_;
  WGPUBufferUsage usage_;
  gpu::Buffer buffer_;
  std::size_t capacity_ = 0;
};

/// The size for a buffer that needs so many bytes, with room to grow or the `wanted` size, as the device allows.
/// Fails if they do not fit.
std::size_t capacity_for(const gpu::Context& context, std::size_t bytes, std::optional<std::size_t> wanted = {});

}  // namespace lacquer::scene::rays
