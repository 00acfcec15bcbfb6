#pragma once

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// The scalars that a call to a pure built-in function gives for constant arguments.
std::vector<Number> fold_builtin(const Expr& call);

/// One component of a constant, where a scalar stands for all.
inline const Number& constant_lane(const Expr& constant, std::size_t lane) {
  const std::vector<Number>& scalars = constant.constant().scalars;
  return scalars[scalars.size() == 1 ? 0 : lane];
}

}  // namespace lacquer::ir
