#pragma once

#include <lacquer/grade.h>

#include "effects/compose.h"

namespace lacquer::sprites {

/// A grade at one moment.
struct Graded {
  Snapshot scene;  ///< Cel and the atmosphere, if they are on.
  Snapshot bloom;
  Snapshot effects;
  bool dither = false;
};

/// `before` and `continuous` are as for take_snapshot. Adds to `fallbacks` if there are too many lanterns.
Graded capture_grade(const Grade& grade, const GradeFrame& frame, const Graded& before, bool continuous,
                     std::vector<std::string>& fallbacks);

/// All from the buffers to the target, as one graph, which refers to `graded`. It needs no device.
graph::Graph compose_grade(const Graded& graded, const GradeFrame& frame, LastingTextures& textures);

std::size_t count_full_size(const graph::Graph& graph, const graph::Plan& plan, Size size);

}  // namespace lacquer::sprites
