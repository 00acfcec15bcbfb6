#pragma once

#include "shader/ir/ir.h"

namespace lacquer::graph {

/// A function or a global of shaders/graph/pass.wgsl.
ir::FunctionRef part(std::string_view name);
ir::VariableRef placeholder(std::string_view name);

}  // namespace lacquer::graph
