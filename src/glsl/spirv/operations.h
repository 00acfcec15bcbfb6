#pragma once

#include "glsl/spirv/binary.h"
#include "glsl/spirv/maker.h"

namespace lacquer::spirv {

/// An instruction that only computes a value of `type` from `args`. In those, a sampler follows its texture.
/// Each argument appears once in the result. Fails for what WGSL cannot do.
ir::ExprRef translate_operation(Maker& make, const Instruction& inst, const ir::Type& type, Args args);

/// A vector's constructor, in which neighbouring lanes of one variable are one swizzle.
ir::ExprRef join_vector(Maker& make, const ir::Type& type, const Args& parts);

/// Whether both are the same variable, or the same part of it.
bool same_place(const ir::Expr& a, const ir::Expr& b);

}  // namespace lacquer::spirv
