#pragma once

// What a pipeline needs to know about a shader. The layout of a buffer is in its type.

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// The resources that an entry point uses, directly or not, in order of group and binding.
/// Each has its `binding`, `name` and `type`.
std::vector<VariableRef> bindings_of(const FunctionRef& entry_point);

/// The resources that a module declares, and the imported ones that its functions use, in the same order.
std::vector<VariableRef> bindings_of(const Module& module);

/// In the order written.
std::vector<FunctionRef> entry_points_of(const Module& module);

}  // namespace lacquer::ir
