#include "effects/view_uniforms.h"

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "base/vectors.h"

namespace lacquer {
namespace {

/// In double precision: a distant camera or a close near plane leaves a float few digits.
Mat4 inverse_of(const glm::dmat4& matrix) {
  const Mat4 inverse = to_array(glm::mat4(glm::inverse(matrix)));
  if (!std::ranges::all_of(inverse, [](float number) { return std::isfinite(number); }))
    fail(Code::bad_value, {}, "a matrix of the camera has no inverse");
  return inverse;
}

/// Depth grows with distance if its derivative does: (z w' - w z') has one sign everywhere.
bool depth_grows(const glm::dmat4& projection) {
  return projection[2][2] * projection[3][3] - projection[2][3] * projection[3][2] < 0;
}

}  // namespace

ViewUniforms view_uniforms(const SceneBuffers& scene, Size size) {
  const CameraView& camera = scene.camera;
  const glm::dmat4 view = to_glm(camera.view_from_world), projection = to_glm(camera.clip_from_view);
  glm::dmat4 shift(1);
  shift[3] = {2.0 * camera.jitter[0] / size.width, -2.0 * camera.jitter[1] / size.height, 0, 1};
  const glm::dmat4 jittered = shift * projection;
  const Mat4 unjittered = to_array(glm::mat4(projection * view)), world_from_view = inverse_of(view);
  return {
      .clip_from_world = to_array(glm::mat4(jittered * view)),
      .world_from_clip = inverse_of(jittered * view),
      .clip_from_view = to_array(glm::mat4(jittered)),
      .view_from_clip = inverse_of(jittered),
      .unjittered_clip_from_world = unjittered,
      .previous_clip_from_world = camera.previous_clip_from_world.value_or(unjittered),
      .world_from_view = world_from_view,
      .view_from_world = camera.view_from_world,
      .world_position = {world_from_view[12], world_from_view[13], world_from_view[14]},
      .viewport = {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)},
      .jitter = camera.jitter,
      .far_depth = depth_grows(projection) ? 1.0F : 0.0F,
      .orthographic = projection[2][3] == 0 ? 1.0F : 0.0F,
      .to_sun = scene.to_sun,
      .sunlight = scene.sunlight,
  };
}

GlobalUniforms global_uniforms(double time, double delta, std::uint32_t frame) {
  return {static_cast<float>(Clock{.wrap = 3600}.wrapped(time)), static_cast<float>(delta), frame};
}

}  // namespace lacquer
