#pragma once

#include "shader/ir/ir.h"

namespace lacquer {

/// A function or a global that shaders/materials/graph.wgsl has or uses.
ir::FunctionRef graph_part(std::string_view name);
ir::VariableRef graph_global(std::string_view name);
/// A function of shaders/materials/code.wgsl.
ir::FunctionRef code_part(std::string_view name);

/// A scalar or a vector of f32.
inline ir::Type floats(int width) { return ir::vector_type(ir::Scalar::f32, width); }

/// An entry point as a function that can be called.
ir::FunctionRef as_helper(const ir::FunctionRef& entry, std::string name);

/// With no parameters.
ir::FunctionRef function_giving(std::string name, ir::ExprRef result, ir::Block before = {});

}  // namespace lacquer
