#include "scene/forward/bounds.h"

#include <algorithm>

namespace lacquer::scene {
namespace {

using Polygon = std::vector<glm::vec3>;

float height_over(const glm::vec4& plane, const glm::vec3& point) { return glm::dot(plane, glm::vec4(point, 1)); }

/// Sutherland and Hodgman (1974).
Polygon clipped(const Polygon& polygon, const glm::vec4& plane) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::vec3 from = polygon[i], to = polygon[(i + 1) % polygon.size()];
    const float start = height_over(plane, from), end = height_over(plane, to);
    if (start >= 0) kept.push_back(from);
    if ((start >= 0) != (end >= 0)) kept.push_back(glm::mix(from, to, start / (start - end)));
  }
  return kept;
}

Polygon face_of(const Box& box, int face) {
  glm::mat3 edges(0);
  for (int i = 0; i < 3; ++i) edges[i][(face + i) % 3] = box.half[(face + i) % 3];
  const glm::vec3 middle = box.centre + (face < 3 ? edges[0] : -edges[0]), u = edges[1], v = edges[2];
  return {middle - u - v, middle + u - v, middle + u + v, middle - u + v};
}

}  // namespace

Box transformed(const Box& box, const glm::mat4& matrix) {
  const glm::mat3 sizes(glm::abs(glm::vec3(matrix[0])), glm::abs(glm::vec3(matrix[1])), glm::abs(glm::vec3(matrix[2])));
  return {glm::vec3(matrix * glm::vec4(box.centre, 1)), sizes * box.half};
}

Box box_of(const Mesh& mesh) {
  return {(to_glm(mesh.min) + to_glm(mesh.max)) / 2.0F, (to_glm(mesh.max) - to_glm(mesh.min)) / 2.0F};
}

Frustum::Frustum(const glm::mat4& clip_from_world) {
  const glm::mat4 rows = glm::transpose(clip_from_world);
  planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3] - rows[2], rows[2]};
}

Interval Frustum::clipped_extent(const glm::vec4& plane, const Box& box) const {
  if (std::ranges::all_of(planes_, [&](const glm::vec4& side) { return extent_along(side, box).low >= 0; }))
    return extent_along(plane, box);
  Interval extent;
  for (int face = 0; face < 6; ++face)
    for (const glm::vec3& corner : std::ranges::fold_left(planes_, face_of(box, face), clipped))
      extent.add({height_over(plane, corner), height_over(plane, corner)});
  return extent;
}

}  // namespace lacquer::scene
