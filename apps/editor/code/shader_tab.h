#pragma once

#include "editor/tab.h"

namespace lacquer::editor {

std::unique_ptr<Tab> make_shader_tab(Workbench& bench, Document document);

/// One of the kinds of `starter_shader`.
std::string shader_starter(std::string_view kind);

}  // namespace lacquer::editor
