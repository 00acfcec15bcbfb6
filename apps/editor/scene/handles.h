#pragma once

#include "editor/scene/lens.h"
#include "editor/toml/form.h"

namespace lacquer::editor {

/// Something in the viewport that is dragged along a line of the world.
struct Handle {
  enum class Shape { arrow, knob };

  std::string name;  ///< Its landmark.
  Shape shape = Shape::knob;
  glm::vec3 origin{};
  glm::vec3 direction{};  ///< Of unit length.
  ImU32 color = 0;
  /// With the distance from where the drag began. The function that the handle had then is used throughout.
  std::function<void(float distance)> drag;
};

/// Three arrows at `origin`, which move the `position` of a table from what it is now.
std::vector<Handle> move_handles(Form& form, const TomlPath& table, glm::vec3 origin, glm::vec3 position);
/// A knob on each face, or round a sphere.
std::vector<Handle> resize_handles(Form& form, const TomlPath& table, const Volume& volume);
/// With its blend margin inside it.
void draw_volume(const Lens& lens, const Volume& volume, bool selected);

class Handles {
 public:
  /// Says whether one of them has the mouse.
  bool interact(const Lens& lens, const Area& area, std::span<const Handle> handles);
  void draw(const Lens& lens, std::span<const Handle> handles) const;

 private:
  std::string lit_;
  std::optional<Handle> held_;
  float start_ = 0;
};

}  // namespace lacquer::editor
