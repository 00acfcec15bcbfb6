#include "shader/wgsl/expression_writer.h"

#include <algorithm>
#include <cfloat>
#include <charconv>
#include <cmath>

#include "base/failure.h"
#include "base/text.h"
#include "shader/ir/number.h"
#include "shader/ir/signature.h"

namespace lacquer::wgsl {
namespace {

using ir::Expr;
using ir::Op;
using ir::Scalar;
using Kind = ir::Type::Kind;

/// The rules of WGSL's grammar, from the one that binds tightest.
enum class Level { primary, unary, product, sum, shift, comparison, other };

bool is_literal(const Expr& expr) {
  return expr.op == Op::constant && expr.type.is(Kind::scalar) && expr.constant().name.empty();
}
bool is_negative(const ir::Number& number) { return std::signbit(ir::number_as_double(number)); }

Level level_of(const Expr& expr) {
  const Op op = expr.op;
  if (op < Op::address_of)
    return is_literal(expr) && is_negative(expr.constant().scalars[0]) ? Level::unary : Level::primary;
  if (op < Op::add) return Level::unary;
  if (op <= Op::subtract) return Level::sum;
  if (op <= Op::remainder) return Level::product;
  if (op == Op::shift_left || op == Op::shift_right) return Level::shift;
  return op >= Op::equal ? Level::comparison : Level::other;
}

/// The loosest operand that an operator takes on its right.
Level right_level_of(const Expr& binary) {
  switch (level_of(binary)) {
    case Level::sum: return Level::product;
    // `a < b >> c` would open and close a template list.
    case Level::comparison: return binary.op == Op::less ? Level::sum : Level::shift;
    default: return binary.op == Op::logical_and || binary.op == Op::logical_or ? Level::comparison : Level::unary;
  }
}

/// Plain literals take their type from a neighbour that is not one. With no such neighbour they would stay abstract.
bool has_only_constants(const Expr& expr) {
  return std::ranges::all_of(expr.args, [](const ir::ExprRef& arg) { return arg->op == Op::constant; });
}

bool is_same(const ir::Number& a, const ir::Number& b) { return a == b && is_negative(a) == is_negative(b); }
bool is_zero(const ir::Number& number) { return ir::number_as_double(number) == 0 && !is_negative(number); }

template <class Float>
std::string shortest(Float value) {
  const bool is_moderate = value == 0 || (std::abs(value) >= 1e-5 && std::abs(value) < 1e9);
  std::array<char, 48> buffer{};
  const auto format = is_moderate ? std::chars_format::fixed : std::chars_format::scientific;
  std::string text(buffer.begin(), std::to_chars(buffer.begin(), buffer.end(), value, format).ptr);
  return is_moderate && !text.contains('.') ? text + ".0" : text;
}

/// A literal is read as a double and then rounded again, so the shortest form of a float is not always enough.
std::string float_literal(double value, double largest) {
  const auto single = static_cast<float>(std::isnan(value) ? 0 : std::clamp(value, -largest, largest));
  std::string text = shortest(single);
  const double read_back = *parse_number(text);
  return std::abs(read_back) <= largest && static_cast<float>(read_back) == single ? text : shortest<double>(single);
}

}  // namespace

bool is_written_by_name(const Expr& expr) {
  // naga cannot evaluate the `frexp` or `modf` that the declaration would need.
  return expr.op == Op::constant && !expr.constant().name.empty() && can_spell(expr.type);
}

bool can_spell(const ir::Type& type) {
  return type.element ? can_spell(*type.element) : !type.structure || !type.structure->is_predeclared();
}

std::string_view ExpressionWriter::name_of(const void* declaration, const std::string& own) const {
  const auto found = names.find(declaration);
  return found == names.end() ? own : found->second;
}

void ExpressionWriter::write(const ir::Type& type) {
  switch (type.kind) {
    case Kind::structure: return write(name_of(type.structure.get(), type.structure->name));
    case Kind::array:
      write("array<");
      write(*type.element);
      if (type.count > 0) write(", " + std::to_string(type.count));
      if (type.override_count) {
        write(", ");
        operand(*type.override_count, level_of(*type.override_count) > Level::sum, false);
      }
      return write(">");
    case Kind::pointer:
      write(fmt::format("ptr<{}, ", to_string(type.space)));
      write(*type.element);
      return write(type.space == ir::AddressSpace::storage ? fmt::format(", {}>", to_string(type.access)) : ">");
    default: break;
  }
  if (type.scalar == Scalar::f16) extensions.insert("f16");
  if ((!type.is(Kind::vector) && !type.is(Kind::matrix)) || type.scalar == Scalar::boolean)
    return write(to_string(type));
  write(type.is(Kind::vector) ? "vec" : fmt::format("mat{}x", type.columns));
  text += static_cast<char>('0' + type.rows);
  text += type.scalar == Scalar::f16 ? 'h' : to_string(type.scalar)[0];
}

void ExpressionWriter::constructor(const ir::Type& type) {
  if (can_spell(type)) return write(type);
  write("array");
}

void ExpressionWriter::comma() {
  constexpr std::size_t wrap_column = 100;
  const bool is_long =
      text.size() > wrap_column && !std::string_view(text).substr(text.size() - wrap_column).contains('\n');
  write(is_long ? ",\n" : ", ");
  if (is_long) text.append(4 * static_cast<std::size_t>(indent + 1), ' ');
}

void ExpressionWriter::number(Scalar scalar, const ir::Number& number, bool needs_suffix) {
  if (scalar == Scalar::f16) {
    extensions.insert("f16");
    return write(float_literal(ir::number_as_double(number), 65504) + 'h');
  }
  if (ir::is_floating(scalar))
    return write(float_literal(ir::number_as_double(number), FLT_MAX) + (needs_suffix ? "f" : ""));
  const std::int64_t integer = ir::number_as_integer(number);
  if (scalar == Scalar::boolean) return write(integer ? "true" : "false");
  // The minus is an operator, and 2147483648i is too large.
  if (integer == INT32_MIN) return write("i32(-2147483648)");
  write(std::to_string(integer) + (scalar == Scalar::u32 ? "u" : needs_suffix ? "i" : ""));
}

/// The call that gives this result, since its type has no constructor.
void ExpressionWriter::predeclared_value(const ir::Struct& structure, std::span<const ir::Number>& scalars) {
  const ir::Type& type = structure.members[0].type;
  const bool is_frexp = structure.members[1].name == "exp";
  if (!ir::is_floating(type.scalar))
    fail(Code::unsupported, {}, "WGSL has no way to write the result of atomicCompareExchangeWeak as a constant");
  std::vector<ir::Number> whole;
  for (std::size_t lane = 0; lane < type.rows; ++lane) {
    const double fraction = ir::number_as_double(scalars[lane]);
    const double rest = ir::number_as_double(scalars[type.rows + lane]);
    whole.emplace_back(is_frexp ? std::ldexp(fraction, static_cast<int>(rest)) : fraction + rest);
  }
  scalars = scalars.subspan(2 * whole.size());
  write(is_frexp ? "frexp(" : "modf(");
  operand({.type = type, .payload = ir::Constant{whole}}, false, true);
  write(")");
}

void ExpressionWriter::value(const ir::Type& type, std::span<const ir::Number>& scalars) {
  if (type.is(Kind::scalar)) {
    number(type.scalar, scalars.front(), false);
    scalars = scalars.subspan(1);
    return;
  }
  if (type.structure && type.structure->is_predeclared()) return predeclared_value(*type.structure, scalars);
  const std::span<const ir::Number> own = scalars.first(ir::scalar_count(type));
  constructor(type);
  write("(");
  if (type.is(Kind::vector) &&
      std::ranges::all_of(own, [&](const ir::Number& each) { return is_same(each, own[0]); })) {
    number(type.scalar, own[0], false);
    scalars = scalars.subspan(own.size());
  } else if (can_spell(type) && std::ranges::all_of(own, is_zero)) {
    scalars = scalars.subspan(own.size());
  } else {
    const ir::Type element = type.structure ? ir::Type{} : ir::indexed_type(type);
    const std::size_t count = type.structure ? type.structure->members.size() : ir::indexed_count(type);
    for (std::size_t i = 0; i < count; ++i) {
      if (i > 0) type.element || type.structure ? comma() : write(", ");
      value(type.structure ? type.structure->members[i].type : element, scalars);
    }
  }
  write(")");
}

void ExpressionWriter::zero(const ir::Type& type) {
  if (can_spell(type) && !type.is(Kind::scalar) && !type.is(Kind::vector)) {
    write(type);
    return write("()");
  }
  const std::vector<ir::Number> zeros(ir::scalar_count(type), 0.0);
  std::span<const ir::Number> scalars = zeros;
  value(type, scalars);
}

void ExpressionWriter::operand(const Expr& expr, bool needs_parentheses, bool needs_suffix) {
  if (needs_parentheses) write("(");
  if (is_literal(expr)) {
    number(expr.type.scalar, expr.constant().scalars[0], needs_suffix);
  } else {
    expression(expr);
  }
  if (needs_parentheses) write(")");
}

void ExpressionWriter::arguments(const Expr& call) {
  const bool needs_suffix = call.op != Op::call && has_only_constants(call);
  // `f(a < b, c > d)` would open and close a template list.
  bool may_be_open = false;
  write("(");
  for (const ir::ExprRef& arg : call.args) {
    if (&arg != call.args.data()) comma();
    operand(*arg, may_be_open && arg->op >= Op::shift_right, needs_suffix);
    may_be_open |= arg->op == Op::less || arg->op == Op::logical_and || arg->op == Op::logical_or;
  }
  write(")");
}

void ExpressionWriter::builtin(const Expr& call) {
  const ir::Builtin& function = call.builtin();
  if (function.takes_derivatives()) relaxed_rules.insert("derivative_uniformity");
  if (function.family == ir::Builtin::Family::subgroup) {
    extensions.insert("subgroups");
    relaxed_rules.insert("subgroup_uniformity");
  }
  builtins.insert(function.name);
  write(function.name);
  arguments(call);
}

void ExpressionWriter::postfix(const Expr& expr) {
  const Expr& base = *expr.args[0];
  operand(base, level_of(base) > Level::primary, false);
  write(expr.op == Op::index ? "[" : ".");
  if (expr.op == Op::index) {
    write(expr.args[1]);
    write("]");
  } else if (expr.op == Op::member) {
    const ir::Member& member = base.type.structure->members[expr.member()];
    write(name_of(&member, member.name));
  } else {
    for (std::size_t i = 0; i < expr.type.rows; ++i) text += "xyzw"[expr.swizzle().lanes[i]];
  }
}

void ExpressionWriter::binary(const Expr& expr) {
  const Expr& left = *expr.args[0];
  const Expr& right = *expr.args[1];
  const Level level = level_of(expr);
  const Level loosest = right_level_of(expr);
  const bool chains = level == Level::other ? left.op == expr.op : level <= Level::sum && level_of(left) == level;
  const bool needs_suffix = has_only_constants(expr);
  operand(left, level_of(left) > (level == Level::comparison ? Level::shift : loosest) && !chains,
          needs_suffix || level == Level::shift);
  write(" ");
  write(ir::symbol_of(expr.op));
  write(" ");
  operand(right, level_of(right) > loosest, needs_suffix);
}

void ExpressionWriter::expression(const Expr& expr) {
  switch (expr.op) {
    case Op::constant: {
      if (is_written_by_name(expr)) return write(names.at(&expr));
      std::span<const ir::Number> scalars = expr.constant().scalars;
      return value(expr.type, scalars);
    }
    case Op::variable: return write(name_of(expr.variable().get(), expr.variable()->name));
    case Op::call: write(names.at(expr.callee().get())); return arguments(expr);
    case Op::builtin: return builtin(expr);
    case Op::construct:
      if (expr.args.empty()) return zero(expr.type);
      constructor(expr.type);
      return arguments(expr);
    case Op::bitcast:
      write("bitcast<");
      write(expr.type);
      write(">");
      return arguments(expr);
    case Op::member:
    case Op::swizzle:
    case Op::index: return postfix(expr);
    default: break;
  }
  if (expr.op >= Op::add) return binary(expr);
  const Expr& inner = *expr.args[0];
  write(ir::symbol_of(expr.op));
  // `--x` is another token.
  operand(inner,
          level_of(inner) > Level::unary ||
              (expr.op == Op::negate && level_of(inner) == Level::unary && inner.op != Op::dereference),
          true);
}

}  // namespace lacquer::wgsl
