#include <algorithm>

#include "base/text.h"
#include "shader/ir/builtin.h"
#include "shader/ir/checked.h"
#include "shader/ir/walk.h"
#include "shader/limits.h"
#include "shader/wgsl/resolver.h"
#include "shader/wgsl/words.h"

namespace lacquer::wgsl {

namespace checked = ir::checked;
using ir::ExprRef;
using ir::Op;
using Kind = syntax::Expr::Kind;

namespace {

/// The call in a form that wgpu 27 can run. Fails if there is none.
ExprRef supported(ExprRef call) {
  const auto refuse = [&](std::string_view what, const char* hint) {
    fail(Code::unsupported, call->where, fmt::format("wgpu has no {}", what), hint);
  };
  if (call->op == Op::bitcast && call->type.rows != call->args[0]->type.rows)
    refuse("bitcast to or from f16", "use pack2x16float or unpack2x16float");
  if (call->op != Op::builtin) return call;
  const std::string_view name = call->builtin().name;
  if (name == "frexp" && call->args[0]->type.scalar == ir::Scalar::f16) refuse("frexp of f16", "convert it to f32");
  if (name == "subgroupElect") refuse(name, "compare subgroup_invocation_id with its subgroupMin");
  if (call->builtin().family == ir::Builtin::Family::subgroup && call->args.size() == 2) {
    const ExprRef& lane = call->args[1];
    const ir::Type u32 = ir::scalar_type(ir::Scalar::u32);
    if (lane->type != u32)
      return checked::call_builtin(call->builtin(), {call->args[0], checked::construct(u32, {lane}, lane->where)},
                                   call->where);
  }
  return call;
}

}  // namespace

const Symbol* Resolver::lookup(const syntax::Expr& name) const {
  const Symbol* symbol = name.local >= 0 ? &locals_[name.local] : uses_[name.use];
  if (symbol && !name.templates.empty()) refuse(name.text_span, fmt::format("'{}' is not a template", name.text));
  return symbol;
}

void Resolver::refuse_name(const syntax::Expr& name, std::string_view wanted) const {
  if (lookup(name) || find_predeclared_type(name.text) || ir::find_builtin(name.text))
    refuse(name.text_span, fmt::format("'{}' is not {}", name.text, wanted));
  std::vector<std::string> known;
  for (const Symbol& local : locals_) {
    if (const auto* variable = std::get_if<ir::VariableRef>(&local)) known.push_back((*variable)->name);
    if (const auto* fixed = std::get_if<ExprRef>(&local)) known.push_back((*fixed)->constant().name);
  }
  const bool is_out_of_scope = std::ranges::contains(known, name.text);
  const auto local_count = std::ssize(known);
  for (const auto& [each, item] : file_.items) known.emplace_back(each);
  std::sort(known.begin() + local_count, known.end());
  if (wanted != "a value") {
    for (const auto& [each, type] : predeclared_types()) known.push_back(each);
    for (const ir::Builtin& builtin : ir::all_builtins()) known.emplace_back(builtin.name);
  }
  fail(Code::unknown_name, at(name.text_span), fmt::format("'{}' is not declared", name.text),
       is_out_of_scope ? "the block that declares it has ended" : suggest(name.text, known));
}

ExprRef Resolver::expression(const syntax::Expr& expr) {
  ExprRef result;
  switch (expr.kind) {
    case Kind::literal: result = literal(expr); break;
    case Kind::name: result = name(expr); break;
    case Kind::call: result = call(expr); break;
    case Kind::operation: result = operation(expr); break;
    default: result = access(expr);
  }
  if (result->op == Op::constant) shader_.folded_scalars += result->constant().scalars.size();
  if (shader_.folded_scalars > limits::folded_scalars)
    fail(Code::limit, at(expr.span),
         fmt::format("the uses of constants add up to over {} numbers", limits::folded_scalars));
  return result;
}

ExprRef Resolver::value(const syntax::Expr& expr) {
  ExprRef result = expression(expr);
  const ir::Type& type = result->type;
  if (type.is(ir::Type::Kind::none)) refuse(expr.span, fmt::format("'{}' returns no value", expr.text));
  if (type.kind < ir::Type::Kind::pointer && !ir::traits_of(type).constructible) {
    refuse(expr.span, fmt::format("{} cannot be used as a value", to_string(type)),
           type.is(ir::Type::Kind::atomic) ? "read it with atomicLoad(&...)" : "");
  }
  if (type.element || type.structure) checked::limit_value(type, result->where);
  return result;
}

std::vector<ExprRef> Resolver::values(const std::vector<syntax::Expr>& exprs) {
  std::vector<ExprRef> all;
  all.reserve(exprs.size());
  for (const syntax::Expr& expr : exprs) all.push_back(value(expr));
  return all;
}

ExprRef Resolver::constant(const syntax::Expr& expr) {
  ExprRef result = value(expr);
  if (result->op == Op::constant) return result;
  if (ir::scalar_count(result->type) > limits::constant_scalars)
    fail(Code::limit, at(expr.span), fmt::format("a constant may hold at most {} numbers", limits::constant_scalars));
  refuse(expr.span, "this must be a constant", "only literals, 'const' names and built-in functions of them are");
}

ExprRef Resolver::condition(const syntax::Expr& expr) {
  return checked::convert(value(expr), ir::scalar_type(ir::Scalar::boolean));
}

void Resolver::expect_fixed(const ExprRef& expr) const {
  ir::for_each_expr(expr, [](const ir::Expr& part) {
    if (part.op == Op::call || (part.op == Op::builtin && !part.builtin().is_pure()) ||
        (part.op == Op::variable && part.variable()->kind != ir::Variable::Kind::override))
      fail(Code::type, part.where, "only constants and overrides can be used here");
  });
}

ExprRef Resolver::literal(const syntax::Expr& expr) {
  if (expr.text == "true" || expr.text == "false")
    return checked::literal(ir::Scalar::boolean, expr.text == "true", at(expr.span));
  ExprRef number = parse_literal(expr.text, at(expr.span));
  if (number->type.scalar == ir::Scalar::f16) require(&syntax::Unit::enables_f16, "f16", expr.span);
  return number;
}

ExprRef Resolver::name(const syntax::Expr& expr) {
  const Symbol* symbol = lookup(expr);
  const Symbol provided = symbol || !shader_.provide ? ir::VariableRef() : shader_.provide(expr.text);
  if (const auto* variable = std::get_if<ir::VariableRef>(symbol ? symbol : &provided); variable && *variable) {
    return std::make_shared<const ir::Expr>(
        ir::Expr{.op = Op::variable, .type = (*variable)->type, .where = at(expr.span), .payload = *variable});
  }
  const auto* fixed = std::get_if<ExprRef>(symbol);
  if (!fixed) refuse_name(expr, "a value");
  auto use = std::make_shared<ir::Expr>(**fixed);
  use->where = at(expr.span);
  return use;
}

ExprRef Resolver::call(const syntax::Expr& expr) {
  const Location where = at(expr.span);
  const Symbol* symbol = lookup(expr);
  if (const auto* function = std::get_if<ir::FunctionRef>(symbol))
    return checked::call(*function, values(expr.args), where);
  const PredeclaredType* predeclared = symbol ? nullptr : find_predeclared_type(expr.text);
  if (predeclared && predeclared->is_template && expr.templates.empty() &&
      predeclared->type.kind <= ir::Type::Kind::array)
    return checked::construct_inferred(predeclared->type, values(expr.args), where);
  if (predeclared || std::get_if<ir::Type>(symbol)) {
    const ir::Type made = type(expr);
    return checked::construct(made, values(expr.args), where);
  }
  if (!symbol && expr.text == "bitcast") {
    if (expr.templates.size() != 1 || expr.args.size() != 1)
      refuse(expr.span, "a bitcast is written bitcast<type>(value)");
    const ir::Type made = type(expr.templates[0]);
    return supported(checked::bitcast(made, value(expr.args[0]), where));
  }
  const ir::Builtin* builtin = symbol ? nullptr : ir::find_builtin(expr.text);
  if (!builtin) refuse_name(expr, "a function");
  return supported(checked::call_builtin(*builtin, values(expr.args), where));
}

ExprRef Resolver::operation(const syntax::Expr& expr) {
  if (expr.op == Op::address_of) return checked::address_of(expression(expr.args[0]), at(expr.span));
  std::vector<ExprRef> args{value(expr.args[0])};
  if (expr.op == Op::dereference) return checked::dereference(args[0], at(expr.span));
  try {
    if (expr.args.size() > 1) args.push_back(value(expr.args[1]));
  } catch (const Failure& failure) {
    // What `&&` or `||` does not evaluate may divide by zero.
    const bool is_skipped = (expr.op == Op::logical_and || expr.op == Op::logical_or) && args[0]->op == Op::constant &&
                            args[0]->constant().scalars == std::vector<ir::Number>{expr.op == Op::logical_or};
    if (!is_skipped || failure.diagnostic.code != Code::bad_value || ++shader_.skipped_errors > limits::skipped_errors)
      throw;
    return args[0];
  }
  return checked::operation(expr.op, std::move(args), at(expr.span));
}

ExprRef Resolver::access(const syntax::Expr& expr) {
  ExprRef base = expression(expr.args[0]);
  if (expr.kind == Kind::member) return checked::member(std::move(base), expr.text, at(expr.span), at(expr.text_span));
  return checked::index(std::move(base), value(expr.args[1]), at(expr.span));
}

}  // namespace lacquer::wgsl
