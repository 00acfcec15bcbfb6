#include "shader/ir/fold_builtin.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <unordered_map>

#include "base/failure.h"
#include "base/half.h"
#include "shader/ir/builtin.h"
#include "shader/ir/number.h"

namespace lacquer::ir {
namespace {

using Integer = std::int64_t;
using Numbers = std::vector<Number>;

/// A call, seen from one component of its result.
struct Lane {
  const Expr& call;
  std::size_t lane = 0;

  Scalar scalar() const { return call.args[0]->type.scalar; }
  std::size_t width() const { return call.args[0]->type.rows; }
  Lane at(std::size_t other) const { return {call, other}; }

  const Number& number(std::size_t arg) const { return constant_lane(*call.args[arg], lane); }
  double operator[](std::size_t arg) const { return number_as_double(number(arg)); }
  Integer integer(std::size_t arg) const { return number_as_integer(number(arg)); }
  std::uint32_t bits(std::size_t arg) const { return static_cast<std::uint32_t>(integer(arg)); }

  Number apply(Op op, const Number& a, const Number& b) const { return apply_operator(op, scalar(), a, b, call.where); }

  template <class Term>
  double sum(const Term& term) const {
    double total = 0;
    for (std::size_t i = 0; i < width(); ++i) total += term(at(i));
    return total;
  }
  double dot(std::size_t a, std::size_t b) const {
    return sum([&](Lane x) { return x[a] * x[b]; });
  }
};

double unit(double value) { return std::clamp(value, 0.0, 1.0); }

Number absolute(Lane x) {
  if (is_floating(x.scalar())) return std::abs(x[0]);
  return x[0] < 0 ? x.apply(Op::subtract, Integer{0}, x.number(0)) : x.number(0);
}

Number dot(Lane x) {
  if (is_floating(x.scalar())) return x.dot(0, 1);
  Number total = Integer{0};
  for (std::size_t i = 0; i < x.width(); ++i)
    total = x.apply(Op::add, total, x.apply(Op::multiply, x.at(i).number(0), x.at(i).number(1)));
  return total;
}

Number cross(Lane x) {
  const Lane next = x.at((x.lane + 1) % 3);
  const Lane last = x.at((x.lane + 2) % 3);
  return next[0] * last[1] - last[0] * next[1];
}

Number smoothstep(Lane x) {
  const double t = unit((x[2] - x[0]) / (x[1] - x[0]));
  return t * t * (3 - 2 * t);
}

Number refract(Lane x) {
  const double cosine = x.dot(0, 1);
  const double k = 1 - x[2] * x[2] * (1 - cosine * cosine);
  return k < 0 ? 0.0 : x[2] * x[0] - (x[2] * cosine + std::sqrt(k)) * x[1];
}

/// Laplace's expansion, of the columns from `column` on and the rows not in `used_rows`.
double minor_of(Lane x, std::size_t column, unsigned used_rows) {
  if (column == x.width()) return 1;
  double total = 0;
  double sign = 1;
  for (std::size_t row = 0; row < x.width(); ++row) {
    if (used_rows >> row & 1) continue;
    total += sign * x.at(column * x.width() + row)[0] * minor_of(x, column + 1, used_rows | 1U << row);
    sign = -sign;
  }
  return total;
}

Number transpose(Lane x) {
  const std::size_t columns = x.call.args[0]->type.columns;
  return x.at(x.lane % columns * x.width() + x.lane / columns)[0];
}

/// The lanes of these two run on through the second member of the result.
Number frexp_part(Lane x) {
  int exponent = 0;
  const double fraction = std::frexp(x.at(x.lane % x.width())[0], &exponent);
  return x.lane < x.width() ? Number(fraction) : Integer{exponent};
}

Number modf_part(Lane x) {
  const double value = x.at(x.lane % x.width())[0];
  return x.lane < x.width() ? value - std::trunc(value) : std::trunc(value);
}

Number reverse_bits(Lane x) {
  Integer reversed = 0;
  for (int bit = 0; bit < 32; ++bit) reversed = reversed << 1 | (x.bits(0) >> bit & 1);
  return reversed;
}

Integer field(Integer value, Integer offset, Integer count, bool is_signed) {
  const Integer bits = value >> offset & ((Integer{1} << count) - 1);
  return is_signed && count > 0 && bits >> (count - 1) ? bits - (Integer{1} << count) : bits;
}

/// The offset and count that start at an argument, kept within 32 bits.
std::pair<Integer, Integer> bit_range(Lane x, std::size_t arg) {
  const Integer offset = std::min<Integer>(x.integer(arg), 32);
  return {offset, std::min(x.integer(arg + 1), 32 - offset)};
}

Number extract_bits(Lane x) {
  const auto [offset, count] = bit_range(x, 1);
  return field(x.integer(0), offset, count, x.scalar() == Scalar::i32);
}

Number insert_bits(Lane x) {
  const auto [offset, count] = bit_range(x, 2);
  const Integer mask = ((Integer{1} << count) - 1) << offset;
  return (x.integer(0) & ~mask) | (x.integer(1) << offset & mask);
}

Number packed_dot(Lane x) {
  const bool is_signed = x.call.type.scalar == Scalar::i32;
  Integer total = 0;
  for (int at = 0; at < 32; at += 8)
    total += field(x.integer(0), at, 8, is_signed) * field(x.integer(1), at, 8, is_signed);
  return total;
}

template <class Encode>
Number pack(Lane x, const Encode& encode) {
  const auto count = static_cast<Integer>(32 / x.width());
  Integer packed = 0;
  for (std::size_t i = 0; i < x.width(); ++i)
    packed |= field(static_cast<Integer>(encode(x.at(i)[0])), 0, count, false) << (i * count);
  return packed;
}

template <int Scale, int Lowest>
Number pack_normalized(Lane x) {
  return pack(x, [](double value) { return std::floor(0.5 + Scale * std::clamp<double>(value, Lowest, 1)); });
}

template <Integer Lowest, Integer Highest>
Number pack_integers(Lane x) {
  return pack(x, [](double value) { return std::clamp<double>(value, Lowest, Highest); });
}

Integer unpack(Lane x, bool is_signed) {
  const Integer count = 32 / x.call.type.rows;
  return field(x.integer(0), static_cast<Integer>(x.lane) * count, count, is_signed);
}

template <int Scale, int Lowest>
Number unpack_normalized(Lane x) {
  return std::max<double>(static_cast<double>(unpack(x, Lowest < 0)) / Scale, Lowest);
}

using Rule = Number (*)(Lane);

// clang-format off
const std::unordered_map<std::string_view, Rule>& rules() {
  static const std::unordered_map<std::string_view, Rule> table{
      {"abs", absolute},
      {"acos", [](Lane x) -> Number { return std::acos(x[0]); }},
      {"acosh", [](Lane x) -> Number { return std::acosh(x[0]); }},
      {"all", [](Lane x) -> Number { return x.dot(0, 0) == static_cast<double>(x.width()); }},
      {"any", [](Lane x) -> Number { return x.dot(0, 0) > 0; }},
      {"asin", [](Lane x) -> Number { return std::asin(x[0]); }},
      {"asinh", [](Lane x) -> Number { return std::asinh(x[0]); }},
      {"atan", [](Lane x) -> Number { return std::atan(x[0]); }},
      {"atan2", [](Lane x) -> Number { return std::atan2(x[0], x[1]); }},
      {"atanh", [](Lane x) -> Number { return std::atanh(x[0]); }},
      {"ceil", [](Lane x) -> Number { return std::ceil(x[0]); }},
      {"clamp", [](Lane x) -> Number { return std::min(std::max(x.number(0), x.number(1)), x.number(2)); }},
      {"cos", [](Lane x) -> Number { return std::cos(x[0]); }},
      {"cosh", [](Lane x) -> Number { return std::cosh(x[0]); }},
      {"countLeadingZeros", [](Lane x) -> Number { return Integer{std::countl_zero(x.bits(0))}; }},
      {"countOneBits", [](Lane x) -> Number { return Integer{std::popcount(x.bits(0))}; }},
      {"countTrailingZeros", [](Lane x) -> Number { return Integer{std::countr_zero(x.bits(0))}; }},
      {"cross", cross},
      {"degrees", [](Lane x) -> Number { return x[0] * (180 / std::numbers::pi); }},
      {"determinant", [](Lane x) -> Number { return minor_of(x, 0, 0); }},
      {"distance", [](Lane x) -> Number { return std::sqrt(x.sum([](Lane y) { return std::pow(y[0] - y[1], 2); })); }},
      {"dot", dot},
      {"dot4I8Packed", packed_dot},
      {"dot4U8Packed", packed_dot},
      {"exp", [](Lane x) -> Number { return std::exp(x[0]); }},
      {"exp2", [](Lane x) -> Number { return std::exp2(x[0]); }},
      {"extractBits", extract_bits},
      {"faceForward", [](Lane x) -> Number { return x.dot(1, 2) < 0 ? x[0] : -x[0]; }},
      {"firstLeadingBit", [](Lane x) -> Number { return Integer{31} - std::countl_zero(x[0] < 0 ? ~x.bits(0) : x.bits(0)); }},
      {"firstTrailingBit", [](Lane x) -> Number { return Integer{x[0] == 0 ? -1 : std::countr_zero(x.bits(0))}; }},
      {"floor", [](Lane x) -> Number { return std::floor(x[0]); }},
      {"fma", [](Lane x) -> Number { return std::fma(x[0], x[1], x[2]); }},
      {"fract", [](Lane x) -> Number { return x[0] - std::floor(x[0]); }},
      {"frexp", frexp_part},
      {"insertBits", insert_bits},
      {"inverseSqrt", [](Lane x) -> Number { return 1 / std::sqrt(x[0]); }},
      {"ldexp", [](Lane x) -> Number { return std::ldexp(x[0], static_cast<int>(std::clamp(x[1], -4e3, 4e3))); }},
      {"length", [](Lane x) -> Number { return std::sqrt(x.dot(0, 0)); }},
      {"log", [](Lane x) -> Number { return std::log(x[0]); }},
      {"log2", [](Lane x) -> Number { return std::log2(x[0]); }},
      {"max", [](Lane x) -> Number { return std::max(x.number(0), x.number(1)); }},
      {"min", [](Lane x) -> Number { return std::min(x.number(0), x.number(1)); }},
      {"mix", [](Lane x) -> Number { return x[0] * (1 - x[2]) + x[1] * x[2]; }},
      {"modf", modf_part},
      {"normalize", [](Lane x) -> Number { return x[0] / std::sqrt(x.dot(0, 0)); }},
      {"pack2x16float", [](Lane x) { return pack(x, [&](double v) { return to_half(round_to(Scalar::f16, v, x.call.where)); }); }},
      {"pack2x16snorm", pack_normalized<32767, -1>},
      {"pack2x16unorm", pack_normalized<65535, 0>},
      {"pack4x8snorm", pack_normalized<127, -1>},
      {"pack4x8unorm", pack_normalized<255, 0>},
      {"pack4xI8", pack_integers<INT32_MIN, INT32_MAX>},
      {"pack4xI8Clamp", pack_integers<-128, 127>},
      {"pack4xU8", pack_integers<0, UINT32_MAX>},
      {"pack4xU8Clamp", pack_integers<0, 255>},
      {"pow", [](Lane x) -> Number { return std::pow(x[0], x[1]); }},
      {"quantizeToF16", [](Lane x) -> Number { return round_to(Scalar::f16, x[0], x.call.where); }},
      {"radians", [](Lane x) -> Number { return x[0] * (std::numbers::pi / 180); }},
      {"reflect", [](Lane x) -> Number { return x[0] - 2 * x.dot(0, 1) * x[1]; }},
      {"refract", refract},
      {"reverseBits", reverse_bits},
      {"round", [](Lane x) -> Number { return std::nearbyint(x[0]); }},
      {"saturate", [](Lane x) -> Number { return unit(x[0]); }},
      {"select", [](Lane x) -> Number { return x.number(x.integer(2)); }},
      {"sign", [](Lane x) { return convert_number(Integer{(x[0] > 0) - (x[0] < 0)}, Scalar::i32, x.scalar(), {}); }},
      {"sin", [](Lane x) -> Number { return std::sin(x[0]); }},
      {"sinh", [](Lane x) -> Number { return std::sinh(x[0]); }},
      {"smoothstep", smoothstep},
      {"sqrt", [](Lane x) -> Number { return std::sqrt(x[0]); }},
      {"step", [](Lane x) -> Number { return x[0] <= x[1] ? 1.0 : 0.0; }},
      {"tan", [](Lane x) -> Number { return std::tan(x[0]); }},
      {"tanh", [](Lane x) -> Number { return std::tanh(x[0]); }},
      {"transpose", transpose},
      {"trunc", [](Lane x) -> Number { return std::trunc(x[0]); }},
      {"unpack2x16float", [](Lane x) -> Number { return double{from_half(static_cast<std::uint16_t>(unpack(x, false)))}; }},
      {"unpack2x16snorm", unpack_normalized<32767, -1>},
      {"unpack2x16unorm", unpack_normalized<65535, 0>},
      {"unpack4x8snorm", unpack_normalized<127, -1>},
      {"unpack4x8unorm", unpack_normalized<255, 0>},
      {"unpack4xI8", [](Lane x) -> Number { return unpack(x, true); }},
      {"unpack4xU8", [](Lane x) -> Number { return unpack(x, false); }},
  };
  return table;
}
// clang-format on

}  // namespace

Numbers fold_builtin(const Expr& call) {
  const Rule rule = rules().at(call.builtin().name);
  const Type& result = call.type.structure ? call.type.structure->members[0].type : call.type;
  Numbers out(scalar_count(call.type));
  for (std::size_t lane = 0; lane < out.size(); ++lane) {
    Number& number = out[lane] = rule({call, lane});
    if (auto* real = std::get_if<double>(&number)) *real = round_to(result.scalar, *real, call.where);
    if (auto* integer = std::get_if<Integer>(&number)) *integer = wrap_to(result.scalar, *integer);
  }
  return out;
}

}  // namespace lacquer::ir
