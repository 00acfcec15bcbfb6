#pragma once

// The sections of the panel beside a material. Each draws nothing where it does not apply.

#include <functional>

#include "editor/material/live_material.h"

namespace lacquer::editor::nodes {

/// The one node or comment that is selected.
void draw_selection(Work& work, const std::function<void(const PinAt& input)>& choose_texture);
void draw_parameters(Work& work);
/// Those of a material; or of a function, with what it is tried with.
void draw_settings(Work& work, LiveMaterial& live);
/// An instance's.
void draw_overrides(Work& work, const LiveMaterial& live);

}  // namespace lacquer::editor::nodes
