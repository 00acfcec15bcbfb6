#include "gpu/pool.h"

#include <algorithm>

#include "gpu/format.h"

namespace lacquer::gpu {
namespace {

/// While a window is dragged every frame has a new size. Past this many bytes the old ones go without waiting.
constexpr std::size_t idle_budget = std::size_t{256} << 20;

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
  make_room();
  Resource made{.desc = desc, .last_frame = frame_};
  if (desc.buffer_bytes > 0)
    made.buffer = context_.create_buffer(desc.buffer_bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst);
  else
    made.view = create_texture(context_, desc.size, desc.format).view;
  ++created_;
  return resources_.emplace_back(std::move(made));
}

void Pool::make_room() {
  std::size_t idle = 0;
  for (const Resource& each : resources_) idle += each.last_frame == frame_ ? 0 : bytes_of(each.desc);
  while (idle > idle_budget) {
    const auto oldest = std::ranges::min_element(resources_, {}, &Resource::last_frame);
    idle -= bytes_of(oldest->desc);
    resources_.erase(oldest);
  }
}

std::size_t Pool::bytes() const {
  std::size_t total = 0;
  for (const Resource& each : resources_) total += bytes_of(each.desc);
  return total;
}

}  // namespace lacquer::gpu
