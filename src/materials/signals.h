#pragma once

// What a wire carries, and what a node that is written in WGSL makes of it.

#include "materials/draft.h"

namespace lacquer {

struct Signal {
  /// Of the normal or the direction that it was made from.
  enum class Space : std::uint8_t { none, tangent, world };

  ir::ExprRef value;
  Space space = Space::none;
  bool has_texture = false;       ///< Whether a texture went into it.
  bool has_vertex_color = false;  ///< Likewise.
};

bool reads_texture(const NodeType& type);

/// Whether what comes into a pin is colour, when the node's result has `role`.
TextureRole role_of_input(const NodeType& type, const Pin& pin, TextureRole role);

/// Converts a vector that is in tangent space, and leaves anything else alone.
ir::ExprRef in_world_space(Circuit& circuit, const Signal& signal);

/// One output of a node. `inputs` has a signal for each of its function's parameters, and `pins` the pin of each.
Signal apply_node(Circuit& circuit, const NodeType& type, std::size_t output, std::span<const Signal> inputs,
                  std::span<const Pin* const> pins);

}  // namespace lacquer
