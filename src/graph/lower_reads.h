#pragma once

#include "graph/kernel.h"

namespace lacquer::graph {

struct LoweredReads {
  ir::FunctionRef entry;
  std::vector<Kernel::Input> inputs;
  /// For each input, the private variable that now stands for its own pixel. The caller has to fill it.
  std::vector<ir::VariableRef> own;
  ir::VariableRef pixel;  ///< Likewise, for that pixel's column and row.
  bool keeps_alpha = false;
};

/// Finds how `entry` reads each input, and turns each read that could be fused into calls of that input's `texel`.
/// `extent` is the output's. Without `aligned`, no read counts as of the own pixel.
LoweredReads lower_reads(const ir::FunctionRef& entry, const KernelDesc& desc, const ir::VariableRef& extent,
                         bool aligned);

}  // namespace lacquer::graph
