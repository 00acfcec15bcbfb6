#include "shader/analysis/mutation.h"

#include <algorithm>

#include "shader/ir/builtin.h"
#include "shader/ir/walk.h"

namespace lacquer::ir {

VariableSet mutated_in(const Block& block) {
  VariableSet found;
  for_each_stmt(block, [&](const Stmt& stmt) {
    if (const auto* assign = stmt.as<Assign>()) found.insert(root_variable(*assign->target));
  });
  for_each_expr(block, [&](const Expr& expr) {
    if (expr.op == Op::address_of) found.insert(root_variable(expr));
  });
  return found;
}

bool SideEffects::in(const ExprRef& expr) {
  if (expr->op == Op::call && in(*expr->callee())) return true;
  if (expr->op == Op::builtin) {
    using enum Builtin::Family;
    const Builtin::Family family = expr->builtin().family;
    if (family == texture_write || family == atomic || family == synchronization) return true;
  }
  return std::ranges::any_of(expr->args, [&](const ExprRef& arg) { return in(arg); });
}

bool SideEffects::in(const Function& function) {
  if (const auto found = known_.find(&function); found != known_.end()) return found->second;
  bool any = false;
  for_each_stmt(function.body, [&](const Stmt& stmt) {
    const auto* assign = stmt.as<Assign>();
    any |= stmt.as<Discard>() || (assign && root_variable(*assign->target)->kind != Variable::Kind::var);
    for_each_part(stmt, [&](const ExprRef& expr) { any = any || in(expr); }, [](const Block&) {});
  });
  return known_[&function] = any;
}

}  // namespace lacquer::ir
