#pragma once

#include <string>

#include "shader/ir/ir.h"

namespace lacquer::wgsl {

struct WriteOptions {
  /// wgpu 27 has subgroups but refuses `enable subgroups;`, which the standard requires, and does not cut `&&` and
  /// `||` short. Nothing else differs.
  bool for_wgpu = true;
};

/// Stand-alone, standard WGSL for a module and everything that it uses. Names are kept unless they clash, and those
/// of entry points always are. The same module always gives the same text.
std::string write(const ir::Module& module, const WriteOptions& options = {});

}  // namespace lacquer::wgsl
