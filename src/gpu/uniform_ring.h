#pragma once

#include <span>
#include <vector>

#include "gpu/context.h"

namespace lacquer::gpu {

/// Holds the uniforms of recent frames side by side. Queue writes land before a whole submit, so two frames
/// recorded into one encoder must not share an address.
class UniformRing {
 public:
  /// How many frames can be recorded, by default, before the first of them is submitted.
  static constexpr std::size_t frames = 64;

  /// Per-instance vertex data can be kept in the same way.
  explicit UniformRing(const Context& context, std::size_t unsubmitted = frames,
                       WGPUBufferUsage usage = WGPUBufferUsage_Uniform)
      : context_(context), unsubmitted_(unsubmitted), usage_(usage) {}

  /// The offset in `buffer()` at which the GPU will find `bytes`, whose size is a multiple of the device's alignment
  /// for uniforms. The buffer may be replaced by a larger one.
  std::uint32_t write(std::span<const std::byte> bytes);
  WGPUBuffer buffer() const { return buffer_; }

 private:
  const Context& context_;
  std::size_t unsubmitted_;
  WGPUBufferUsage usage_;
  Buffer buffer_;
  std::size_t capacity_ = 0;
  std::size_t offset_ = 0;
  std::vector<std::byte> last_;
};

}  // namespace lacquer::gpu
