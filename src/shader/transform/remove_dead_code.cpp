#include <utility>
#include "shader/analysis/mutation.h"

#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"
#include "shader/ir/walk.h"
#include "shader/transform/transforms.h"

namespace lacquer::ir {
namespace {

/// A round can empty a branch or make a function pure, which frees more for the next. Real shaders settle in two.
constexpr int most_rounds = 6;

/// Marks the variables whose values matter, then sweeps away the statements that feed only the others.
class Sweeper : public Rewriter {
 public:
  explicit Sweeper(const FunctionRef& entry) {
    for (const FunctionRef& function : reach(entry).functions) link(*function, function->body, nullptr);
    for (std::vector<const void*> pending{entry.get()}; !pending.empty();) {
      const void* node = pending.back();
      pending.pop_back();
      if (live_.insert(node).second) pending.append_range(needs_[node]);
    }
  }

  bool stmt(const Stmt& original, Block& out) override {
    if (const Variable* target = only_feeds(original); target && !live_.contains(target)) return true;
    if (const auto* evaluate = original.as<Evaluate>(); evaluate && !effects_.in(evaluate->value)) return true;

    const auto* branch = original.as<If>();
    if (branch && branch->condition->op == Op::constant) {
      Block taken = std::get<bool>(branch->condition->constant().scalars[0]) ? branch->accept : branch->reject;
      block(taken);
      if (!taken.empty()) out.push_back({Scope{std::move(taken)}, original.where});
      return true;
    }
    const bool changed = Rewriter::stmt(original, out);
    branch = out.back().as<If>();
    if (!branch || !branch->accept.empty() || !branch->reject.empty() || effects_.in(original.as<If>()->condition))
      return changed;
    out.pop_back();
    return true;
  }

  ExprRef expr(const ExprRef& original) override {
    if (original->op != Op::call) return Rewriter::expr(original);
    Expr call = *original;
    for (std::size_t i = 0; i < call.args.size(); ++i) {
      ExprRef& arg = call.args[i];
      if (!live_.contains(original->callee()->parameters[i].get()) && can_drop(arg)) arg = construct(arg->type);
    }
    if (call.args == original->args) return Rewriter::expr(original);
    return Rewriter::expr(make_expr(std::move(call)));
  }

 private:
  /// The variable that the statement sets, if it does nothing else.
  const Variable* only_feeds(const Stmt& stmt) {
    if (const auto* declare = stmt.as<Declare>())
      return declare->value && effects_.in(declare->value) ? nullptr : declare->variable.get();
    const auto* assign = stmt.as<Assign>();
    if (!assign || effects_.in(assign->target) || effects_.in(assign->value)) return nullptr;
    const Variable* target = root_variable(*assign->target);
    return target->kind == Variable::Kind::var || target->space == AddressSpace::private_ ? target : nullptr;
  }

  bool can_drop(const ExprRef& arg) {
    const bool trivial = arg->op == Op::constant || (arg->op == Op::construct && arg->args.empty());
    return !trivial && arg->type.kind <= Type::Kind::structure && !effects_.in(arg);
  }

  /// `guard` is the condition of the `if` that the block is in, which matters only if something in the block does.
  void link(const Function& function, const Block& block, const Expr* guard) {
    for (const Stmt& stmt : block) {
      if (const auto* evaluate = stmt.as<Evaluate>(); evaluate && !effects_.in(evaluate->value)) continue;
      const Expr* condition =
          stmt.as<If>() && !effects_.in(stmt.as<If>()->condition) ? stmt.as<If>()->condition.get() : nullptr;
      const void* user = condition ? static_cast<const void*>(condition) : only_feeds(stmt);
      if (!user) user = &function;
      needs_[user].push_back(guard);
      if (const auto* declare = stmt.as<Declare>()) needs_[user].push_back(declare->variable.get());
      for_each_part(
          stmt, [&](const ExprRef& part) { link(user, part); },
          [&](const Block& part) { link(function, part, condition); });
    }
  }

  void link(const void* user, const ExprRef& expr) {
    if (expr->op == Op::variable) needs_[user].push_back(expr->variable().get());
    if (expr->op == Op::call) needs_[user].push_back(expr->callee().get());
    for (std::size_t i = 0; i < expr->args.size(); ++i) {
      const bool if_read = expr->op == Op::call && can_drop(expr->args[i]);
      link(if_read ? expr->callee()->parameters[i].get() : user, expr->args[i]);
    }
  }

  SideEffects effects_;
  std::unordered_map<const void*, std::vector<const void*>> needs_;  ///< Between functions, variables and conditions.
  std::unordered_set<const void*> live_;
};

}  // namespace

FunctionRef remove_dead_code(const FunctionRef& entry) {
  FunctionRef current = entry;
  for (int round = 0; round < most_rounds; ++round) {
    const FunctionRef before = std::exchange(current, Sweeper(current).function(current));
    if (current == before) break;
  }
  return current;
}

}  // namespace lacquer::ir
