#pragma once

// The settings of a stage that are not lists. A file's lines and `StageFile::set` both come through here.

#include <lacquer/stage.h>

#include "base/field.h"

namespace lacquer::sprites {

/// `key` is `render_scale`, `camera.zoom`, `cel.bands` or the like. Setting a knob of an effect switches that on.
void set_knob(Stage& stage, std::string_view key, const Value& value);

/// Those at the top of a file, and the tables `camera`, `cel`, `atmosphere` and `bloom`.
void read_knobs(const Field& root, Stage& stage);

Motion read_motion(const Field& table);
/// Two numbers, or one for both.
Vec2 read_pair(const Field& field);

}  // namespace lacquer::sprites
