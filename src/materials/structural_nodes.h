#pragma once

#include "materials/node_code.h"

namespace lacquer {

/// The node types that the compiler knows by name: outputs, parameters, functions, the static switch and custom code.
const std::vector<NodeTypeRef>& structural_nodes();
/// Null if there is none.
NodeTypeRef structural_node(std::string_view name);

/// `custom/code`, made to run these statements. An error says where in them it is, and has no file.
NodeTypeRef custom_code_node(const std::string& statements);

}  // namespace lacquer
