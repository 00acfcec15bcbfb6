#include "shader/ir/rewrite.h"

#include <utility>

#include "shader/ir/build.h"
#include "shader/ir/walk.h"

namespace lacquer::ir {

FunctionRef Rewriter::function(const FunctionRef& original) {
  if (const auto found = done_.find(original); found != done_.end()) return found->second;
  Function copy = *original;
  for (ExprRef& size : copy.workgroup_size) size = expr(size);
  const bool changed = block(copy.body) || copy.workgroup_size != original->workgroup_size;
  if (!changed) return done_[original] = original;
  return done_[original] = make_function(std::move(copy));
}

ExprRef Rewriter::expr(const ExprRef& original) {
  std::vector<ExprRef> args;
  args.reserve(original->args.size());
  for (const ExprRef& arg : original->args) args.push_back(expr(arg));
  const FunctionRef callee = original->op == Op::call ? function(original->callee()) : nullptr;
  if (args == original->args && (!callee || callee == original->callee())) return original;

  Expr copy = *original;
  copy.args = std::move(args);
  if (callee) copy.payload = callee;
  return make_expr(std::move(copy));
}

bool Rewriter::stmt(const Stmt& original, Block& out) {
  Stmt copy = original;
  bool changed = false;
  const auto on_expr = [&](ExprRef& part) {
    const ExprRef before = std::exchange(part, expr(part));
    changed |= part != before;
  };
  for_each_part(copy, on_expr, [&](Block& part) { changed |= block(part); });
  out.push_back(std::move(copy));
  return changed;
}

bool Rewriter::block(Block& statements) {
  bool changed = false;
  for (const Stmt& each : std::exchange(statements, {})) changed |= stmt(each, statements);
  return changed;
}

Substitution& Substitution::replace(const VariableRef& variable, ExprRef with) {
  variables_[variable] = std::move(with);
  return *this;
}

Substitution& Substitution::replace(const FunctionRef& callee, FunctionRef with) {
  functions_[callee] = std::move(with);
  return *this;
}

FunctionRef Substitution::function(const FunctionRef& original) {
  const auto found = functions_.find(original);
  return found == functions_.end() ? Rewriter::function(original) : found->second;
}

ExprRef Substitution::expr(const ExprRef& original) {
  if (original->op != Op::variable) return Rewriter::expr(original);
  const auto found = variables_.find(original->variable());
  return found == variables_.end() ? original : found->second;
}

}  // namespace lacquer::ir
