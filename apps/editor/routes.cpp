#include "editor/routes.h"

#include "editor/code/shader_tab.h"
#include "editor/code/text_tab.h"
#include "editor/file_kind.h"
#include "editor/material/material_tab.h"
#include "editor/viewport/tabs.h"

namespace lacquer::editor {

std::unique_ptr<Tab> make_tab(Workbench& bench, Document document) {
  switch (kind_of(document.path()).value_or(FileKind::text)) {
    case FileKind::look: return make_look_tab(bench, std::move(document));
    case FileKind::scene: return make_scene_tab(bench, std::move(document));
    case FileKind::stage: return make_stage_tab(bench, std::move(document));
    case FileKind::material: return make_material_tab(bench, std::move(document));
    case FileKind::ui: return make_ui_tab(bench, std::move(document));
    case FileKind::shader: return make_shader_tab(bench, std::move(document));
    default: return std::make_unique<TextTab>(bench, std::move(document));
  }
}

Result<std::unique_ptr<Tab>> open_tab(Workbench& bench, const std::filesystem::path& path,
                                      const std::filesystem::path& journal) {
  const std::optional<FileKind> kind = kind_of(path);
  if (kind == FileKind::image || kind == FileKind::video) return open_footage(bench, path, journal);
  if (kind == FileKind::model) return open_model(bench, path, journal);
  return Document::open(path, journal).transform([&](Document opened) { return make_tab(bench, std::move(opened)); });
}

std::span<const Starter> starters() {
  static constexpr Starter all[] = {
      {"Look", "untitled.look.toml", [] { return std::string(); }},
      {"Scene", "untitled.scene.toml", starter_scene},
      {"Stage", "untitled.stage.toml", starter_stage},
      {"Material", "untitled.material", starter_material},
      {"Material function", "untitled.material_function", starter_material_function},
      {"Effect", "untitled.wgsl", [] { return shader_starter("effect"); }},
      {"UI filter", "untitled_filter.wgsl", [] { return shader_starter("filter"); }},
      {"Morph", "untitled_morph.wgsl", [] { return shader_starter("morph"); }},
      {"Material node", "untitled.node.wgsl", [] { return shader_starter("node"); }},
      {"ShaderToy shader", "untitled.glsl", [] { return shader_starter("shadertoy"); }},
  };
  return all;
}

}  // namespace lacquer::editor
