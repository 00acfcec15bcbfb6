#include "editor/viewport/camera_rig.h"

#include <algorithm>
#include <cmath>

#include "editor/viewport/vectors.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

constexpr glm::vec3 world_up{0, 1, 0};
constexpr float steepest = 1.56F;  ///< In radians: just short of the pole, where left and right would swap.

/// From a camera to what it looks at.
struct Gaze {
  explicit Gaze(const Camera& camera) {
    const glm::vec3 along = vector(camera.look_at) - vector(camera.position);
    distance = std::max(glm::length(along), 1e-3F);
    yaw = std::atan2(along.x, std::abs(along.x) + std::abs(along.z) > 0 ? -along.z : 1);
    pitch = std::asin(std::clamp(along.y / distance, -1.0F, 1.0F));
  }

  void turn(ImVec2 drag, float radians_per_pixel) {
    yaw += drag.x / px(1) * radians_per_pixel;
    pitch = std::clamp(pitch - drag.y / px(1) * radians_per_pixel, -steepest, steepest);
  }
  glm::vec3 ahead() const {
    return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
  }
  glm::vec3 right() const { return {std::cos(yaw), 0, std::sin(yaw)}; }

  void place(Camera& camera, glm::vec3 position) const {
    camera.position = numbers(position);
    camera.look_at = numbers(position + ahead() * distance);
    camera.up = numbers(world_up);
  }

  float distance, yaw, pitch;
};

bool is_dragged(const Area& area, ImGuiMouseButton button) {
  const ImVec2 drag = ImGui::GetIO().MouseDelta;
  return area.held && ImGui::IsMouseDragging(button) && (drag.x != 0 || drag.y != 0);
}

float axis(ImGuiKey more, ImGuiKey less) {
  return static_cast<float>(ImGui::IsKeyDown(more)) - static_cast<float>(ImGui::IsKeyDown(less));
}

}  // namespace

bool orbit(Camera& camera, const Area& area) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool pans =
      is_dragged(area, ImGuiMouseButton_Middle) || (is_dragged(area, ImGuiMouseButton_Left) && io.KeyShift);
  const bool turns = !pans && is_dragged(area, ImGuiMouseButton_Left);
  const float nearer = area.hovered ? std::pow(0.87F, io.MouseWheel) : 1;
  if (!pans && !turns && nearer == 1) return false;

  Gaze gaze(camera);
  glm::vec3 centre = vector(camera.look_at);
  if (turns) gaze.turn(io.MouseDelta, 0.007F);
  if (pans) {
    const float seen = camera.height.value_or(2 * gaze.distance * std::tan(glm::radians(camera.fov) / 2));
    const glm::vec3 up = glm::cross(gaze.right(), gaze.ahead());
    centre += (up * io.MouseDelta.y - gaze.right() * io.MouseDelta.x) * (seen / area.size().y);
  }
  if (camera.height)
    camera.height = std::clamp(*camera.height * nearer, 1e-3F, 1e5F);
  else
    gaze.distance =
        std::clamp(gaze.distance * nearer, 2 * camera.near_distance, std::max(1e5F, 4 * camera.near_distance));
  gaze.place(camera, centre - gaze.ahead() * gaze.distance);
  return true;
}

bool fly(Camera& camera, const Area& area) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool turns = is_dragged(area, ImGuiMouseButton_Right);
  glm::vec3 keys{};
  if ((area.hovered || area.held) && !io.KeyCtrl && !io.WantTextInput)
    keys = {axis(ImGuiKey_D, ImGuiKey_A), axis(ImGuiKey_E, ImGuiKey_Q), axis(ImGuiKey_W, ImGuiKey_S)};
  if (!turns && keys == glm::vec3()) return false;

  Gaze gaze(camera);
  if (turns) gaze.turn(io.MouseDelta, 0.004F);
  // After a rest the last frame is long past, which is no reason to leap.
  const float step = std::max(gaze.distance, 1.0F) * (io.KeyShift ? 2 : 0.6F) * std::min(io.DeltaTime, 0.1F);
  gaze.place(camera,
             vector(camera.position) + (gaze.right() * keys.x + world_up * keys.y + gaze.ahead() * keys.z) * step);
  return true;
}

}  // namespace lacquer::editor
