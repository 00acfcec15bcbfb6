#include "gpu/uniform_ring.h"

#include <algorithm>
#include <bit>

namespace lacquer::gpu {

std::uint32_t UniformRing::write(std::span<const std::byte> bytes) {
  if (std::ranges::equal(bytes, last_)) return offset_;

  offset_ += last_.size();
  // One frame more than promised, for the space that is skipped when the ring wraps.
  if (const std::size_t needed = (unsubmitted_ + 1) * bytes.size(); needed > capacity_) {
    buffer_ = context_.create_buffer(std::bit_ceil(needed), usage_ | WGPUBufferUsage_CopyDst);
    capacity_ = std::bit_ceil(needed);
  }
  if (offset_ + bytes.size() > capacity_) offset_ = 0;
  wgpuQueueWriteBuffer(context_.queue, buffer_, offset_, bytes.data(), bytes.size());
  last_.assign(bytes.begin(), bytes.end());
  return offset_;
}

}  // namespace lacquer::gpu
