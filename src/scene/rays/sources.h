#pragma once

#include "scene/lights.h"
#include "scene/rays/bvh.h"

namespace lacquer::scene::rays {

/// The bytes of `Source` in shaders/lib/rays/sources.wgsl. By default it is a lamp that gives nothing.
struct Source {
  enum class Kind : std::uint32_t { lamp, emitter, sky };

  GpuLight lamp;
  Kind kind = Kind::lamp;
  std::uint32_t has_shadows = 0;
  std::uint32_t instance = 0;
  float area = 0;
  std::array<Vec4, 2> children{};
};

struct BoundedSource {
  Source source;
  Bounds bounds;  ///< Empty for one that is infinitely far.
};

/// The lights in the order that `World` in shaders/lib/rays/world.wgsl describes.
struct SourceList {
  std::vector<Source> sources;
  std::uint32_t first_listed = 0;
  std::uint32_t first_exact = 0;
};

SourceList arrange_sources(std::vector<BoundedSource> sources);

}  // namespace lacquer::scene::rays
