#include <lacquer/scene.h>

#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include "base/failure.h"
#include "base/vectors.h"

namespace lacquer {
namespace {

/// How far an orthographic camera sees. Its depth is linear, so it has to end somewhere.
constexpr float orthographic_reach = 10'000;

glm::mat4 projection_of(const Camera& camera, float aspect) {
  glm::mat4 clip(0);
  clip[1][1] = camera.height ? 2 / *camera.height : 1 / std::tan(glm::radians(camera.fov) / 2);
  clip[0][0] = clip[1][1] / aspect;
  if (camera.height) {
    clip[2][2] = 1 / orthographic_reach;
    clip[3] = {0, 0, 1 + camera.near_distance / orthographic_reach, 1};
  } else {
    clip[2][3] = -1;
    clip[3][2] = camera.near_distance;
  }
  return clip;
}

}  // namespace

Result<CameraView> view_of(const Camera& camera, Size size) {
  return capture([&] {
    const glm::vec3 eye = to_glm(camera.position), ahead = to_glm(camera.look_at) - eye;
    if (!std::isnormal(glm::length(ahead)))
      fail(Code::bad_value, {}, "the camera must look at a point other than itself");
    if (!(camera.fov > 0) || !(camera.fov < 180))
      fail(Code::bad_value, {}, "the camera's fov must be between 0 and 180");
    if (!(camera.near_distance > 0) || !(camera.height.value_or(1) > 0))
      fail(Code::bad_value, {}, "the camera's near distance and height must be more than 0");
    if (size.area() == 0) fail(Code::bad_value, {}, "the picture is empty");

    // Straight up or down, the top of the picture is towards -z.
    glm::vec3 up = to_glm(camera.up);
    if (!(glm::length(glm::cross(glm::normalize(ahead), up)) > 1e-6F))
      up = std::abs(ahead.z) < glm::length(ahead) / 2 ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0);
    const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
    return CameraView{to_array(glm::lookAt(eye, to_glm(camera.look_at), up)), to_array(projection_of(camera, aspect))};
  });
}

std::string_view to_string(GiMode mode) {
  constexpr std::string_view names[] = {"auto", "forward", "ray_traced", "path_traced"};
  return names[std::to_underlying(mode)];
}

}  // namespace lacquer
