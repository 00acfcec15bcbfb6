#include "scene/forward/light_grid.h"

#include <algorithm>
#include <cmath>

namespace lacquer::scene {
namespace {

constexpr int slices = 64;
constexpr std::size_t header_words = 2;
constexpr Interval everywhere{0, 1};

/// Where a point or a spot can reach, in the camera's space.
Box reach_of(const GpuLight& light, const Sight& sight) {
  return {glm::vec3(sight.view_from_world * glm::vec4(to_glm(light.position), 1)), glm::vec3(light.range)};
}

/// From 0 to 1 across the screen, down it, and into the depth.
std::array<Interval, 3> extents_of(const GpuLight& light, const Sight& sight, float furthest) {
  if (light.kind == Light::Kind::directional) return {everywhere, everywhere, everywhere};
  const Box box = reach_of(light, sight);
  const float near = std::max(-box.centre.z - light.range, sight.camera.near_distance);
  const float far = std::max(-box.centre.z + light.range, near);
  const float pixel = 1.0F / static_cast<float>(std::min(sight.size.width, sight.size.height));  // For the jitter.
  const auto on_screen = [&](float centre, float half_view) {
    Interval extent;
    for (const float depth : {near, far}) {
      const float width = 2 * half_view * (sight.orthographic() ? 1 : depth);
      extent.add({0.5F + (centre - light.range) / width - pixel, 0.5F + (centre + light.range) / width + pixel});
    }
    return extent;
  };
  return {on_screen(box.centre.x, sight.half_view.x), on_screen(-box.centre.y, sight.half_view.y),
          Interval{std::sqrt(near / furthest), std::sqrt(far / furthest)}};
}

int slice_at(float place) { return static_cast<int>(std::fmin(std::fmax(place * slices, 0), slices - 1)); }

}  // namespace

bool can_be_seen(const GpuLight& light, const Sight& sight) {
  if (light.intensity == Vec3{}) return false;
  return light.kind == Light::Kind::directional ||
         sight.frustum.meets({to_glm(light.position), glm::vec3(light.range)});
}

std::vector<std::uint32_t> light_grid(std::span<const GpuLight> lights, const Sight& sight) {
  float furthest = sight.camera.near_distance;
  for (const GpuLight& light : lights)
    if (light.kind != Light::Kind::directional)
      furthest = std::max(furthest, light.range - reach_of(light, sight).centre.z);

  const std::size_t words = (lights.size() + 31) / 32;
  std::vector<std::uint32_t> grid(header_words + words * 3 * slices);
  grid[0] = static_cast<std::uint32_t>(words);
  grid[1] = std::bit_cast<std::uint32_t>(furthest);
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const std::array extents = extents_of(lights[i], sight, furthest);
    for (int axis = 0; axis < 3; ++axis)
      for (int slice = slice_at(extents[axis].low); slice <= slice_at(extents[axis].high); ++slice)
        grid[header_words + (axis * slices + slice) * words + i / 32] |= 1U << (i % 32);
  }
  return grid;
}

}  // namespace lacquer::scene
