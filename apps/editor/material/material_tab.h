#pragma once

#include "editor/tab.h"

namespace lacquer::editor {

/// For a material, an instance or a function, as its contents say.
std::unique_ptr<Tab> make_material_tab(Workbench& bench, Document document);

/// The texts of new files.
std::string starter_material();
std::string starter_material_function();

}  // namespace lacquer::editor
