#include "base/failure.h"
#include "shader/ir/build.h"
#include "shader/ir/fold.h"
#include "shader/ir/rewrite.h"
#include "shader/transform/transforms.h"

namespace lacquer::ir {
namespace {

class Resolver : public Rewriter {
 public:
  ExprRef expr(const ExprRef& original) override {
    if (original->op != Op::variable) {
      ExprRef changed = Rewriter::expr(original);
      return changed == original ? original : fold(std::move(changed));
    }
    const VariableRef& variable = original->variable();
    if (variable->kind < Variable::Kind::global) return original;
    if (!resolved_.contains(variable)) resolved_[variable] = resolve(variable);
    return resolved_[variable] ? resolved_[variable] : original;
  }

 private:
  /// Null if the global does not depend on an override.
  ExprRef resolve(const VariableRef& variable) {
    if (variable->type.override_count)
      fail(Code::unsupported, variable->where, "an override cannot be the size of an array here", "use a const");
    if (variable->kind == Variable::Kind::override) {
      if (variable->initializer) return expr(variable->initializer);
      fail(Code::contract, variable->where, fmt::format("override '{}' needs a default value", variable->name));
    }
    if (!variable->initializer) return nullptr;
    Variable copy = *variable;
    copy.initializer = expr(variable->initializer);
    return copy.initializer == variable->initializer ? nullptr : use(make_variable(std::move(copy)));
  }

  std::unordered_map<VariableRef, ExprRef> resolved_;
};

}  // namespace

FunctionRef resolve_overrides(const FunctionRef& entry) { return Resolver().function(entry); }

}  // namespace lacquer::ir
