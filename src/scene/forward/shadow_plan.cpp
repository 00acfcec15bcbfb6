#include "scene/forward/shadow_plan.h"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>

namespace lacquer::scene {
namespace {

constexpr int most_cascades = 4;
constexpr float fade_share = 0.15F;
/// Spots that are wider than this, in the cosine from their axis, get a cube as points do.
constexpr float widest_spot = 0.5F;

/// Up to the next of so many steps in each doubling. Sizes that seldom change keep shadows from shimmering.
float round_up(float size, float steps) { return std::exp2(std::ceil(std::log2(size) * steps) / steps); }

/// How much larger than its contents a tile is, to leave room for the filter.
float padding(const GpuLight& light, float side) { return side / (side - 2 * (light.radius > 0 ? 26.0F : 5.0F)); }

glm::mat4 looking_along(glm::vec3 direction) {
  return glm::lookAt(glm::vec3(0), direction, std::abs(direction.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1));
}

ShadowTile tile_for(const glm::dmat4& clip_from_world, float side, float half_width) {
  return {.clip_from_world = to_array(glm::mat4(clip_from_world)),
          .world_from_clip = to_array(glm::mat4(glm::inverse(clip_from_world))),
          .side = side,
          .texel = 2 * half_width / side};
}

/// From the nearest thing in view to the furthest.
Interval depths_seen(std::span<const Body> bodies, const Sight& sight) {
  const float near = sight.camera.near_distance;
  Interval depths;
  for (const Body& body : bodies) {
    const Box box{body.box.centre, body.box.half + (body.displaced ? glm::length(body.box.half) : 0)};
    const Interval whole = extent_along(sight.depth_plane, box);
    if (body.displaced) depths.add({std::max(whole.low, near), std::max(whole.high, 2 * near)});
    if ((whole.low >= depths.low && whole.high <= depths.high) || !sight.frustum.meets(box)) continue;
    depths.add(sight.frustum.clipped_extent(sight.depth_plane, box));
    if (glm::all(glm::lessThanEqual(glm::abs(sight.ahead(near) - box.centre), box.half))) depths.add({near, near});
  }
  return depths;
}

/// Where the first cascade starts and each one ends. Without perspective, all are as deep.
std::vector<float> even_splits(Interval depths, const Sight& sight) {
  const float wanted = std::ceil(depths.length() / glm::length(2.0F * sight.half_view));
  const int count = static_cast<int>(std::clamp<float>(wanted, 1, most_cascades));
  const float step = std::max(depths.length(), depths.high * 1e-3F) / ((1 - fade_share) * static_cast<float>(count));
  std::vector<float> splits{depths.low};
  for (int i = 0; i < count; ++i) splits.push_back(splits.back() + step);
  return splits;
}

/// With perspective, each is a like multiple of the one before, as pixels are.
std::vector<float> growing_splits(Interval depths, const Sight& sight, Interval& held) {
  // From inside a room or over a terrain, bounds say that things touch the lens. What is looked at gives the scale.
  const float focus = glm::distance(to_glm(sight.camera.position), to_glm(sight.camera.look_at));
  const float far = depths.high / (1 - fade_share), near = std::max(depths.low, std::min(far / 50, focus / 4));
  if (std::abs(std::log2(near / held.low)) > 0.75F || far > held.high || far < held.high / 4) held = {near, 1.5F * far};

  const float first = std::min(2.5F * held.low, held.high);
  const float ratio = std::clamp(std::pow(held.high / first, 1.0F / (most_cascades - 1)), 2.0F, 5.0F);
  std::vector<float> splits{0, first};
  while (splits.size() <= most_cascades && splits.back() < far)
    splits.push_back(std::min(splits.back() * ratio, held.high));
  return splits;
}

std::vector<float> cascade_splits(std::span<const Body> bodies, const Sight& sight, Interval& held) {
  const Interval depths = depths_seen(bodies, sight);
  if (depths.empty()) return {};
  return sight.orthographic() ? even_splits(depths, sight) : growing_splits(depths, sight, held);
}

struct Sphere {
  glm::vec3 centre;
  float radius;
};

/// The smallest around a slice of the view. Its size does not change as the camera turns (Valient 2008).
Sphere around_slice(Interval slice, const Sight& sight) {
  const float spread = glm::length(sight.half_view);
  const float middle =
      sight.orthographic() ? slice.middle() : std::min(slice.high, slice.middle() * (1 + spread * spread));
  return {sight.ahead(middle), std::hypot(slice.high - middle, sight.orthographic() ? spread : spread * slice.high)};
}

/// Of all that casts, along the light's axes. A floor under everything has nothing to shade, so it does not count.
std::array<Interval, 3> extent_of_casters(std::span<const Body> bodies, const glm::mat4& light_from_world) {
  const glm::mat4 axes = glm::transpose(light_from_world);
  float ground = std::numeric_limits<float>::infinity();
  for (const Body& body : bodies) ground = std::min(ground, body.box.centre.y - body.box.half.y);
  std::array<Interval, 3> extent;
  for (const auto& [box, casts_shadow, displaced] : bodies) {
    if (!casts_shadow || (!displaced && axes[2].y > 0 && box.centre.y + box.half.y <= ground)) continue;
    for (int axis = 0; axis < 3; ++axis) extent[axis].add(extent_along(axes[axis], box));
  }
  return extent;
}

/// It moves by whole texels, and takes in `heights` along the direction to the light.
ShadowTile cascade(const glm::mat4& light_from_world, glm::vec2 centre, float half_width, Interval heights,
                   float side) {
  const double texel = 2.0 * half_width / side;
  const glm::dvec3 origin(glm::round(glm::dvec2(centre) / texel) * texel, heights.low);
  const glm::dvec3 scale = 1.0 / glm::dvec3(half_width, half_width, heights.length());
  return tile_for(glm::translate(glm::scale(glm::dmat4(1), scale), -origin) * glm::dmat4(light_from_world), side,
                  half_width);
}

std::vector<ShadowTile> cascades(const GpuLight& light, std::span<const Body> bodies, const Sight& sight,
                                 std::span<const float> splits, float side) {
  const glm::mat4 light_from_world = looking_along(to_glm(light.direction));
  const auto [across, up, toward] = extent_of_casters(bodies, light_from_world);
  if (splits.empty() || toward.empty()) return {};
  const bool bounded =
      std::ranges::none_of(bodies, [](const Body& body) { return body.casts_shadow && body.displaced; });
  const float around_all = round_up(std::max({across.length(), up.length(), 1e-9F}) / 2, 4);

  std::vector<ShadowTile> tiles;
  float start = splits[0];
  for (const float end : splits.subspan(1)) {
    const Sphere slice = around_slice({start, end}, sight);
    const float radius = round_up(slice.radius, 8);
    if (bounded && around_all <= radius) {
      tiles.push_back(cascade(light_from_world, {across.middle(), up.middle()}, around_all * padding(light, side),
                              {toward.low - around_all, toward.high + around_all}, side));
      break;
    }
    const glm::vec3 centre(light_from_world * glm::vec4(slice.centre, 1));
    const float top = std::max(toward.high, centre.z) + radius + (bounded ? 0 : 2 * around_all);
    ShadowTile& tile = tiles.emplace_back(cascade(light_from_world, glm::vec2(centre), radius * padding(light, side),
                                                  {centre.z - 1.1F * radius, top}, side));
    tile.end = end;
    tile.fade = fade_share * (end - start);
    start = end - tile.fade;
  }
  return tiles;
}

float cone_edge(const GpuLight& light) { return -light.cone[1] / light.cone[0]; }
bool needs_cube(const GpuLight& light) { return light.kind == Light::Kind::point || cone_edge(light) < widest_spot; }

/// The source's own bulb, if a mesh shows one, is nearer than the near plane.
ShadowTile perspective(const GpuLight& light, glm::vec3 direction, float tangent, float side) {
  const float half_width = tangent * padding(light, side);
  const double far = light.range, near = std::clamp<double>(light.radius, far * 1e-5, far / 2);
  glm::dmat4 clip(0);
  clip[0][0] = clip[1][1] = 1 / half_width;
  clip[2] = {0, 0, near / (far - near), -1};
  clip[3][2] = near * far / (far - near);
  return tile_for(clip * glm::translate(glm::dmat4(looking_along(direction)), -glm::dvec3(to_glm(light.position))),
                  side, half_width);
}

std::vector<ShadowTile> faces(const GpuLight& light, float side) {
  if (!needs_cube(light))
    return {perspective(light, to_glm(light.direction), std::max(std::tan(std::acos(cone_edge(light))), 1e-3F), side)};
  std::vector<ShadowTile> tiles;
  for (int axis = 0; axis < 3; ++axis)
    for (const float sign : {1.0F, -1.0F}) tiles.push_back(perspective(light, glm::mat3(sign)[axis], 1, side));
  return tiles;
}

/// Along a Z-order curve, which leaves no gap between squares whose sides are powers of two and never grow.
Size pack(std::span<ShadowTile> tiles) {
  Size atlas;
  std::uint32_t used = 0;
  for (ShadowTile& tile : tiles) {
    std::array<std::uint32_t, 2> corner{};
    for (std::uint32_t bit = 0; bit < 32; ++bit) corner[bit % 2] |= (used >> bit & 1) << (bit / 2);
    const auto side = static_cast<std::uint32_t>(tile.side);
    tile.corner = {static_cast<float>(corner[0]), static_cast<float>(corner[1])};
    atlas = {std::max(atlas.width, corner[0] + side), std::max(atlas.height, corner[1] + side)};
    used += side * side;
  }
  return atlas;
}

/// Drops all but the brightest at the camera, and says how many that was.
std::size_t keep_brightest(std::vector<GpuLight*>& lights, std::size_t count, const Sight& sight) {
  if (lights.size() <= count) return 0;
  std::ranges::stable_sort(lights, std::greater(), [&](const GpuLight* light) {
    const glm::vec3 offset = to_glm(light->position) - to_glm(sight.camera.position);
    const float square = light->kind == Light::Kind::directional ? 1 : std::max(glm::dot(offset, offset), 1e-12F);
    return std::ranges::max(light->intensity) / square;
  });
  const std::size_t dropped = lights.size() - count;
  lights.resize(count);
  return dropped;
}

}  // namespace

ShadowPlan plan_shadows(std::vector<GpuLight*> lights, std::span<const Body> bodies, const Sight& sight,
                        Interval& held) {
  ShadowPlan plan;
  if (std::ranges::none_of(bodies, &Body::casts_shadow)) return plan;
  const auto rest = std::ranges::stable_partition(
      lights, [](const GpuLight* light) { return light->kind == Light::Kind::directional; });
  std::vector<GpuLight*> suns(lights.begin(), rest.begin()), lamps(rest.begin(), rest.end());
  plan.left_out = keep_brightest(suns, max_shadowed_suns, sight) + keep_brightest(lamps, max_shadowed_lamps, sight);

  const auto give = [&](GpuLight& light, const std::vector<ShadowTile>& tiles) {
    light.first_tile = static_cast<std::uint32_t>(plan.tiles.size());
    light.tile_count = static_cast<std::uint32_t>(tiles.size());
    plan.tiles.append_range(tiles);
  };
  // At most four of these a side, the atlas fits any device.
  const auto side =
      static_cast<float>(std::clamp(std::bit_ceil(2 * std::max(sight.size.width, sight.size.height)), 512U, 2048U));
  const std::vector<float> splits = suns.empty() ? std::vector<float>() : cascade_splits(bodies, sight, held);
  for (GpuLight* sun : suns) give(*sun, cascades(*sun, bodies, sight, splits, side));
  int face_count = 0;
  for (const GpuLight* lamp : lamps) face_count += needs_cube(*lamp) ? 6 : 1;
  for (GpuLight* lamp : lamps)
    give(*lamp, faces(*lamp, face_count <= 2 ? side : face_count <= 16 ? side / 2 : side / 4));
  plan.atlas = pack(plan.tiles);
  return plan;
}

}  // namespace lacquer::scene
