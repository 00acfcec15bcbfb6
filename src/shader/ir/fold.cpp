#include "shader/ir/fold.h"

#include <algorithm>
#include <bit>

#include "base/failure.h"
#include "base/half.h"
#include "shader/ir/builtin.h"
#include "shader/ir/fold_builtin.h"
#include "shader/ir/number.h"
#include "shader/limits.h"

namespace lacquer::ir {
namespace {

using Kind = Type::Kind;
using Numbers = std::vector<Number>;

void append_zeros(const Type& type, Numbers& out) {
  if (const std::optional<Scalar> scalar = leaf_scalar(type)) {
    out.insert(out.end(), scalar_count(type), convert_number(false, Scalar::boolean, *scalar, {}));
  } else if (type.is(Kind::array)) {
    for (std::uint32_t i = 0; i < type.count; ++i) append_zeros(*type.element, out);
  } else {
    for (const Member& member : type.structure->members) append_zeros(member.type, out);
  }
}

Numbers construct(const Expr& expr) {
  const std::size_t count = scalar_count(expr.type);
  if (count > limits::constant_scalars)
    fail(Code::limit, expr.where, fmt::format("a constant may hold at most {} numbers", limits::constant_scalars));
  Numbers out;
  out.reserve(count);
  if (expr.args.empty()) append_zeros(expr.type, out);
  const std::optional<Scalar> to = leaf_scalar(expr.type);
  for (const ExprRef& arg : expr.args) {
    const std::optional<Scalar> from = leaf_scalar(arg->type);
    for (const Number& number : arg->constant().scalars)
      out.push_back(to ? convert_number(number, *from, *to, expr.where) : number);
  }
  out.resize(count, Number(out.front()));
  return out;
}

Numbers bitcast(const Expr& expr) {
  const Scalar from = expr.args[0]->type.scalar;
  std::vector<std::uint16_t> halves;
  for (const Number& number : expr.args[0]->constant().scalars) {
    if (from == Scalar::f16) {
      halves.push_back(to_half(number_as_double(number)));
      continue;
    }
    const auto bits = is_floating(from) ? std::bit_cast<std::uint32_t>(static_cast<float>(number_as_double(number)))
                                        : static_cast<std::uint32_t>(number_as_integer(number));
    halves.push_back(static_cast<std::uint16_t>(bits));
    halves.push_back(static_cast<std::uint16_t>(bits >> 16));
  }
  const Scalar to = expr.type.scalar;
  Numbers out;
  for (std::size_t i = 0; i < expr.type.rows; ++i) {
    if (to == Scalar::f16) {
      out.emplace_back(round_to(to, from_half(halves[i]), expr.where));
      continue;
    }
    const std::uint32_t bits = halves[2 * i] | std::uint32_t{halves[2 * i + 1]} << 16;
    out.push_back(is_floating(to) ? Number(round_to(to, std::bit_cast<float>(bits), expr.where)) : wrap_to(to, bits));
  }
  return out;
}

Numbers slice(const Expr& expr, std::size_t first) {
  const auto part = std::span(expr.args[0]->constant().scalars).subspan(first, scalar_count(expr.type));
  return {part.begin(), part.end()};
}

Numbers element(const Expr& expr) {
  const std::int64_t index = number_as_integer(constant_lane(*expr.args[1], 0));
  if (index < 0 || index >= indexed_count(expr.args[0]->type))
    fail(Code::bad_value, expr.where, fmt::format("index {} is outside {}", index, to_string(expr.args[0]->type)));
  return slice(expr, index * scalar_count(expr.type));
}

/// A vector is a row on the left and a column on the right.
Numbers matrix_product(const Expr& expr) {
  const Expr& a = *expr.args[0];
  const Expr& b = *expr.args[1];
  const std::size_t rows = a.type.is(Kind::vector) ? 1 : a.type.rows;
  const std::size_t inner = b.type.rows;
  Numbers out;
  for (std::size_t column = 0; column < b.type.columns; ++column) {
    for (std::size_t row = 0; row < rows; ++row) {
      double sum = 0;
      for (std::size_t k = 0; k < inner; ++k)
        sum +=
            number_as_double(constant_lane(a, k * rows + row)) * number_as_double(constant_lane(b, column * inner + k));
      out.emplace_back(round_to(expr.type.scalar, sum, expr.where));
    }
  }
  return out;
}

Number lane_of(const Expr& expr, std::size_t lane) {
  const Expr& first = *expr.args[0];
  if (expr.op == Op::swizzle) return constant_lane(first, expr.swizzle().lanes[lane]);
  const Scalar scalar = first.type.scalar;
  const Number& a = constant_lane(first, lane);
  switch (expr.op) {
    case Op::negate:
      if (is_floating(scalar)) return -number_as_double(a);
      return apply_operator(Op::subtract, scalar, std::int64_t{0}, a, expr.where);
    case Op::logical_not: return number_as_integer(a) == 0;
    case Op::complement: return wrap_to(scalar, ~number_as_integer(a));
    default: return apply_operator(expr.op, scalar, a, constant_lane(*expr.args[1], lane), expr.where);
  }
}

bool is_matrix_product(const Expr& expr) {
  if (expr.op != Op::multiply) return false;
  const auto [lower, higher] = std::minmax(expr.args[0]->type.kind, expr.args[1]->type.kind);
  return lower != Kind::scalar && higher == Kind::matrix;
}

Numbers evaluate(const Expr& expr) {
  switch (expr.op) {
    case Op::builtin: return fold_builtin(expr);
    case Op::construct: return construct(expr);
    case Op::bitcast: return bitcast(expr);
    case Op::member: return slice(expr, expr.args[0]->type.structure->members[expr.member()].first_scalar);
    case Op::index: return element(expr);
    default: break;
  }
  if (is_matrix_product(expr)) return matrix_product(expr);
  Numbers out(scalar_count(expr.type));
  for (std::size_t lane = 0; lane < out.size(); ++lane) out[lane] = lane_of(expr, lane);
  return out;
}

bool can_fold(const Expr& expr) {
  if (expr.op == Op::constant || expr.op == Op::variable || expr.op == Op::call) return false;
  if (expr.op == Op::address_of || expr.op == Op::dereference) return false;
  if (expr.op == Op::builtin && !expr.builtin().is_pure()) return false;
  if (expr.args.empty()) return scalar_count(expr.type) <= limits::constant_scalars;
  return std::ranges::all_of(expr.args, [](const ExprRef& arg) { return arg->op == Op::constant; });
}

}  // namespace

ExprRef fold(ExprRef expr) {
  if (!can_fold(*expr)) return expr;
  return std::make_shared<const Expr>(
      Expr{.op = Op::constant, .type = expr->type, .where = expr->where, .payload = Constant{evaluate(*expr)}});
}

}  // namespace lacquer::ir
