#include "shader/ir/checked.h"

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "shader/ir/fold.h"
#include "shader/ir/fold_builtin.h"
#include "shader/ir/number.h"
#include "shader/ir/signature.h"
#include "shader/limits.h"

namespace lacquer::ir::checked {
namespace {

using Kind = Type::Kind;
using Args = std::vector<ExprRef>;

bool is_constant(const ExprRef& expr) { return expr->op == Op::constant; }

ExprRef finish(Op op, Type type, const Location& where, Args args, decltype(Expr::payload) payload = {}) {
  return fold(std::make_shared<const Expr>(op, std::move(type), where, std::move(args), std::move(payload)));
}

std::vector<Type> types_of(const Args& args) {
  std::vector<Type> types;
  types.reserve(args.size());
  for (const ExprRef& arg : args) types.push_back(arg->type);
  return types;
}

std::string list_types(const Args& args, std::string_view separator = ", ") {
  std::vector<std::string> names;
  for (const ExprRef& arg : args) names.push_back(to_string(arg->type));
  return join(names, separator);
}

void convert_all(Args& args, const std::vector<Type>& types) {
  for (std::size_t i = 0; i < args.size(); ++i) args[i] = convert(std::move(args[i]), types[i]);
}

void expect_count(const Args& args, std::size_t count, std::string_view name, const Location& where) {
  if (args.size() == count) return;
  fail(Code::type, where,
       fmt::format("'{}' takes {} argument{}, not {}", name, count, count == 1 ? "" : "s", args.size()));
}

/// Fails if `is_bad` holds for any component of two arguments, if both are constant.
template <class Predicate>
void refuse_lanes(const ExprRef& a, const ExprRef& b, const Predicate& is_bad, std::string_view message) {
  if (!is_constant(a) || !is_constant(b)) return;
  for (std::size_t lane = 0; lane < b->type.rows; ++lane) {
    if (is_bad(number_as_double(constant_lane(*a, lane)), number_as_double(constant_lane(*b, lane))))
      fail(Code::bad_value, b->where, std::string(message));
  }
}

void refuse_outside(const ExprRef& arg, double lowest, double highest, std::string_view what) {
  const auto is_outside = [&](double value, double) { return value < lowest || value > highest; };
  if (is_constant(arg))
    refuse_lanes(arg, arg, is_outside, fmt::format("{} must be from {} to {}", what, lowest, highest));
}

void expect_constant_in(const ExprRef& arg, double lowest, double highest, std::string_view what) {
  if (!is_constant(arg)) fail(Code::type, arg->where, fmt::format("{} must be a constant", what));
  refuse_outside(arg, lowest, highest, what);
}

/// The rules on arguments' values, which hold even when other arguments are not constant.
void check_values(const Builtin& builtin, const Args& args) {
  const std::string_view name = builtin.name;
  if (name == "clamp") {
    refuse_lanes(args[1], args[2], std::greater(), "the upper bound of 'clamp' is below the lower");
  } else if (name == "smoothstep") {
    refuse_lanes(args[0], args[1], std::equal_to(), "the two edges of 'smoothstep' are equal");
  } else if (name == "extractBits" || name == "insertBits") {
    const auto is_too_long = [](double offset, double count) { return offset + count > 32; };
    refuse_lanes(args[args.size() - 2], args.back(), is_too_long, "the offset and count reach past 32 bits");
  } else if (name == "ldexp") {
    const Scalar scalar = args[0]->type.scalar;
    const double highest = scalar == Scalar::f16 ? 16 : scalar == Scalar::f32 ? 128 : 1024;
    refuse_lanes(args[1], args[1], [&](double value, double) { return value > highest; }, "the exponent is too large");
  } else if (name == "subgroupBroadcast" || name == "quadBroadcast") {
    expect_constant_in(args[1], 0, name == "quadBroadcast" ? 3 : 127, "the invocation");
  } else if (name.starts_with("subgroupShuffle")) {
    refuse_outside(args[1], 0, 127, "the invocation");
  } else if (builtin.family == Builtin::Family::texture_read && name != "textureLoad") {
    if (!args[0]->type.is_handle()) expect_constant_in(args[0], 0, 3, "the component");
    const Type& last = args.back()->type;
    if (last.is(Kind::vector) && last.scalar == Scalar::i32) expect_constant_in(args.back(), -8, 7, "the offset");
  }
}

[[noreturn]] void cannot_construct(const Type& type, const Args& args, const Location& where, std::string hint = {}) {
  fail(Code::type, where, fmt::format("cannot make {} from ({})", to_string(type), list_types(args)), std::move(hint));
}

/// Whether the one argument has the shape of `type`, so that this is a conversion.
bool is_conversion(const Type& type, const Args& args) {
  const Type& from = args[0]->type;
  return args.size() == 1 && from.kind == type.kind && from.rows == type.rows && from.columns == type.columns;
}

void convert_components(const Type& type, Args& args, const Location& where) {
  std::size_t count = 0;
  for (const ExprRef& arg : args) {
    const Type& part = arg->type;
    const bool fits = type.is(Kind::matrix)
                          ? part.rows == args[0]->type.rows && (part.rows == 1 || part.rows == type.rows)
                          : type.is(Kind::vector);
    if (!fits || !(part.is(Kind::scalar) || part.is(Kind::vector))) cannot_construct(type, args, where);
    if (!converts_to(part.scalar, type.scalar))
      cannot_construct(type, args, where, fmt::format("each part must be made of {}", to_string(type.scalar)));
    count += part.rows;
  }
  if (count != scalar_count(type))
    cannot_construct(type, args, where, fmt::format("that is {} components, and it has {}", count, scalar_count(type)));
  for (ExprRef& arg : args) arg = convert(arg, vector_type(type.scalar, arg->type.rows));
}

ExprRef swizzle(ExprRef base, std::string_view name, const Location& where, const Location& name_where) {
  const std::string_view letters = std::string_view("rgba").contains(name[0]) ? "rgba" : "xyzw";
  Swizzle lanes;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const std::size_t lane = letters.find(name[i]);
    if (i >= 4 || lane >= base->type.rows) {
      fail(Code::unknown_name, name_where, fmt::format("{} has no '{}'", to_string(base->type), name),
           fmt::format("a swizzle is up to four of '{:.{}}' or of '{:.{}}'", "xyzw", base->type.rows, "rgba",
                       base->type.rows));
    }
    lanes.lanes[i] = static_cast<std::uint8_t>(lane);
  }
  Type type = vector_type(base->type.scalar, static_cast<int>(name.size()));
  return finish(Op::swizzle, std::move(type), where, {std::move(base)}, lanes);
}

}  // namespace

ExprRef literal(Scalar scalar, Number value, const Location& where) {
  return finish(Op::constant, scalar_type(scalar), where, {}, Constant{{value}});
}

ExprRef convert(ExprRef value, const Type& type) {
  if (value->type == type) return value;
  if (!converts_to(value->type, type)) {
    const bool can_cast = leaf_scalar(value->type) && !type.is(Kind::array) && is_conversion(type, {value});
    fail(Code::type, value->where, fmt::format("expected {}, but this is {}", to_string(type), to_string(value->type)),
         can_cast ? fmt::format("convert it with {}(...)", to_string(type)) : "");
  }
  const Scalar from = *leaf_scalar(value->type);
  const Scalar to = *leaf_scalar(type);
  Constant converted = value->constant();
  for (Number& number : converted.scalars) number = convert_number(number, from, to, value->where);
  return finish(Op::constant, type, value->where, {}, std::move(converted));
}

ExprRef concretize(ExprRef value) {
  const std::optional<Scalar> scalar = leaf_scalar(value->type);
  if (!scalar || !is_abstract(*scalar)) return value;
  return convert(value, with_leaf_scalar(value->type, is_floating(*scalar) ? Scalar::f32 : Scalar::i32));
}

ExprRef operation(Op op, Args args, const Location& where) {
  std::optional<Signature> signature = find_signature(op, types_of(args), std::ranges::all_of(args, is_constant));
  if (!signature) {
    const std::optional<Scalar> a = leaf_scalar(args.front()->type);
    const std::optional<Scalar> b = leaf_scalar(args.back()->type);
    const bool mixed = a && b && !converts_to(*a, *b) && !converts_to(*b, *a);
    fail(Code::type, where, fmt::format("'{}' does not take {}", symbol_of(op), list_types(args, " and ")),
         mixed ? "numbers do not change type by themselves: convert one, as in f32(x) or u32(x)" : "");
  }
  convert_all(args, signature->parameters);
  const Scalar scalar = signature->result.scalar;
  if ((op == Op::divide || op == Op::remainder) && is_integral(scalar))
    refuse_lanes(args[1], args[1], [](double value, double) { return value == 0; }, "division by zero");
  if ((op == Op::shift_left || op == Op::shift_right) && !is_abstract(scalar))
    refuse_outside(args[1], 0, 31, "a shift");
  return finish(op, std::move(signature->result), where, std::move(args));
}

ExprRef call_builtin(const Builtin& builtin, Args args, const Location& where) {
  const std::vector<Type> types = types_of(args);
  std::optional<Signature> signature = find_signature(builtin, types, std::ranges::all_of(args, is_constant));
  if (!signature) {
    fail(Code::type, where, fmt::format("'{}' does not take ({})", builtin.name, list_types(args)),
         describe_overloads(builtin, types));
  }
  convert_all(args, signature->parameters);
  check_values(builtin, args);
  return finish(Op::builtin, std::move(signature->result), where, std::move(args), &builtin);
}

ExprRef call(const FunctionRef& function, Args args, const Location& where) {
  if (function->stage != Stage::none)
    fail(Code::type, where, fmt::format("'{}' is an entry point, so it cannot be called", function->name));
  expect_count(args, function->parameters.size(), function->name, where);
  for (std::size_t i = 0; i < args.size(); ++i) args[i] = convert(args[i], function->parameters[i]->type);
  return finish(Op::call, function->result, where, std::move(args), function);
}

ExprRef construct(const Type& type, Args args, const Location& where) {
  if (!traits_of(type).constructible) fail(Code::type, where, fmt::format("{} has no constructor", to_string(type)));
  if (args.empty()) return finish(Op::construct, type, where, {});
  if (type.is(Kind::structure)) {
    const std::vector<Member>& members = type.structure->members;
    expect_count(args, members.size(), type.structure->name, where);
    for (std::size_t i = 0; i < args.size(); ++i) args[i] = convert(args[i], members[i].type);
  } else if (type.is(Kind::array)) {
    expect_count(args, type.count, to_string(type), where);
    for (ExprRef& arg : args) arg = convert(arg, *type.element);
  } else if (type.is(Kind::vector) && args.size() == 1 && args[0]->type.is(Kind::scalar)) {
    // As in naga and GLSL, though not in the standard, one scalar of any type can fill a vector.
    if (args[0]->type.scalar != type.scalar) args[0] = construct(scalar_type(type.scalar), args, where);
  } else if (!is_conversion(type, args)) {
    convert_components(type, args, where);
  }
  return finish(Op::construct, type, where, std::move(args));
}

ExprRef construct_inferred(Type shape, Args args, const Location& where) {
  if (args.empty() && !shape.is(Kind::vector))
    fail(Code::type, where, "with no arguments, the type must be written out");
  Scalar common = shape.is(Kind::matrix) ? Scalar::abstract_float : Scalar::abstract_int;
  for (const ExprRef& arg : args) {
    const Scalar scalar = leaf_scalar(arg->type).value_or(common);
    if (converts_to(common, scalar) || (scalar == Scalar::boolean && shape.kind != Kind::matrix)) common = scalar;
  }
  if (shape.is(Kind::array)) {
    const Type& first = args[0]->type;
    shape = array_of(leaf_scalar(first) ? with_leaf_scalar(first, common) : first, args.size(), where);
  } else {
    shape.scalar = common;
  }
  return construct(shape, std::move(args), where);
}

ExprRef bitcast(const Type& type, ExprRef value, const Location& where) {
  // An abstract integer may be too large for the i32 that it would become.
  value = type.scalar == Scalar::u32 && converts_to(value->type, type) ? convert(value, type) : concretize(value);
  const auto has_bits = [](const Type& each) {
    return (each.is(Kind::scalar) || each.is(Kind::vector)) && each.scalar != Scalar::boolean;
  };
  if (!has_bits(type) || !has_bits(value->type) || size_of(type) != size_of(value->type))
    fail(Code::type, where, fmt::format("cannot bitcast {} to {}", to_string(value->type), to_string(type)));
  return finish(Op::bitcast, type, where, {std::move(value)});
}

ExprRef member(ExprRef base, std::string_view name, const Location& where, const Location& name_where) {
  if (base->type.is(Kind::pointer)) base = dereference(base, base->where);
  if (base->type.is(Kind::vector)) return swizzle(std::move(base), name, where, name_where);
  std::vector<std::string> names;
  if (base->type.is(Kind::structure)) {
    const std::vector<Member>& members = base->type.structure->members;
    const auto found = std::ranges::find(members, name, &Member::name);
    if (found != members.end())
      return finish(Op::member, found->type, where, {base}, static_cast<std::uint32_t>(found - members.begin()));
    for (const Member& each : members) names.push_back(each.name);
  }
  fail(Code::unknown_name, name_where, fmt::format("{} has no member '{}'", to_string(base->type), name),
       suggest(name, names));
}

ExprRef index(ExprRef base, ExprRef position, const Location& where) {
  if (base->type.is(Kind::pointer)) base = dereference(base, base->where);
  if (!base->type.is(Kind::array) && !base->type.is(Kind::vector) && !base->type.is(Kind::matrix))
    fail(Code::type, where, fmt::format("{} cannot be indexed", to_string(base->type)));
  if (!position->type.is(Kind::scalar) || !is_integral(position->type.scalar))
    fail(Code::type, position->where, fmt::format("an index must be an integer, not {}", to_string(position->type)));
  const std::uint32_t count = indexed_count(base->type);
  refuse_outside(position, 0, count > 0 ? count - 1 : INT32_MAX, "this index");
  if (!is_constant(position)) base = concretize(std::move(base));
  Type type = indexed_type(base->type);
  return finish(Op::index, std::move(type), where, {std::move(base), concretize(std::move(position))});
}

std::optional<Memory> memory_of(const Expr& expr) {
  switch (expr.op) {
    case Op::variable: {
      const Variable& variable = *expr.variable();
      if (variable.kind != Variable::Kind::var && variable.kind != Variable::Kind::global) return std::nullopt;
      return Memory{variable.space, variable.access};
    }
    case Op::dereference: return Memory{expr.args[0]->type.space, expr.args[0]->type.access};
    case Op::swizzle: return expr.type.is(Kind::scalar) ? memory_of(*expr.args[0]) : std::nullopt;
    case Op::member:
    case Op::index: return memory_of(*expr.args[0]);
    default: return std::nullopt;
  }
}

ExprRef address_of(ExprRef place, const Location& where) {
  const std::optional<Memory> memory = memory_of(*place);
  if (!memory || place->type.is_handle()) fail(Code::type, where, "only a 'var', or part of one, has an address");
  if (place->op != Op::dereference && !place->args.empty() && place->args[0]->type.is(Kind::vector))
    fail(Code::type, where, "a component of a vector has no address");
  Type type = pointer_type(place->type, memory->space, memory->access);
  return finish(Op::address_of, std::move(type), where, {std::move(place)});
}

ExprRef dereference(ExprRef pointer, const Location& where) {
  if (!pointer->type.is(Kind::pointer))
    fail(Code::type, where, fmt::format("'*' takes a pointer, not {}", to_string(pointer->type)));
  Type type = *pointer->type.element;
  return finish(Op::dereference, std::move(type), where, {std::move(pointer)});
}

Type array_of(const Type& element, std::uint64_t count, const Location& where) {
  if (scalar_count(element) == 0 || traits_of(element).runtime_sized)
    fail(Code::type, where, fmt::format("an array cannot hold {}", to_string(element)));
  Type type = array_type(element, static_cast<std::uint32_t>(count));
  if (count > limits::type_bytes / stride_of(type))
    fail(Code::limit, where, fmt::format("this array takes over {} bytes", limits::type_bytes));
  limit_depth(type, where);
  return type;
}

void limit_value(const Type& type, const Location& where) {
  if (scalar_count(type) <= limits::value_scalars) return;
  fail(Code::limit, where, fmt::format("{} holds over {} numbers", to_string(type), limits::value_scalars),
       "only a storage buffer may be larger");
}

void limit_depth(const Type& type, const Location& where) {
  if (traits_of(type).depth > limits::type_depth)
    fail(Code::limit, where, fmt::format("types nest more than {} deep", limits::type_depth));
}

}  // namespace lacquer::ir::checked
