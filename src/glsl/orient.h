#pragma once

#include <unordered_map>

#include "graph/kernel.h"

namespace lacquer::glsl {

/// How the author expects a texture to be read.
struct Reading {
  graph::Sampling sampling{.filter = graph::Sampling::Filter::linear};
  bool bottom_up = true;  ///< Whether v = 0 is the image's bottom row.
  bool wants_mipmaps = false;
};

/// Images keep their top row first. This turns over the reads of those that the shader takes to be `bottom_up`, and
/// with `y_is_up` the derivatives too. No function may have texture parameters.
ir::FunctionRef orient(const ir::FunctionRef& entry, const std::unordered_map<ir::VariableRef, Reading>& readings,
                       bool y_is_up);

}  // namespace lacquer::glsl
