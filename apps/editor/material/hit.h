#pragma once

#include "editor/material/diagram.h"

namespace lacquer::editor::nodes {

/// What is at a point of the canvas. It lasts as long as the diagram.
struct Hit {
  enum class Part { nothing, node, input, output, field, thumbnail, fold, comment, comment_corner };

  Part part = Part::nothing;
  Id id = 0;                       ///< Of the node or the comment.
  const Box* box = nullptr;        ///< Null unless it is a part of a node.
  const Socket* socket = nullptr;  ///< Whose pin, field or row it is in. May be null.
  bool is_output = false;          ///< Of that.
};

/// Selected nodes lie over others. Pins are hit from `reach` away, in the graph's units.
Hit hit_at(ImVec2 point, const MaterialGraph& graph, const Diagram& diagram, const Selection& selection, float reach);

}  // namespace lacquer::editor::nodes
