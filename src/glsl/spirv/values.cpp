#include "glsl/spirv/values.h"

#include <algorithm>

#include "glsl/spirv/simplify.h"
#include "shader/ir/build.h"
#include "shader/ir/walk.h"

namespace lacquer::spirv {
namespace {

using ir::ExprRef;
using ir::Op;

/// Well inside WGSL's limit on brackets.
constexpr int deepest_expression = 32;
/// With more waiting than this, looking through them at each store would take quadratic time.
constexpr std::size_t most_waiting = 64;

bool is_deeper(const ir::Expr& expr, int depth) {
  return depth == 0 || std::ranges::any_of(expr.args, [&](const ExprRef& arg) { return is_deeper(*arg, depth - 1); });
}

/// A constant, a variable or a part of one.
bool is_free(const ir::Expr& expr) {
  const bool selects =
      expr.op == Op::member || expr.op == Op::swizzle || expr.op == Op::index || expr.op == Op::dereference;
  if (selects) return std::ranges::all_of(expr.args, [](const ExprRef& arg) { return is_free(*arg); });
  return expr.op == Op::constant || expr.op == Op::variable;
}

}  // namespace

Values::Values(Module& module, const FunctionCode& code) : module_(module), uses_(count_uses(code)) {}

void Values::define(Id id, ExprRef value) {
  if (uses_[id] > 1) value = repeatable(value);
  if (is_deeper(*value, deepest_expression)) value = bind(value);
  if (value->op != Op::constant) waiting_.push_back(id);
  values_[id] = {std::move(value)};
}

void Values::define_place(Id id, ExprRef place) {
  if (uses_[id] > 1) place = map_indices(place, [&](const ExprRef& index) { return repeatable(index); });
  if (!place->args.empty()) waiting_.push_back(id);
  values_[id] = {.expr = std::move(place), .is_place = true};
}

void Values::define_handle(Id id, ExprRef texture, ExprRef sampler) {
  values_[id] = {std::move(texture), std::move(sampler)};
}

ExprRef Values::take(Id id) {
  --uses_[id];
  if (const auto found = values_.find(id); found != values_.end()) return found->second.expr;
  if (module_.binary.declarations.at(id).op != Opcode::OpVariable) return module_.constant(id);
  return module_.make.use(module_.global(id).variable);
}

ExprRef Values::sampler_of(Id id) {
  if (const auto found = values_.find(id); found != values_.end()) return found->second.sampler;
  if (module_.binary.declarations.at(id).op != Opcode::OpVariable || !module_.global(id).sampler) return nullptr;
  return module_.make.use(module_.global(id).sampler);
}

ExprRef Values::repeatable(const ExprRef& value) { return is_free(*value) ? value : bind(value); }

ExprRef Values::bind(const ExprRef& value, const std::string& name) {
  const ir::VariableRef variable = ir::make_variable({.name = name, .type = value->type, .where = value->where});
  emit(ir::Declare{variable, value});
  return module_.make.use(variable);
}

void Values::settle(const ir::Variable* variable) {
  std::erase_if(waiting_, [&](Id id) { return uses_[id] <= 0; });
  if (waiting_.size() > most_waiting) return settle_all();
  settle_if([&](const ExprRef& value) {
    bool reads = false;
    ir::for_each_expr(value, [&](const ir::Expr& part) {
      if (part.op == Op::call) reads |= !variable || variable->kind == ir::Variable::Kind::global;
      if (part.op == Op::variable)
        reads |= variable ? part.variable().get() == variable : module_.changing.contains(part.variable().get());
    });
    return reads;
  });
}

void Values::settle_all() {
  settle_if([&](const ExprRef& value) {
    return value->op == Op::variable ? module_.changing.contains(value->variable().get()) : value->op != Op::constant;
  });
  waiting_.clear();
}

void Values::settle_if(const std::function<bool(const ExprRef&)>& must) {
  const auto settled = [&](const ExprRef& value) { return must(value) ? bind(value) : value; };
  for (const Id id : waiting_) {
    Value& value = values_[id];
    if (uses_[id] > 0) value.expr = value.is_place ? map_indices(value.expr, settled) : settled(value.expr);
  }
}

ExprRef Values::map_indices(const ExprRef& place, const std::function<ExprRef(const ExprRef&)>& change) {
  if (place->op != Op::member && place->op != Op::swizzle && place->op != Op::index) return place;
  ir::Expr copy = *place;
  copy.args[0] = map_indices(copy.args[0], change);
  if (copy.op == Op::index) copy.args[1] = change(copy.args[1]);
  return ir::make_expr(std::move(copy));
}

}  // namespace lacquer::spirv
