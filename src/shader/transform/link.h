#pragma once

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// Joins entry points whose code comes from separate reads. Each read has its own copy of every module that it imports.
/// In the result, all the copies of one global of a built-in module are one variable.
Module link(std::vector<FunctionRef> entries);

}  // namespace lacquer::ir
