#pragma once

#include "glsl/spirv/binary.h"

namespace lacquer::spirv {

/// How often each value is an input in the function.
std::unordered_map<Id, int> count_uses(const FunctionCode& function);

/// Undoes what a compiler spells out and an author does not: stores that initialise globals, copies of arguments, and
/// vectors taken apart only to be put together. Fills in `by_value`. Each phi is left with the right side of its
/// `&&` or `||` as its operand, and that operator as its `extra`.
void simplify(Binary& binary);

}  // namespace lacquer::spirv
