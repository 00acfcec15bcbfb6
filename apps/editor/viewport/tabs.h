#pragma once

// The tabs that are built round a viewport.

#include "editor/tab.h"

namespace lacquer::editor {

std::unique_ptr<Tab> make_look_tab(Workbench& bench, Document document);
std::unique_ptr<Tab> make_scene_tab(Workbench& bench, Document document);
std::unique_ptr<Tab> make_stage_tab(Workbench& bench, Document document);
std::unique_ptr<Tab> make_ui_tab(Workbench& bench, Document document);

/// An untitled look over an image or a video.
Result<std::unique_ptr<Tab>> open_footage(Workbench& bench, const std::filesystem::path& path,
                                          const std::filesystem::path& journal);
/// An untitled scene that names a glTF file.
Result<std::unique_ptr<Tab>> open_model(Workbench& bench, const std::filesystem::path& path,
                                        const std::filesystem::path& journal);

std::string starter_scene();
std::string starter_stage();

}  // namespace lacquer::editor
