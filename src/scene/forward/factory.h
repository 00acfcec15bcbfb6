#pragma once

#include "gpu/bindings.h"
#include "gpu/texture.h"

namespace lacquer::scene {

/// Makes GPU objects, and counts them.
class Factory {
 public:
  explicit Factory(const gpu::Context& device) : context(device) {}

  /// Writes to the start of `buffer`, first replacing it if it is null or too small.
  void fill(gpu::Buffer& buffer, WGPUBufferUsage usage, std::span<const std::byte> bytes);
  /// One that can be drawn to, read and copied.
  gpu::Texture texture(Size size, WGPUTextureFormat format, std::uint32_t levels = 1);
  gpu::BindGroup group(WGPUBindGroupLayout layout, std::span<const WGPUBindGroupEntry> entries);

  std::uint64_t created() const { return created_; }

  const gpu::Context& context;

 private:
  std::uint64_t created_ = 0;
};

template <class T>
std::span<const std::byte> bytes_of(const T& value) {
  if constexpr (std::ranges::contiguous_range<T>)
    return std::as_bytes(std::span(value));
  else
    return std::as_bytes(std::span(&value, 1));
}

}  // namespace lacquer::scene
