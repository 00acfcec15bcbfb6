#pragma once

#include "editor/widgets.h"

namespace lacquer::editor {

/// One that is missing is Dear ImGui's own.
Fonts load_fonts();
/// Sets all of the style, for so many of Dear ImGui's units to a logical pixel.
void apply_theme(float scale);

}  // namespace lacquer::editor
