#include <utility>

#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"
#include "shader/ir/walk.h"
#include "shader/transform/transforms.h"

namespace lacquer::ir {
namespace {

class Lowering : public Rewriter {
 public:
  Lowering(VariableRef flag, bool keep_going) : flag_(std::move(flag)), keep_going_(keep_going) {}

  FunctionRef function(const FunctionRef& original) override {
    const Function* caller = std::exchange(current_, original.get());
    FunctionRef lowered = Rewriter::function(original);
    current_ = caller;
    return lowered;
  }

  bool stmt(const Stmt& original, Block& out) override {
    if (!original.as<Discard>()) return Rewriter::stmt(original, out);
    out.push_back({Assign{use(flag_), constant(flag_->type, true)}, original.where});
    if (!keep_going_ && can_return())
      out.push_back({Return{current_->result.is(Type::Kind::none) ? nullptr : construct(current_->result)}});
    return true;
  }

 private:
  /// WGSL allows `discard` in a `continuing` block, but not `return`.
  bool can_return() {
    const auto [known, is_new] = can_return_.try_emplace(current_, true);
    if (!is_new) return known->second;
    for_each_stmt(current_->body, [&](const Stmt& outer) {
      if (const Loop* loop = outer.as<Loop>())
        for_each_stmt(loop->continuing, [&](const Stmt& inner) { known->second &= !inner.as<Discard>(); });
    });
    return known->second;
  }

  VariableRef flag_;
  bool keep_going_;
  const Function* current_ = nullptr;
  std::unordered_map<const Function*, bool> can_return_;
};

}  // namespace

FunctionRef lower_discard(const FunctionRef& entry, const VariableRef& flag, bool keep_going) {
  return Lowering(flag, keep_going).function(entry);
}

}  // namespace lacquer::ir
