#pragma once

#include <lacquer/scene.h>

#include "editor/viewport/subject.h"
#include "editor/viewport/vectors.h"

namespace lacquer::editor {

/// Goes between a scene's world and the place of its picture on the display, and draws over that.
class Lens {
 public:
  Lens(const Camera& camera, const Area& area);

  /// Nothing for a point behind the camera.
  std::optional<ImVec2> project(glm::vec3 point) const;
  /// The length in the world that spans a pixel there.
  float pixel_at(glm::vec3 point) const;
  /// The way that the camera sees the point along. Not of unit length.
  glm::vec3 sight_to(glm::vec3 point) const;
  /// How far along a line the pointer's ray comes nearest to it. Nothing if the line is seen end on.
  std::optional<float> along(glm::vec3 origin, glm::vec3 direction, ImVec2 pointer) const;

  void line(glm::vec3 from, glm::vec3 to, ImU32 color, float thickness) const;
  /// The edges of the cube from -1 to 1, transformed.
  void box(const glm::mat4& transform, ImU32 color, float thickness) const;
  void sphere(glm::vec3 centre, float radius, ImU32 color, float thickness) const;

 private:
  ImVec2 on_display(glm::vec4 clip) const;

  Area area_;
  glm::mat4 view_{1}, projection_{1}, clip_from_world_{1};
  glm::vec3 eye_, ahead_;
  bool is_orthographic_;
};

}  // namespace lacquer::editor
