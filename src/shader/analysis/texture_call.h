#pragma once

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// A built-in call on a plain `texture_2d` global, taken apart. Arguments that choose a mip level are left out.
struct TextureCall {
  enum class Kind { sample, load, dimensions, levels, gather };

  Kind kind = Kind::sample;
  VariableRef texture;
  VariableRef sampler;  ///< Null where there is none.
  ExprRef coordinates;  ///< Likewise.
  ExprRef offset;       ///< In texels. Likewise.
};

/// Nothing for any other expression.
std::optional<TextureCall> as_texture_call(const Expr& expr);

}  // namespace lacquer::ir
