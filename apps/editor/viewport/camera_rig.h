#pragma once

#include <lacquer/scene.h>

#include "editor/viewport/subject.h"

namespace lacquer::editor {

/// The left button orbits what the camera looks at, the middle one (or Shift) pans, and the wheel goes nearer.
/// Says whether the camera moved.
bool orbit(Camera& camera, const Area& area);
/// The right button turns it where it stands, and W, A, S, D, Q and E fly it, faster with Shift.
bool fly(Camera& camera, const Area& area);

}  // namespace lacquer::editor
