#pragma once

#include "scene/forward/shadow_plan.h"
#include "scene/forward/uploads.h"
#include "scene/parts.h"

namespace lacquer::scene {

/// The bytes of `Instance` in shaders/scene/mesh.wgsl.
struct alignas(16) Instance {
  Mat4 world;
  Mat4 previous;
  float cutoff = 0;
};

/// Parts that one call can draw.
struct Batch {
  MeshRef mesh;
  MaterialRef material;
  bool mirrored = false;
  std::vector<std::uint32_t> parts;
};

/// A frame's parts, sorted for drawing.
struct Batches {
  std::vector<Batch> list;  ///< Those of one program are together.
  /// These have one for each part.
  std::vector<Instance> instances;
  std::vector<Body> bodies;
};

/// `materials` has one for each part, to draw it with, or nothing to leave it out.
Batches make_batches(std::span<const Part> parts, std::span<const std::optional<MaterialRef>> materials);

/// A range of the `Drawn` that all of a frame's draws share.
struct Draw {
  std::uint32_t batch = 0;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// A draw for each batch that has parts in the frustum, which it appends to `drawn`. For a shadow tile, only casters
/// count.
std::vector<Draw> cull(const Batches& batches, const Frustum& frustum, std::optional<std::uint32_t> shadow_tile,
                       std::vector<Drawn>& drawn);

}  // namespace lacquer::scene
