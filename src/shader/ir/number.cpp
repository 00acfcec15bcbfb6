#include "shader/ir/number.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/failure.h"
#include "base/half.h"

namespace lacquer::ir {
namespace {

using Integer = std::int64_t;

[[noreturn]] void overflow(Scalar scalar, const Location& where) {
  fail(Code::bad_value, where, fmt::format("this constant overflows {}", to_string(scalar)));
}

Integer lowest_of(Scalar scalar) { return scalar == Scalar::u32 ? 0 : scalar == Scalar::i32 ? INT32_MIN : INT64_MIN; }

Integer shift(Op op, Scalar scalar, Integer value, Integer count, const Location& where) {
  if (!is_abstract(scalar) && count >= 32) fail(Code::bad_value, where, "a shift must be by less than 32 bits");
  if (op == Op::shift_right) return value >> std::min<Integer>(count, 63);
  if (value == 0) return 0;
  if (count >= 64 || wrap_to(scalar, value << count) >> count != value) overflow(scalar, where);
  return value << count;
}

Integer integer_result(Op op, Scalar scalar, Integer a, Integer b, const Location& where) {
  Integer result = 0;
  bool overflowed = false;
  switch (op) {
    case Op::add: overflowed = __builtin_add_overflow(a, b, &result); break;
    case Op::subtract: overflowed = __builtin_sub_overflow(a, b, &result); break;
    case Op::multiply: overflowed = __builtin_mul_overflow(a, b, &result); break;
    case Op::divide:
    case Op::remainder:
      if (b == 0) fail(Code::bad_value, where, "division by zero");
      if (b == -1 && a == lowest_of(scalar)) overflow(scalar, where);
      return op == Op::divide ? a / b : a % b;
    case Op::bit_and:
    case Op::logical_and: return a & b;
    case Op::bit_or:
    case Op::logical_or: return a | b;
    case Op::bit_xor: return a ^ b;
    default: return shift(op, scalar, a, b, where);
  }
  if (overflowed && is_abstract(scalar)) overflow(scalar, where);
  return wrap_to(scalar, result);
}

double float_result(Op op, double a, double b, const Location& where) {
  if (op == Op::add) return a + b;
  if (op == Op::subtract) return a - b;
  if (op == Op::multiply) return a * b;
  if (b == 0) fail(Code::bad_value, where, "division by zero");
  return op == Op::divide ? a / b : std::fmod(a, b);
}

/// Saturates at the integers furthest from zero that both types hold.
Integer truncate(double value, Scalar from, Scalar to) {
  const double end = to == Scalar::u32 ? 0x1p32 : 0x1p31;
  const double highest = from == Scalar::f32 ? std::nextafter(static_cast<float>(end), 0.0F) : end - 1;
  return static_cast<Integer>(std::clamp(value, static_cast<double>(lowest_of(to)), highest));
}

}  // namespace

double number_as_double(const Number& number) {
  return std::visit([](auto value) { return static_cast<double>(value); }, number);
}

Integer number_as_integer(const Number& number) {
  return std::visit([](auto value) { return static_cast<Integer>(value); }, number);
}

double round_to(Scalar scalar, double value, const Location& where) {
  if (std::isnan(value)) fail(Code::bad_value, where, "this constant is not a number", "an argument is out of range");
  if (scalar == Scalar::f32) value = static_cast<float>(value);
  if (scalar == Scalar::f16) value = from_half(to_half(value));
  if (std::isinf(value)) overflow(scalar, where);
  return value;
}

Integer wrap_to(Scalar scalar, Integer value) {
  if (scalar == Scalar::i32) return static_cast<std::int32_t>(value);
  return scalar == Scalar::u32 ? static_cast<std::uint32_t>(value) : value;
}

Number convert_number(const Number& number, Scalar from, Scalar to, const Location& where) {
  if (from == to) return number;
  if (to == Scalar::boolean) return number_as_double(number) != 0;
  if (is_floating(to)) return round_to(to, number_as_double(number), where);
  if (is_floating(from)) return truncate(number_as_double(number), from, to);
  const Integer value = number_as_integer(number);
  if (is_abstract(from) && wrap_to(to, value) != value)
    fail(Code::bad_value, where, fmt::format("{} does not fit in {}", value, to_string(to)));
  return wrap_to(to, value);
}

Number apply_operator(Op op, Scalar scalar, const Number& a, const Number& b, const Location& where) {
  switch (op) {
    case Op::equal: return a == b;
    case Op::not_equal: return a != b;
    case Op::less: return a < b;
    case Op::less_equal: return a <= b;
    case Op::greater: return a > b;
    case Op::greater_equal: return a >= b;
    default: break;
  }
  if (is_floating(scalar))
    return round_to(scalar, float_result(op, number_as_double(a), number_as_double(b), where), where);
  const Integer result = integer_result(op, scalar, number_as_integer(a), number_as_integer(b), where);
  return scalar == Scalar::boolean ? Number(result != 0) : Number(result);
}

}  // namespace lacquer::ir
