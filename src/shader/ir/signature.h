#pragma once

// WGSL's typing of operators and built-in functions, on types alone. checked.h applies it to expressions.

#include <span>

#include "shader/ir/builtin.h"
#include "shader/ir/ir.h"

namespace lacquer::ir {

struct Signature {
  std::vector<Type> parameters;  ///< The arguments' types, after abstract ones have been converted.
  Type result;
};

/// The overload that takes these arguments, if any. Abstract types stay abstract only if `all_constant`.
std::optional<Signature> find_signature(const Builtin& builtin, std::span<const Type> args, bool all_constant = false);
/// The same for the operators from Op::negate on.
std::optional<Signature> find_signature(Op op, std::span<const Type> args, bool all_constant = false);

/// What the function takes, for a hint. Empty if there is nothing useful to say.
std::string describe_overloads(const Builtin& builtin, std::span<const Type> args);

/// Whether a value of one type can stand where the other is wanted.
bool converts_to(Scalar from, Scalar to);
bool converts_to(const Type& from, const Type& to);

/// As WGSL spells an operator.
std::string_view symbol_of(Op op);

}  // namespace lacquer::ir
