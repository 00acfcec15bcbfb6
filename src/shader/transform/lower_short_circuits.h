#pragma once

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// wgpu 27 evaluates both sides of `&&` and `||`. Where that could be noticed, because the right side has side effects
/// or a loop that the left may be guarding, this makes an `if` of the operator.
Module lower_short_circuits(Module module);

}  // namespace lacquer::ir
