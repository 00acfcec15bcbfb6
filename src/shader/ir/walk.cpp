#include "shader/ir/walk.h"

#include <unordered_set>

namespace lacquer::ir {
namespace {

class Reacher {
 public:
  Reach found;

  void add(const FunctionRef& function) {
    if (!seen_.insert(function.get()).second) return;
    for (const ExprRef& size : function->workgroup_size) add(size);
    for_each_expr(function->body, [&](const Expr& expr) { note(expr); });
    found.functions.push_back(function);
  }

 private:
  void add(const ExprRef& root) {
    if (root) for_each_expr(root, [&](const Expr& expr) { note(expr); });
  }

  void note(const Expr& expr) {
    if (expr.op == Op::call) add(expr.callee());
    if (expr.op != Op::variable) return;
    const VariableRef& variable = expr.variable();
    if (variable->kind < Variable::Kind::global || !seen_.insert(variable.get()).second) return;
    add(variable->initializer);
    add(variable->type.override_count);
    found.globals.push_back(variable);
  }

  std::unordered_set<const void*> seen_;
};

}  // namespace

void for_each_stmt(const Block& block, const std::function<void(const Stmt&)>& visit) {
  for (const Stmt& stmt : block) {
    visit(stmt);
    for_each_part(stmt, [](const ExprRef&) {}, [&](const Block& inner) { for_each_stmt(inner, visit); });
  }
}

void for_each_expr(const ExprRef& expr, const std::function<void(const Expr&)>& visit) {
  visit(*expr);
  for (const ExprRef& arg : expr->args) for_each_expr(arg, visit);
}

void for_each_expr(const Block& block, const std::function<void(const Expr&)>& visit) {
  const auto descend = [&](const auto& part) { for_each_expr(part, visit); };
  for (const Stmt& stmt : block) for_each_part(stmt, descend, descend);
}

const Variable* root_variable(const Expr& place) {
  switch (place.op) {
    case Op::variable: return place.variable().get();
    case Op::member:
    case Op::swizzle:
    case Op::index:
    case Op::address_of:
    case Op::dereference: return root_variable(*place.args[0]);
    default: return nullptr;
  }
}

Reach reach(std::span<const FunctionRef> roots) {
  Reacher reacher;
  for (const FunctionRef& root : roots) reacher.add(root);
  return std::move(reacher.found);
}

Reach reach(const FunctionRef& root) { return reach(std::span(&root, 1)); }

}  // namespace lacquer::ir
