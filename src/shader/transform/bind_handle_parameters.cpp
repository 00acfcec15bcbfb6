#include <algorithm>
#include <map>

#include "base/failure.h"
#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"
#include "shader/transform/transforms.h"

namespace lacquer::ir {
namespace {

/// Functions that pass several textures on in every order would otherwise multiply without bound.
constexpr std::size_t most_copies = 4096;

class Binder : public Rewriter {
 public:
  ExprRef expr(const ExprRef& original) override {
    if (original->op == Op::variable && bound_.contains(original->variable())) return bound_[original->variable()];
    const auto is_handle = [](const ExprRef& arg) { return arg->type.is_handle(); };
    if (original->op != Op::call || std::ranges::none_of(original->args, is_handle)) return Rewriter::expr(original);

    Expr call = *original;
    std::vector<VariableRef> handles;
    for (ExprRef& arg : call.args) {
      arg = expr(arg);
      if (is_handle(arg)) handles.push_back(arg->variable());
    }
    std::erase_if(call.args, is_handle);
    call.payload = copy_for(original->callee(), handles);
    return make_expr(std::move(call));
  }

 private:
  FunctionRef copy_for(const FunctionRef& callee, const std::vector<VariableRef>& handles) {
    FunctionRef& made = copies_[{callee, handles}];
    if (made) return made;
    if (copies_.size() > most_copies)
      fail(Code::limit, callee->where, fmt::format("textures are passed to functions in over {} ways", most_copies));

    Function copy = *callee;
    auto handle = handles.begin();
    for (const VariableRef& parameter : copy.parameters)
      if (parameter->type.is_handle()) bound_[parameter] = use(*handle++);
    std::erase_if(copy.parameters, [](const VariableRef& parameter) { return parameter->type.is_handle(); });
    block(copy.body);
    return made = make_function(std::move(copy));
  }

  std::unordered_map<VariableRef, ExprRef> bound_;
  std::map<std::pair<FunctionRef, std::vector<VariableRef>>, FunctionRef> copies_;
};

}  // namespace

FunctionRef bind_handle_parameters(const FunctionRef& entry) { return Binder().function(entry); }

}  // namespace lacquer::ir
