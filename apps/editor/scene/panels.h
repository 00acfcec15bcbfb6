#pragma once

// The pages of a scene's tab.

#include "editor/scene/file_subject.h"
#include "editor/stack/stack_panel.h"

namespace lacquer::editor {

/// Which `[[mesh]]` or `[[volume]]` table, from 0. At most one is set.
struct SceneSelection {
  std::optional<std::size_t> mesh;
  std::optional<std::size_t> volume;
};

/// Global illumination, the volumes round the camera, the camera, the environment and the lights.
void draw_rendering(Form& form, const SceneFileSubject& subject);
void draw_meshes(Form& form, const SceneFileSubject& subject, SceneSelection& selection);
void draw_volumes(Form& form, const SceneFileSubject& subject, SceneSelection& selection, StackPanel& stack);

/// The objects that come of a `[[mesh]]` table.
std::vector<const Object*> objects_of(const SceneFile& file, std::size_t mesh);
/// Empty unless the table's material comes from a file.
std::filesystem::path material_file(const Form& form, std::size_t mesh);

/// Null if there is no such table.
const Volume* volume_at(const Form& form, const Scene& scene, std::size_t index);
std::string title_of(const Volume& volume);

/// `position`, `rotation` and `scale`.
void transform_fields(Form& form, const std::string& name, const TomlPath& table);
/// A list to choose from, which scrolls if it is long.
void choice_list(const char* name, std::size_t count, std::optional<std::size_t>& chosen,
                 const std::function<std::pair<std::string, std::string>(std::size_t)>& title_and_note);
/// A button as wide as the panel, with a menu. Gives what was chosen, or null.
const char* add_button(const char* text, const char* name, std::initializer_list<const char*> kinds);
/// To the nearest hundredth.
Literal place_literal(Vec3 place);

}  // namespace lacquer::editor
