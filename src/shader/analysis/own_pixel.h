#pragma once

#include <span>
#include <unordered_set>

#include "shader/analysis/mutation.h"

namespace lacquer::ir {

struct OwnPixel {
  /// The calls of `textureSample`, its relatives and `textureLoad` that always read the pixel being shaded.
  std::unordered_set<const Expr*> reads;
  /// Those that always read within so many pixels of it along both axes, leaving aside what a filter adds.
  std::unordered_map<const Expr*, double> nearby;
  /// The conversions from floats to two integers that always give that pixel.
  std::unordered_set<const Expr*> conversions;
  bool keeps_alpha = false;  ///< Whether the result's alpha is always what one of those gave.
};

/// `entry` is a full-screen fragment shader whose location 0 is the UV, with no texture parameters in any function.
/// Only `aligned` textures, those of the target's size, count. The proof follows the position, the UV and the
/// texture's size through arithmetic, variables, structs, calls and short loops; where it loses them, a read is left
/// out.
OwnPixel find_own_pixel_reads(const FunctionRef& entry, const VariableSet& aligned);

}  // namespace lacquer::ir
