#include "materials/circuit.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <ranges>
#include <unordered_set>

#include "base/failure.h"
#include "materials/graph_file.h"
#include "materials/parts.h"
#include "shader/ir/build.h"
#include "shader/ir/fold.h"
#include "shader/ir/interpret.h"
#include "shader/ir/number.h"
#include "shader/ir/walk.h"

namespace lacquer {
namespace {

using ir::ExprRef;
using ir::Op;
using ir::Scalar;

bool is_constant(const ExprRef& value) { return value->op == Op::constant; }

ExprRef literal(const ir::Type& type, std::vector<ir::Number> scalars) {
  return ir::make_expr({.op = Op::constant, .type = type, .payload = ir::Constant{std::move(scalars)}});
}

ExprRef lanes_of(const ExprRef& vector, ir::Swizzle lanes, int count) {
  return ir::make_expr(
      {.op = Op::swizzle, .type = ir::vector_type(vector->type.scalar, count), .args = {vector}, .payload = lanes});
}

/// Equal for expressions that are equal, given that their arguments are interned.
std::string key_of(const ir::Expr& expr) {
  std::string key;
  const auto add = [&](const auto& part) { key.append(reinterpret_cast<const char*>(&part), sizeof part); };
  const auto add_address = [&](const auto& pointer) { add(reinterpret_cast<std::uintptr_t>(pointer.get())); };
  add(std::array{std::to_underlying(expr.op), std::to_underlying(expr.type.scalar), expr.type.rows});
  add_address(expr.type.structure);
  std::ranges::for_each(expr.args, add_address);
  if (expr.op == Op::call) add_address(expr.callee());
  if (expr.op == Op::member) add(expr.member());
  if (expr.op == Op::swizzle) add(expr.swizzle());
  if (expr.op == Op::constant)
    for (const ir::Number& number : expr.constant().scalars) add(ir::number_as_double(number));
  return key;
}

}  // namespace

double finite_float(double number) {
  return std::isnan(number) ? 0 : static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX));
}

bool is_all(const ExprRef& value, double number) {
  return is_constant(value) && std::ranges::all_of(value->constant().scalars, [&](const ir::Number& each) {
           return ir::number_as_double(each) == number;
         });
}

ExprRef Circuit::evaluate(const ExprRef& expr) {
  if (!std::ranges::all_of(expr->args, is_constant)) return nullptr;
  if (expr->op != Op::call) return ir::fold(expr);
  const auto [verdict, is_new] = interpretable_.try_emplace(expr->callee());
  if (is_new) verdict->second = capture([&] { ir::check_interpretable(expr->callee(), nullptr); }).has_value();
  if (!verdict->second) return nullptr;
  // What would be NaN or infinite stays a call, which WGSL does not evaluate until it runs.
  return capture([&] { return ir::interpret(expr->callee(), expr->args, nullptr, {}); }).value_or(nullptr);
}

ExprRef Circuit::intern(const ExprRef& made, std::string_view name) {
  ExprRef& known = known_[key_of(*made)];
  if (known) return known;
  if (is_constant(made)) return known = made;
  if (const ExprRef value = evaluate(made)) return known = intern(literal(value->type, value->constant().scalars));
  return known = name.empty() ? made : ir::let(lets_, std::string(name), made);
}

ExprRef Circuit::constant(std::span<const double> numbers) {
  std::vector<ir::Number> scalars;
  for (const double number : numbers) scalars.emplace_back(finite_float(number));
  return intern(literal(floats(static_cast<int>(numbers.size())), std::move(scalars)));
}

ExprRef Circuit::constant(const PinValue& value) {
  const int width = width_of(value.type);
  return width == 0 ? number(0) : constant(std::span(value.numbers).first(width));
}

ExprRef Circuit::call(const ir::FunctionRef& function, std::vector<ExprRef> args) {
  for (std::size_t i = 0; i < args.size(); ++i) args[i] = cast(args[i], function->parameters[i]->type);
  return intern(ir::call(function, std::move(args)), function->name);
}

ExprRef Circuit::member(const ExprRef& structure, std::uint32_t index) { return intern(ir::member(structure, index)); }

ExprRef Circuit::lane(const ExprRef& value, int index) {
  if (value->type.rows == 1) return value;
  if (value->op == Op::construct) return value->args[index];
  if (value->op == Op::swizzle) return lane(value->args[0], value->swizzle().lanes[index]);
  return intern(lanes_of(value, {{static_cast<std::uint8_t>(index)}}, 1));
}

ExprRef Circuit::swizzle(const ExprRef& value, std::string_view letters) {
  std::vector<ExprRef> lanes;
  for (const char letter : letters)
    lanes.push_back(lane(value, static_cast<int>(std::string_view("xyzwrgba").find(letter) % 4)));
  return vector(std::move(lanes));
}

ExprRef Circuit::vector(std::vector<ExprRef> lanes) {
  if (lanes.size() == 1) return lanes[0];
  const ir::Type type = ir::vector_type(lanes[0]->type.scalar, static_cast<int>(lanes.size()));
  const auto whole_of = [](const ExprRef& each) { return each->op == Op::swizzle ? each->args[0] : nullptr; };
  const ExprRef whole = whole_of(lanes[0]);
  if (!whole || std::cmp_not_equal(std::ranges::count(lanes, whole, whole_of), lanes.size()))
    return intern(ir::construct(type, std::move(lanes)));

  ir::Swizzle picked;
  bool is_whole = type == whole->type;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    picked.lanes[i] = lanes[i]->swizzle().lanes[0];
    is_whole &= picked.lanes[i] == i;
  }
  return is_whole ? whole : intern(lanes_of(whole, picked, type.rows));
}

ExprRef Circuit::multiply(const ExprRef& a, const ExprRef& b) {
  if (is_all(a, 1) || is_all(b, 1)) return is_all(a, 1) ? b : a;
  return intern(ir::operate(Op::multiply, a->type, {a, b}), "product");
}

ExprRef Circuit::cast(const ExprRef& value, const ir::Type& type) {
  if (value->type == type) return value;
  const auto convert = [&](const ExprRef& from, Scalar to) {
    if (from->type.scalar == to) return from;
    return intern(ir::construct(ir::vector_type(to, from->type.rows), {from}), "converted");
  };
  const ExprRef numbers = convert(value, Scalar::f32);
  std::vector<ExprRef> lanes;
  for (int i = 0; i < type.rows; ++i) {
    const bool has_lane = i < numbers->type.rows || (numbers->type.rows == 1 && i < 3);
    ExprRef each = has_lane ? lane(numbers, i) : number(i == 3 ? 1 : 0);
    if (!ir::is_floating(type.scalar))
      each = call(graph_part(type.scalar == Scalar::boolean ? "as_bool" : "as_int"), {each});
    lanes.push_back(convert(each, type.scalar));
  }
  return vector(std::move(lanes));
}

ir::Block Circuit::code_for(const ir::Block& results, const ir::Block& inputs) const {
  std::unordered_set<const ir::Variable*> needed;
  const std::function<void(const ir::Expr&)> note = [&](const ir::Expr& expr) {
    if (expr.op == Op::variable) needed.insert(expr.variable().get());
  };
  ir::for_each_expr(results, note);
  ir::Block code;
  for (const ir::Block* block : {&lets_, &inputs}) {
    for (const ir::Stmt& stmt : std::views::reverse(*block)) {
      const ir::Declare& let = *stmt.as<ir::Declare>();
      if (!needed.contains(let.variable.get())) continue;
      ir::for_each_expr(let.value, note);
      code.push_back(stmt);
    }
  }
  std::ranges::reverse(code);
  code.append_range(results);
  return code;
}

}  // namespace lacquer
