#include "editor/scene/lens.h"

#include <numbers>

namespace lacquer::editor {
namespace {

constexpr int circle_segments = 48;

}  // namespace

Lens::Lens(const Camera& camera, const Area& area)
    : area_(area),
      eye_(vector(camera.position)),
      ahead_(vector(camera.look_at) - eye_),
      is_orthographic_(camera.height.has_value()) {
  const CameraView view = view_of(camera, Size(area.size().x, area.size().y)).value_or(CameraView());
  view_ = matrix(view.view_from_world);
  projection_ = matrix(view.clip_from_view);
  clip_from_world_ = projection_ * view_;
}

ImVec2 Lens::on_display(glm::vec4 clip) const {
  return {area_.min.x + (0.5F + 0.5F * clip.x / clip.w) * area_.size().x,
          area_.min.y + (0.5F - 0.5F * clip.y / clip.w) * area_.size().y};
}

std::optional<ImVec2> Lens::project(glm::vec3 point) const {
  const glm::vec4 clip = clip_from_world_ * glm::vec4(point, 1);
  return clip.z <= clip.w ? std::optional(on_display(clip)) : std::nullopt;
}

float Lens::pixel_at(glm::vec3 point) const {
  return 2 * std::abs((clip_from_world_ * glm::vec4(point, 1)).w) / (projection_[1][1] * area_.size().y);
}

glm::vec3 Lens::sight_to(glm::vec3 point) const { return is_orthographic_ ? ahead_ : point - eye_; }

std::optional<float> Lens::along(glm::vec3 origin, glm::vec3 direction, ImVec2 pointer) const {
  const glm::vec3 across{(2 * (pointer.x - area_.min.x) / area_.size().x - 1) / projection_[0][0],
                         (1 - 2 * (pointer.y - area_.min.y) / area_.size().y) / projection_[1][1], -1};
  const glm::vec3 start = glm::inverse(view_) * glm::vec4(across, 1);
  const glm::vec3 ray = glm::normalize(sight_to(start));
  const float cosine = glm::dot(ray, direction);
  if (std::abs(cosine) > 0.995F) return std::nullopt;
  return glm::dot(start - origin, direction - ray * cosine) / (1 - cosine * cosine);
}

void Lens::line(glm::vec3 from, glm::vec3 to, ImU32 color, float thickness) const {
  glm::vec4 a = clip_from_world_ * glm::vec4(from, 1), b = clip_from_world_ * glm::vec4(to, 1);
  // The near plane, and the four sides.
  for (const glm::vec4 plane : {glm::vec4(0, 0, -1, 1), {1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}}) {
    const float at_a = glm::dot(plane, a), at_b = glm::dot(plane, b);
    if (at_a < 0 && at_b < 0) return;
    if (at_a < 0 || at_b < 0) (at_a < 0 ? a : b) = glm::mix(a, b, at_a / (at_a - at_b));
  }
  ImGui::GetWindowDrawList()->AddLine(on_display(a), on_display(b), color, thickness);
}

void Lens::box(const glm::mat4& transform, ImU32 color, float thickness) const {
  const auto corner = [&](int bits) {
    return glm::vec3(transform * glm::vec4(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1, 1));
  };
  for (int from = 0; from < 8; ++from)
    for (const int axis : {1, 2, 4})
      if (!(from & axis)) line(corner(from), corner(from | axis), color, thickness);
}

void Lens::sphere(glm::vec3 centre, float radius, ImU32 color, float thickness) const {
  for (int axis = 0; axis < 3; ++axis) {
    const auto point = [&](int segment) {
      const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(segment) / circle_segments;
      glm::vec3 at = centre;
      at[axis] += radius * std::cos(angle);
      at[(axis + 1) % 3] += radius * std::sin(angle);
      return at;
    };
    for (int i = 0; i < circle_segments; ++i) line(point(i), point(i + 1), color, thickness);
  }
}

}  // namespace lacquer::editor
