#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/scene/handles.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

constexpr ImU32 axis_colors[] = {IM_COL32(240, 92, 100, 255), IM_COL32(130, 210, 100, 255),
                                 IM_COL32(90, 156, 250, 255)};
constexpr ImU32 volume_color = IM_COL32(120, 214, 236, 255);
/// In logical pixels.
constexpr float arrow_length = 64, reach = 9;
constexpr float thinnest = 0.01F;

/// Two more digits than a drag can mean would only clutter the file.
float tidy(float number) { return std::round(number * 1000) / 1000; }
Literal tidy(glm::vec3 v) { return literal(Vec3{tidy(v.x), tidy(v.y), tidy(v.z)}); }

/// A volume's place and turn, and its half size in world units.
struct Extent {
  explicit Extent(const Volume& volume)
      : frame(matrix(to_matrix({volume.transform.position, volume.transform.rotation}))),
        scale(glm::abs(vector(volume.transform.scale))),
        is_round(volume.shape == Volume::Shape::sphere) {
    if (is_round) scale = glm::vec3(std::max({scale.x, scale.y, scale.z}));
    half = scale * (is_round ? glm::vec3(volume.radius) : vector(volume.half_extents));
  }

  glm::mat4 frame;
  glm::vec3 scale, half;
  bool is_round;
};

struct Ends {
  ImVec2 foot, tip;
};

std::optional<Ends> ends_of(const Lens& lens, const Handle& handle) {
  const float length = handle.shape == Handle::Shape::arrow ? px(arrow_length) * lens.pixel_at(handle.origin) : 0;
  const auto foot = lens.project(handle.origin + handle.direction * (length / 5));
  const auto tip = lens.project(handle.origin + handle.direction * length);
  if (!foot || !tip || !lens.along(handle.origin, handle.direction, *tip)) return std::nullopt;
  return Ends{*foot, *tip};
}

const Handle* under_pointer(const Lens& lens, std::span<const Handle> handles) {
  const ImVec2 pointer = ImGui::GetMousePos();
  const Handle* nearest = nullptr;
  float least = px(reach) * px(reach);
  for (const Handle& handle : handles) {
    const std::optional<Ends> ends = ends_of(lens, handle);
    if (!ends) continue;
    const ImVec2 point = ends->foot == ends->tip ? ends->tip : ImLineClosestPoint(ends->foot, ends->tip, pointer);
    if (const float distance = ImLengthSqr(point - pointer); distance < least) {
      least = distance;
      nearest = &handle;
    }
  }
  return nearest;
}

}  // namespace

std::vector<Handle> move_handles(Form& form, const TomlPath& table, glm::vec3 origin, glm::vec3 position) {
  std::vector<Handle> handles;
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 direction = glm::mat3(1)[axis];
    const auto move = [=, &form](float distance) {
      form.set(table / "position", tidy(position + direction * distance), "Move");
    };
    handles.push_back(
        {fmt::format("move.{}", "xyz"[axis]), Handle::Shape::arrow, origin, direction, axis_colors[axis], move});
  }
  return handles;
}

std::vector<Handle> resize_handles(Form& form, const TomlPath& table, const Volume& volume) {
  const Extent extent(volume);
  const glm::vec3 centre = extent.frame[3];
  std::vector<Handle> handles;
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    if (extent.scale[axis] == 0) continue;
    const glm::vec3 direction = glm::vec3(extent.frame[axis]) * (face % 2 ? -1.0F : 1.0F);
    const auto resize = [=, &form](float distance) {
      // The opposite face of a box stays where it is.
      const float half = std::max(extent.half[axis] + distance / (extent.is_round ? 1.0F : 2.0F), thinnest);
      if (extent.is_round) return form.set(table / "radius", literal(tidy(half / extent.scale[axis])), "Resize");
      glm::vec3 halves = vector(volume.half_extents);
      halves[axis] = half / extent.scale[axis];
      form.edit("Resize", [=](TomlText& toml) {
        toml.set(table / "half_extents", tidy(halves));
        toml.set(table / "position", tidy(centre + direction * (half - extent.half[axis])));
      });
    };
    handles.push_back({fmt::format("resize.{}{}", "+-"[face % 2], "xyz"[axis]), Handle::Shape::knob,
                       centre + direction * extent.half[axis], direction, axis_colors[axis], resize});
  }
  return handles;
}

void draw_volume(const Lens& lens, const Volume& volume, bool selected) {
  const Extent extent(volume);
  const auto shell = [&](float inset, float alpha, float thickness) {
    const glm::vec3 half = extent.half - inset;
    const ImU32 tint = color::with_alpha(volume_color, alpha * (selected ? 1 : 0.45F));
    if (std::min({half.x, half.y, half.z}) < 0) return;  // It never reaches its full weight.
    extent.is_round ? lens.sphere(extent.frame[3], half.x, tint, px(thickness))
                    : lens.box(glm::scale(extent.frame, half), tint, px(thickness));
  };
  shell(0, 1, selected ? 2 : 1);
  if (volume.blend_distance > 0) shell(volume.blend_distance, 0.5F, 1);
}

bool Handles::interact(const Lens& lens, const Area& area, std::span<const Handle> handles) {
  const ImGuiIO& io = ImGui::GetIO();
  if (held_) {
    const std::optional<float> now = lens.along(held_->origin, held_->direction, io.MousePos);
    const float step = io.KeyCtrl ? 0.25F : std::pow(10.0F, std::floor(std::log10(2 * lens.pixel_at(held_->origin))));
    if (!area.held)
      held_.reset();
    else if (now && io.MouseDelta != ImVec2())
      held_->drag(std::round((*now - start_) / step) * step);
    return true;
  }
  const Handle* handle = area.hovered ? under_pointer(lens, handles) : nullptr;
  lit_ = handle ? handle->name : "";
  if (!handle || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return false;
  held_ = *handle;
  start_ = lens.along(handle->origin, handle->direction, io.MousePos).value_or(0);
  return true;
}

void Handles::draw(const Lens& lens, std::span<const Handle> handles) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const Handle& handle : handles) {
    const std::optional<Ends> ends = ends_of(lens, handle);
    if (!ends) continue;
    const auto [foot, tip] = *ends;
    const ImU32 tint = handle.name == lit_ ? IM_COL32_WHITE : handle.color;
    const ImVec2 half{px(5), px(5)};
    landmark(handle.name, tip - half, tip + half);
    if (handle.shape == Handle::Shape::knob) {
      list.AddRectFilled(tip - half, tip + half, tint, px(2));
      list.AddRect(tip - half, tip + half, color::backdrop, px(2), px(1));
      continue;
    }
    const ImVec2 ahead = (tip - foot) * (px(6) * ImInvLength(tip - foot, 0)), aside{-ahead.y, ahead.x};
    list.AddLine(foot, tip, tint, px(3));
    list.AddTriangleFilled(tip + ahead * 1.4F, tip - ahead + aside, tip - ahead - aside, tint);
  }
}

}  // namespace lacquer::editor
