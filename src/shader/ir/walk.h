#pragma once

// Read-only traversal. The visitors do not follow calls; `reach` does.

#include <functional>
#include <span>

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// Calls `on_expr` and `on_block` for the direct parts of a statement, in the order that they first run.
/// The parts can be changed if the statement can.
template <class Statement, class OnExpr, class OnBlock>
void for_each_part(Statement& stmt, const OnExpr& on_expr, const OnBlock& on_block) {
  const auto expr = [&](auto& part) {
    if (part) on_expr(part);
  };
  if (auto* declare = std::get_if<Declare>(&stmt.node)) {
    expr(declare->value);
  } else if (auto* assign = std::get_if<Assign>(&stmt.node)) {
    expr(assign->target);
    expr(assign->value);
  } else if (auto* evaluate = std::get_if<Evaluate>(&stmt.node)) {
    expr(evaluate->value);
  } else if (auto* branch = std::get_if<If>(&stmt.node)) {
    expr(branch->condition);
    on_block(branch->accept);
    on_block(branch->reject);
  } else if (auto* choice = std::get_if<Switch>(&stmt.node)) {
    expr(choice->selector);
    for (auto& each : choice->cases) on_block(each.body);
  } else if (auto* loop = std::get_if<Loop>(&stmt.node)) {
    on_block(loop->start);
    expr(loop->condition);
    on_block(loop->body);
    on_block(loop->continuing);
    expr(loop->break_if);
  } else if (auto* scope = std::get_if<Scope>(&stmt.node)) {
    on_block(scope->body);
  } else if (auto* exit = std::get_if<Return>(&stmt.node)) {
    expr(exit->value);
  }
}

/// Every statement at any depth, outer ones first.
void for_each_stmt(const Block& block, const std::function<void(const Stmt&)>& visit);
/// Every expression at any depth, outer ones first.
void for_each_expr(const ExprRef& expr, const std::function<void(const Expr&)>& visit);
void for_each_expr(const Block& block, const std::function<void(const Expr&)>& visit);

/// The variable that a place such as `a.b[i].x` or `*&a` is part of. Through any other pointer, the variable that
/// holds that pointer. Null if the expression is not a place.
const Variable* root_variable(const Expr& place);

struct Reach {
  std::vector<FunctionRef> functions;  ///< Callees before their callers; the roots are included.
  std::vector<VariableRef> globals;    ///< Overrides too, each before those whose initialisers use it.
};

/// What the functions use, directly or not.
Reach reach(std::span<const FunctionRef> roots);
Reach reach(const FunctionRef& root);

}  // namespace lacquer::ir
