#pragma once

#include <span>

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// Fails at the first thing in the function, or in one that it calls, that `interpret` cannot do. It can do
/// arithmetic, `let`, `if`, calls and `return`, and read `uniform`, which may be null.
void check_interpretable(const FunctionRef& function, const VariableRef& uniform);

/// Runs a function on the CPU, with constants for arguments and `bytes` as the contents of `uniform`.
/// Fails where a constant expression would, as on a division by zero.
ExprRef interpret(const FunctionRef& function, std::vector<ExprRef> args, const VariableRef& uniform,
                  std::span<const std::byte> bytes);

}  // namespace lacquer::ir
