#pragma once

#include <lacquer/material_graph.h>

#include "base/field.h"

namespace lacquer {

inline constexpr std::size_t max_material_bytes = std::size_t{16} << 20;

/// A material's file, with the text that it was read from, so that later errors can point into it.
struct GraphFile {
  MaterialFile contents;
  Field root;

  /// The object that holds the nodes and the wires.
  Field graph() const { return root.has("nodes") ? root : root.at("graph"); }
};

GraphFile read_graph_file(const SourceRef& source);

/// How many of a value's `numbers` count. 0 for text.
int width_of(PinType type);

}  // namespace lacquer
