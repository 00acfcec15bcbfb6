#pragma once

#include "editor/viewport/scene_subject.h"
#include "editor/viewport/viewport.h"

namespace lacquer::editor::nodes {

/// A material on a mesh of the user's choice. The one before shows until the new one is ready.
class Preview {
 public:
  Preview(Workbench& bench, MaterialLibrary materials);

  /// One that `is_passing`, as during a drag, waits its turn: it is skipped if another comes first.
  void show(MaterialRef material, bool is_passing = false);
  /// Fills the current window. `file` is as for Viewport::draw.
  void draw(const std::filesystem::path& file);
  void draw_shape_choice();

  Primitive shape = Primitive::sphere;

 private:
  /// What the scene around the material depends on.
  struct Setting {
    Primitive shape = Primitive::sphere;
    MaterialDomain domain = MaterialDomain::surface;
    Size size;

    bool operator==(const Setting&) const = default;
  };

  void stage(Size size);

  Workbench& bench_;
  MaterialLibrary materials_;
  Viewport viewport_;
  OrbitSubject subject_;
  std::optional<Scene> scene_;
  Setting setting_;
  MaterialRef wanted_, shown_;
  bool is_passing_ = false;
};

}  // namespace lacquer::editor::nodes
