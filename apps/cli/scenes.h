#pragma once

// What the commands do with scenes, models and materials.

#include <lacquer/scene_file.h>

#include "commands.h"

namespace lacquer::cli {

bool is_scene_file(const std::string& file);
bool is_model_file(const std::string& file);
bool is_material_file(const std::string& file);

MaterialLibrary make_materials(const StackArgs& args, Library library);
SceneFile load_scene(const std::string& file, MaterialLibrary materials, std::vector<Setting> overrides = {});

/// A scene, a model, or a material or a code shader on a mesh.
void render_scene(const RenderArgs& args);
/// What a scene, a model, a material or a file of nodes holds. Nothing for any other file.
std::optional<std::string> check_scene_part(const std::string& file, const StackArgs& context, const Library& library);

}  // namespace lacquer::cli
