#include "scene/file/staging.h"

#include <lacquer/scene_file.h>

#include <algorithm>
#include <cmath>

#include "base/vectors.h"

namespace lacquer {

void scene::frame_box(Camera& camera, const Bounds& box, Size size, Vec3 from) {
  constexpr float filled = 0.9F;
  const glm::vec3 middle = (to_glm(box.min) + to_glm(box.max)) / 2.0F;
  const glm::vec3 half = box.min == box.max ? glm::vec3(0.5F) : to_glm(box.max) - middle;
  const glm::vec3 back = glm::normalize(to_glm(from)), right = glm::normalize(glm::cross({0, 1, 0}, back));
  const float rise = filled * std::tan(glm::radians(camera.fov) / 2);
  const float run = rise * static_cast<float>(std::max(size.width, 1U)) / static_cast<float>(std::max(size.height, 1U));

  // For each side of the view, how far back the corner that sticks out most pushes the camera.
  float distance = 0;
  for (const glm::vec3 side : {right / run, glm::cross(back, right) / rise})
    for (const glm::vec3 push : {back + side, back - side})
      distance = std::max(distance, glm::dot(glm::abs(push), half));
  camera.look_at = to_array(middle);
  camera.position = to_array(middle + back * distance);
  camera.near_distance = distance / 100;
}

Scene model_scene(const ModelRef& model, const Library& library, Size size) {
  Scene staged(library);
  staged.lights = {scene::default_sun};
  staged.objects = {{.model = model}};
  staged.camera.fov = 35;
  if (const std::optional<Bounds> box = bounds_of(staged)) scene::frame_box(staged.camera, *box, size);
  return staged;
}

}  // namespace lacquer
