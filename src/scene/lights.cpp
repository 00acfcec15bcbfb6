#include "scene/lights.h"

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "base/vectors.h"

namespace lacquer::scene {
namespace {

using Kind = Light::Kind;

/// The irradiance at which a light with no range ends. Matt white shows it as half a step of 8-bit sRGB.
constexpr float dimmest = 5e-4F;
constexpr float widest_sun = 45;

void check(const Light& light, std::size_t place) {
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds) fail(Code::bad_value, {}, fmt::format("light {} needs {}", place, what));
  };
  const auto is_amount = [](float number) { return std::isfinite(number) && number >= 0; };
  require(std::isfinite(glm::length(to_glm(light.position))), "a finite position");
  require(light.kind == Kind::point || std::isnormal(glm::length(to_glm(light.direction))), "a direction");
  require(std::ranges::all_of(light.color, is_amount) && is_amount(light.intensity),
          "a colour and an intensity of 0 or more");
  require(is_amount(light.range) && is_amount(light.radius), "a range and a radius of 0 or more");
  require(
      light.kind != Kind::spot || (is_amount(light.inner_angle) && light.outer_angle > 0 && light.outer_angle <= 180),
      "angles from 0 to 180");
}

Vec2 cone_of(const Light& light) {
  const float edge = std::cos(glm::radians(light.outer_angle));
  const float core = std::cos(glm::radians(std::min(light.inner_angle, light.outer_angle)));
  const float scale = 1 / std::max(core - edge, 1e-5F);
  return {scale, -edge * scale};
}

GpuLight pack(const Light& light) {
  GpuLight packed{.intensity = to_array(to_glm(light.color) * light.intensity), .kind = light.kind};
  if (light.kind != Kind::point) packed.direction = to_array(glm::normalize(to_glm(light.direction)));
  if (light.kind == Kind::spot) packed.cone = cone_of(light);
  if (light.kind == Kind::directional) {
    packed.radius = std::tan(glm::radians(std::min(light.radius, widest_sun)));
  } else {
    packed.position = light.position;
    packed.range = light.range > 0 ? light.range : std::sqrt(std::ranges::max(packed.intensity) / dimmest);
    packed.radius = light.radius;
  }
  return packed;
}

}  // namespace

std::vector<GpuLight> pack_lights(std::span<const Light> lights) {
  if (lights.size() > max_lights) fail(Code::limit, {}, fmt::format("a scene can have {} lights", max_lights));
  std::vector<GpuLight> packed;
  packed.reserve(lights.size());
  for (const Light& light : lights) {
    check(light, packed.size());
    packed.push_back(pack(light));
  }
  return packed;
}

const GpuLight* sun_of(std::span<const GpuLight> lights) {
  const auto sun = std::ranges::find(lights, Kind::directional, &GpuLight::kind);
  return sun == lights.end() ? nullptr : &*sun;
}

}  // namespace lacquer::scene
