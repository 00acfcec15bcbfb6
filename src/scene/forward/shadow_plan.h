#pragma once

#include "scene/forward/sight.h"
#include "scene/lights.h"

namespace lacquer::scene {

inline constexpr std::size_t max_shadowed_suns = 2;
inline constexpr std::size_t max_shadowed_lamps = 16;  ///< Points and spots.

/// The bytes of `ShadowTile` in shaders/lib/pbr/shadows.wgsl.
struct alignas(16) ShadowTile {
  Mat4 clip_from_world;
  Mat4 world_from_clip;
  Vec2 corner{};
  float side = 0;
  float texel = 0;
  float end = 1e30F;
  float fade = 1;
};

/// A part, as culling and shadows see it.
struct Body {
  Box box;
  bool casts_shadow = false;
  bool displaced = false;  ///< Its material moves its vertices, so it may be outside its box.
};

struct ShadowPlan {
  std::vector<ShadowTile> tiles;
  Size atlas;
  std::size_t left_out = 0;  ///< Lights past the limits, which have no shadows.
};

/// Gives tiles to the lights, or if they are too many, to the brightest at the camera.
/// `held` is the depths that cascades span. It changes only when it no longer fits, since a change shows.
ShadowPlan plan_shadows(std::vector<GpuLight*> lights, std::span<const Body> bodies, const Sight& sight,
                        Interval& held);

}  // namespace lacquer::scene
