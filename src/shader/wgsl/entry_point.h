#pragma once

#include <span>

#include "shader/ir/ir.h"

namespace lacquer::wgsl {

/// What @builtin takes.
std::span<const std::string_view> builtin_value_names();

/// The rules on one parameter, result or member that hold in every stage.
void check_interface(const ir::Interface& interface, const ir::Type& type, const Location& where);

/// Checks each entry point's inputs and outputs, and that all it reaches belongs in its stage.
void check_entry_points(const ir::Module& module);

}  // namespace lacquer::wgsl
