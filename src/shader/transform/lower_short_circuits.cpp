#include "shader/transform/lower_short_circuits.h"

#include <algorithm>
#include <utility>

#include "shader/analysis/mutation.h"
#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"
#include "shader/ir/walk.h"

namespace lacquer::ir {
namespace {

bool is_short_circuit(const Expr& expr) { return expr.op == Op::logical_and || expr.op == Op::logical_or; }

bool selects_part(const Expr& expr) {
  using enum Op;
  return std::ranges::contains(std::array{member, swizzle, index, address_of, dereference}, expr.op);
}

ExprRef negation(const ExprRef& flag) { return operate(Op::logical_not, flag->type, {flag}); }

ExprRef value_of(const ExprRef& expr, Block& out);

/// Works out the indices of what may be a place in memory, and leaves it unread.
ExprRef place_of(const ExprRef& expr, Block& out) {
  if (expr->op == Op::variable) return expr;
  if (!selects_part(*expr)) return value_of(expr, out);
  Expr copy = *expr;
  copy.args[0] = place_of(copy.args[0], out);
  if (copy.op == Op::index) copy.args[1] = value_of(copy.args[1], out);
  return make_expr(std::move(copy));
}

/// Appends a statement for each step of the expression, so that they keep their order.
ExprRef value_of(const ExprRef& expr, Block& out) {
  if (expr->op == Op::constant || expr->type.is_handle()) return expr;
  if (expr->op == Op::variable || selects_part(*expr)) {
    const ExprRef place = place_of(expr, out);
    return expr->type.is(Type::Kind::pointer) ? place : let(out, "step", place);
  }
  if (is_short_circuit(*expr)) {
    const VariableRef holds = make_variable({.kind = Variable::Kind::var, .name = "holds", .type = expr->type});
    const ExprRef left = value_of(expr->args[0], out);
    out.push_back({Declare{holds, left}});
    If branch{expr->op == Op::logical_and ? left : negation(left)};
    const ExprRef right = value_of(expr->args[1], branch.accept);
    branch.accept.push_back({Assign{use(holds), right}});
    out.push_back({std::move(branch)});
    return use(holds);
  }
  Expr copy = *expr;
  for (ExprRef& arg : copy.args) arg = value_of(arg, out);
  return copy.type.is(Type::Kind::none) ? make_expr(std::move(copy)) : let(out, "step", make_expr(std::move(copy)));
}

class Lowering : public Rewriter {
 public:
  bool stmt(const Stmt& original, Block& out) override {
    bool lowers = false;
    for_each_part(original, [&](const ExprRef& part) { lowers = lowers || would_show(part); }, [](const Block&) {});
    if (!Rewriter::stmt(original, out) && !lowers) return false;
    if (!lowers) return true;

    Stmt lowered = std::move(out.back());
    out.pop_back();
    if (auto* loop = std::get_if<Loop>(&lowered.node)) {
      lower(*loop);
    } else if (auto* assign = std::get_if<Assign>(&lowered.node)) {
      assign->target = place_of(assign->target, out);
      assign->value = value_of(assign->value, out);
    } else {
      for_each_part(lowered, [&](ExprRef& part) { part = value_of(part, out); }, [](Block&) {});
    }
    out.push_back(std::move(lowered));
    return true;
  }

 private:
  static void lower(Loop& loop) {
    if (loop.break_if) loop.break_if = value_of(loop.break_if, loop.continuing);
    if (!loop.condition) return;
    Block test;
    const ExprRef goes_on = value_of(std::exchange(loop.condition, nullptr), test);
    test.push_back({If{negation(goes_on), {{Break{}}}}});
    loop.body.insert_range(loop.body.begin(), test);
  }

  bool would_show(const ExprRef& expr) {
    if (is_short_circuit(*expr) && (effects_.in(expr->args[1]) || loops(expr->args[1]))) return true;
    return std::ranges::any_of(expr->args, [&](const ExprRef& arg) { return would_show(arg); });
  }

  bool loops(const ExprRef& expr) {
    if (expr->op == Op::call && loops(*expr->callee())) return true;
    return std::ranges::any_of(expr->args, [&](const ExprRef& arg) { return loops(arg); });
  }

  bool loops(const Function& function) {
    if (const auto found = looping_.find(&function); found != looping_.end()) return found->second;
    bool any = false;
    for_each_stmt(function.body, [&](const Stmt& each) {
      any |= each.as<Loop>() != nullptr;
      for_each_part(each, [&](const ExprRef& part) { any = any || loops(part); }, [](const Block&) {});
    });
    return looping_[&function] = any;
  }

  SideEffects effects_;
  std::unordered_map<const Function*, bool> looping_;
};

}  // namespace

Module lower_short_circuits(Module module) {
  Lowering lowering;
  for (FunctionRef& function : module.functions) function = lowering.function(function);
  return module;
}

}  // namespace lacquer::ir
