#pragma once

#include <string>

#include "shader/ir/ir.h"

namespace lacquer::wgsl {

/// Stand-alone, standard WGSL for a module and everything that it uses. Names are kept unless they clash, and those
/// of entry points always are. The same module always gives the same text.
std::string write(const ir::Module& module);

}  // namespace lacquer::wgsl
