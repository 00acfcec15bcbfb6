#include "gpu/pool.h"

#include "gpu/format.h"

namespace lacquer::gpu {
namespace {

std::size_t bytes_of(const ResourceDesc& desc) {
  return desc.buffer_bytes > 0 ? desc.buffer_bytes : desc.size.area() * format_info(desc.format).bytes;
}

}  // namespace

void Pool::next_frame() {
  ++frame_;
  resources_.remove_if([&](const Resource& each) { return frame_ - each.last_frame > idle_frames; });
}

const Pool::Resource& Pool::acquire(const ResourceDesc& desc) {
  for (Resource& each : resources_) {
    if (each.last_frame == frame_ || each.desc != desc) continue;
    each.last_frame = frame_;
    return each;
  }
  Resource made{.desc = desc, .last_frame = frame_};
  if (desc.buffer_bytes > 0)
    made.buffer = context_.create_buffer(desc.buffer_bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst);
  else
    made.view = create_texture(context_, desc.size, desc.format).view;
  ++created_;
  return resources_.emplace_back(std::move(made));
}

std::size_t Pool::bytes() const {
  std::size_t total = 0;
  for (const Resource& each : resources_) total += bytes_of(each.desc);
  return total;
}

}  // namespace lacquer::gpu
