#pragma once

#include <lacquer/scene.h>

#include <span>

namespace lacquer::scene {

inline constexpr std::size_t max_lights = 16384;

/// The bytes of `Light` in shaders/lib/pbr/lights.wgsl.
struct GpuLight {
  Vec3 position{};
  float range = 0;
  Vec3 direction{};
  float radius = 0;
  Vec3 intensity{};
  Light::Kind kind = Light::Kind::directional;
  Vec2 cone{0, 1};
  std::uint32_t first_tile = 0;
  std::uint32_t tile_count = 0;

  bool operator==(const GpuLight&) const = default;
};

/// One for each, in the same order, with no tiles. Fails for a value that makes no sense.
std::vector<GpuLight> pack_lights(std::span<const Light> lights);

/// The first directional light; null if there is none.
const GpuLight* sun_of(std::span<const GpuLight> lights);

}  // namespace lacquer::scene
