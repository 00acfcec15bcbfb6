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
  take_back();
  for (auto& [key, shelf] : shelves_)
    std::erase_if(shelf.resources, [&](const Resource& each) { return frame_ - each.last_frame > max_idle_; });
  std::erase_if(shelves_, [](const auto& entry) { return entry.second.resources.empty(); });
}

const Pool::Resource& Pool::acquire(const ResourceDesc& desc) {
  Shelf& shelf = shelves_[{desc.size.width, desc.size.height, desc.format, desc.buffer_bytes}];
  if (std::exchange(shelf.round, round_) != round_) shelf.lent = 0;
  if (shelf.lent == shelf.resources.size()) {
    Resource made{.desc = desc};
    if (desc.buffer_bytes > 0)
      made.buffer = context_.create_buffer(desc.buffer_bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst);
    else
      made.view = create_texture(context_, desc.size, desc.format).view;
    ++created_;
    shelf.resources.push_back(std::move(made));
  }
  Resource& resource = shelf.resources[shelf.lent++];
  resource.last_frame = frame_;
  return resource;
}

std::size_t Pool::count() const {
  std::size_t total = 0;
  for (const auto& [key, shelf] : shelves_) total += shelf.resources.size();
  return total;
}

std::size_t Pool::bytes() const {
  std::size_t total = 0;
  for (const auto& [key, shelf] : shelves_)
    for (const Resource& each : shelf.resources) total += bytes_of(each.desc);
  return total;
}

}  // namespace lacquer::gpu
