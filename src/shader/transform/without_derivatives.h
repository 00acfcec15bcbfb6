#pragma once

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// The function for a stage that has no neighbouring fragments: derivatives are 0, and a texture read that would pick
/// its own mip level reads level 0. It need not be an entry point. `discard` is left to `lower_discard`.
FunctionRef without_derivatives(const FunctionRef& function);

}  // namespace lacquer::ir
