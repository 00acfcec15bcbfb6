#pragma once

#include <array>
#include <deque>
#include <map>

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

  explicit Pool(const Context& context, std::uint64_t max_idle = idle_frames)
      : context_(context), max_idle_(max_idle) {}

  /// Takes everything back, and frees what has long been idle.
  void next_frame();
  /// Takes everything back, for other work of the same frame.
  void take_back() { ++round_; }
  /// The caller's until it is taken back.
  const Resource& acquire(const ResourceDesc& desc);

  std::size_t count() const;
  std::size_t bytes() const;
  /// How many it has ever made.
  std::uint64_t created() const { return created_; }

 private:
  /// Resources of one description, which are lent from the front.
  struct Shelf {
    std::deque<Resource> resources;
    std::size_t lent = 0;
    std::uint64_t round = 0;  ///< In which so many were lent.
  };

  const Context& context_;
  std::uint64_t max_idle_;
  std::map<std::array<std::uint32_t, 4>, Shelf> shelves_;
  std::uint64_t round_ = 1;
  std::uint64_t frame_ = 1;
  std::uint64_t created_ = 0;
};

}  // namespace lacquer::gpu
