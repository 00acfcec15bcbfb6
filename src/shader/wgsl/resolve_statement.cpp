#include <set>

#include "shader/ir/builtin.h"
#include "shader/ir/checked.h"
#include "shader/ir/number.h"
#include "shader/ir/walk.h"
#include "shader/limits.h"
#include "shader/wgsl/address_space.h"
#include "shader/wgsl/resolver.h"

namespace lacquer::wgsl {
namespace {

namespace checked = ir::checked;
using ir::ExprRef;
using ir::Op;
using Kind = syntax::Stmt::Kind;

bool is_integer(const ir::Type& type) { return type.is(ir::Type::Kind::scalar) && ir::is_integral(type.scalar); }

std::string why_not_assignable(const ir::Expr& target) {
  if (target.op == Op::swizzle && !target.type.is(ir::Type::Kind::scalar))
    return "WGSL assigns to one component or to the whole vector, but not to a swizzle";
  const ir::Variable* root = ir::root_variable(target);
  if (!root) return "only a 'var' can change";
  if (root->kind == ir::Variable::Kind::let) return fmt::format("declare '{}' with 'var', not 'let'", root->name);
  return fmt::format("'{}' cannot change: copy it into a 'var'", root->name);
}

}  // namespace

ir::Block Resolver::block(std::span<const syntax::Stmt> stmts) {
  ir::Block result;
  result.reserve(stmts.size());
  for (const syntax::Stmt& stmt : stmts) statement(stmt, result);
  return result;
}

void Resolver::statement(const syntax::Stmt& stmt, ir::Block& into) {
  switch (stmt.kind) {
    case Kind::branch:
      into.emplace_back(ir::If{condition(stmt.exprs[0]), block(stmt.body), block(stmt.after)}, at(stmt.span));
      break;
    case Kind::choice: into.emplace_back(choice(stmt), at(stmt.span)); break;
    case Kind::loop: into.emplace_back(loop(stmt), at(stmt.span)); break;
    case Kind::scope: into.emplace_back(ir::Scope{block(stmt.body)}, at(stmt.span)); break;
    default: simple_statement(stmt, into);
  }
}

void Resolver::simple_statement(const syntax::Stmt& stmt, ir::Block& into) {
  const auto add = [&](auto node) { into.emplace_back(std::move(node), at(stmt.span)); };
  switch (stmt.kind) {
    case Kind::declare:
      if (stmt.binding->keyword != "const") return declare(stmt, into);
      locals_[stmt.binding->local] = named_constant(*stmt.binding);
      break;
    case Kind::assign:
    case Kind::increment: return add(assign(stmt));
    case Kind::call:
    case Kind::ignore: return add(evaluate(stmt));
    case Kind::assertion: return assertion(stmt.exprs[0]);
    case Kind::exit: return add(exit(stmt));
    case Kind::leave: return add(ir::Break{});
    case Kind::next: return add(ir::Continue{});
    case Kind::discard: return add(ir::Discard{});
    default: break;
  }
}

void Resolver::declare(const syntax::Stmt& stmt, ir::Block& into) {
  const syntax::Binding& binding = *stmt.binding;
  ir::Variable variable{.name = std::string(binding.name), .where = at(binding.span)};
  ExprRef first = initial_value(binding, variable.type);
  if (binding.keyword == "var") {
    variable.kind = ir::Variable::Kind::var;
    if (!binding.templates.empty() && (binding.templates.size() > 1 || binding.templates[0].text != "function"))
      refuse(binding.templates.back().span, "a variable inside a function is in the function address space");
    check_contents(variable.type, variable.space, variable.access, variable.where);
  } else if (variable.type.is_handle()) {
    // Another name for a texture or a sampler, which can only have come from a variable.
    locals_[binding.local] = first->variable();
    return;
  }
  auto shared = std::make_shared<const ir::Variable>(std::move(variable));
  locals_[binding.local] = shared;
  into.emplace_back(ir::Declare{shared, std::move(first)}, at(stmt.span));
}

ir::Assign Resolver::assign(const syntax::Stmt& stmt) {
  const std::string_view place = stmt.exprs[0].span;
  const ExprRef target = value(stmt.exprs[0]);
  const std::optional<checked::Memory> memory = checked::memory_of(*target);
  if (!memory) refuse(place, "this cannot be assigned to", why_not_assignable(*target));
  if (memory->access == ir::Access::read)
    refuse(place, fmt::format("this {} memory is read-only", to_string(memory->space)));
  if (!stmt.op) return {target, checked::convert(value(stmt.exprs[1]), target->type)};

  if (stmt.kind == Kind::increment && !is_integer(target->type))
    refuse(place, fmt::format("'++' and '--' take an integer, not {}", to_string(target->type)));
  const ExprRef operand = stmt.kind == Kind::increment
                              ? checked::literal(target->type.scalar, std::int64_t{1}, at(stmt.span))
                              : value(stmt.exprs[1]);
  const ExprRef result = checked::convert(checked::operation(*stmt.op, {target, operand}, at(stmt.span)), target->type);
  return {target, result->args[1], stmt.op};
}

ir::Evaluate Resolver::evaluate(const syntax::Stmt& stmt) {
  const syntax::Expr& expr = stmt.exprs[0];
  if (stmt.kind == Kind::ignore) return {checked::concretize(value(expr))};
  ExprRef result = expression(expr);
  const bool acts = result->op == Op::call
                        ? !shader_.must_use.contains(result->callee().get())
                        : result->type.is(ir::Type::Kind::none) ||
                              (result->op == Op::builtin && result->builtin().family == ir::Builtin::Family::atomic);
  if (!acts) refuse(expr.span, fmt::format("the result of '{}' is not used", expr.text), "to drop it, write _ = ...");
  return {std::move(result)};
}

ir::Switch Resolver::choice(const syntax::Stmt& stmt) {
  ir::Switch result{value(stmt.exprs[0])};
  if (!is_integer(result.selector->type))
    refuse(stmt.exprs[0].span, fmt::format("'switch' takes an integer, not {}", to_string(result.selector->type)));
  std::vector<ExprRef> labels;
  for (const syntax::Stmt& clause : stmt.body) {
    for (const syntax::Expr& label : clause.exprs) {
      const ir::Type& type = labels.emplace_back(constant(label))->type;
      if (ir::is_abstract(result.selector->type.scalar) && is_integer(type))
        result.selector = checked::convert(result.selector, type);
    }
  }
  if (labels.size() > limits::case_values)
    fail(Code::limit, at(stmt.span), fmt::format("a 'switch' may have {} values", limits::case_values));
  result.selector = checked::concretize(result.selector);

  std::set<std::int64_t> seen;
  for (const syntax::Stmt& clause : stmt.body) {
    ir::Case& each = result.cases.emplace_back(ir::Case{.is_default = clause.is_default});
    for (const syntax::Expr& label : clause.exprs) {
      const ExprRef number = checked::convert(labels[seen.size()], result.selector->type);
      each.values.push_back(ir::number_as_integer(number->constant().scalars[0]));
      if (!seen.insert(each.values.back()).second)
        refuse(label.span, fmt::format("{} already has a case", each.values.back()));
    }
    each.body = block(clause.body);
  }
  return result;
}

ir::Loop Resolver::loop(const syntax::Stmt& stmt) {
  ir::Loop result{block(stmt.start), stmt.exprs.empty() ? nullptr : condition(stmt.exprs[0]), block(stmt.body),
                  block(stmt.after)};
  if (!stmt.after.empty() && stmt.after.back().kind == Kind::break_if)
    result.break_if = condition(stmt.after.back().exprs[0]);
  return result;
}

ir::Return Resolver::exit(const syntax::Stmt& stmt) {
  if (stmt.exprs.empty() != function_.result.is(ir::Type::Kind::none))
    refuse(stmt.span, fmt::format("'{}' returns {}", function_.name, to_string(function_.result)));
  return {stmt.exprs.empty() ? nullptr : checked::convert(value(stmt.exprs[0]), function_.result)};
}

}  // namespace lacquer::wgsl
