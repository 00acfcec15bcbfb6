#pragma once

#include "shader/ir/ir.h"

namespace lacquer::wgsl {

/// The standard's behaviour analysis: fails for a loop that cannot end, or a path that gives no result.
/// A path that ends in `discard` is let through, as naga does, and gains a `return`.
void check_behavior(ir::Function& function);

}  // namespace lacquer::wgsl
