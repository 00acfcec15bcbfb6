#pragma once

#include <list>

#include "gpu/texture.h"

namespace lacquer::gpu {

/// A texture, or a storage buffer if `buffer_bytes` is not 0.
struct ResourceDesc {
  Size size;
  WGPUTextureFormat format = WGPUTextureFormat_Undefined;
  std::uint32_t buffer_bytes = 0;

  bool operator==(const ResourceDesc&) const = default;
};

/// Lends out the textures and buffers that live for one frame. The same requests in the same order get the same
/// objects, so bind groups made for them stay good.
class Pool {
 public:
  struct Resource {
    ResourceDesc desc;
    TextureView view;
    Buffer buffer;
    std::uint64_t last_frame = 0;
  };

  /// How many frames an unused resource is kept. Covers hosts that record each phase by itself.
  static constexpr std::uint64_t idle_frames = 32;

  explicit Pool(const Context& context) : context_(context) {}

  /// Takes everything back, and frees what has long been idle.
  void next_frame();
  /// The caller's until the next frame.
  const Resource& acquire(const ResourceDesc& desc);

  std::size_t count() const { return resources_.size(); }
  std::size_t bytes() const;
  /// How many it has ever made.
  std::uint64_t created() const { return created_; }

 private:
  const Context& context_;
  std::list<Resource> resources_;
  std::uint64_t frame_ = 1;
  std::uint64_t created_ = 0;
};

}  // namespace lacquer::gpu
