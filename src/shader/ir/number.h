#pragma once

// Scalars as constant evaluation sees them. What WGSL forbids fails with Code::bad_value.

#include "shader/ir/ir.h"

namespace lacquer::ir {

double number_as_double(const Number& number);
/// Of a bool or an integer.
std::int64_t number_as_integer(const Number& number);

/// Rounds to a float type. Fails if the result is not finite.
double round_to(Scalar scalar, double value, const Location& where);
/// Keeps the low 32 bits for i32 and u32.
std::int64_t wrap_to(Scalar scalar, std::int64_t value);

/// As WGSL's `i32(x)`, `f32(x)` and so on.
Number convert_number(const Number& number, Scalar from, Scalar to, const Location& where);

/// One lane of a binary operator, for operands of type `scalar`.
Number apply_operator(Op op, Scalar scalar, const Number& a, const Number& b, const Location& where);

}  // namespace lacquer::ir
