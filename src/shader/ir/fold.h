#pragma once

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// The value of one operation whose arguments are all constants, as a constant; any other expression as it is.
/// Fails at the expression for what WGSL forbids in a constant, such as overflow or division by zero.
ExprRef fold(ExprRef expr);

}  // namespace lacquer::ir
