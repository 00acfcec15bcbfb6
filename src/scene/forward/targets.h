#pragma once

#include <lacquer/frame.h>

#include "scene/forward/factory.h"
#include "scene/forward/pipelines.h"

namespace lacquer::scene {

enum class Target {
  color,
  depth,
  normals,
  motion,
  ambient,
  reflected,
  reflectance,
  after_gi,       ///< The colour, once the effects of that phase have run.
  opaque_color,   ///< A copy with blurred levels,
  opaque_depth,   ///< and one of the depth, for materials to read.
  nearest_layer,  ///< These four are of blended materials.
  nearest_color,
  weighted_sum,
  coverage,
  mean,  ///< Of the samples so far.
  shadow_atlas,
  nothing,  ///< Never drawn to.
};

/// The textures of a view, and the bind groups that hold them. Each is made when it is first asked for, and freed when
/// it has long been idle. A resize replaces them all.
class Targets {
 public:
  Targets(Factory& factory, Size frame_size) : size(frame_size), factory_(factory) {}

  const gpu::Texture& operator[](Target target) { return get(target).texture; }
  FrameTexture described(Target target);
  /// A view of each level of `opaque_color`.
  std::span<const gpu::TextureView> levels() { return get(Target::opaque_color).levels; }
  /// Makes the atlas at least this large.
  void reserve_atlas(Size wanted);

  WGPUBindGroup group(const gpu::BindGroupLayout& layout, std::span<const WGPUBindGroupEntry> entries);

  void next_frame();
  std::size_t objects() const { return textures_.size() + groups_.size(); }

  const Size size;

 private:
  struct Held {
    gpu::Texture texture;
    std::vector<gpu::TextureView> levels;
  };
  /// It holds all that its key points at, so that no other object can come to have one of those addresses.
  struct Group {
    gpu::BindGroup handle;
    gpu::BindGroupLayout layout;
    std::vector<std::tuple<gpu::Buffer, gpu::Sampler, gpu::TextureView>> contents;
  };

  Held& get(Target target);
  Held make(Target target);

  Factory& factory_;
  RecentCache<Target, Held> textures_;
  RecentCache<std::vector<const void*>, Group> groups_;
};

}  // namespace lacquer::scene
