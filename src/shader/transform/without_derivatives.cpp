#include "shader/transform/without_derivatives.h"

#include "shader/ir/build.h"
#include "shader/ir/builtin.h"
#include "shader/ir/rewrite.h"

namespace lacquer::ir {
namespace {

ExprRef at_first_level(Expr read) {
  const std::string_view name = read.builtin().name;
  if (name == "textureSampleCompare") {
    read.payload = find_builtin("textureSampleCompareLevel");
    return make_expr(std::move(read));
  }
  const TextureType texture = read.args[0]->type.texture;
  const ExprRef zero = texture.kind == TextureType::Kind::depth ? constant(scalar_type(Scalar::i32), std::int64_t{0})
                                                                : constant(scalar_type(Scalar::f32), 0.0);
  const auto level = read.args.begin() + (texture.arrayed ? 4 : 3);
  if (name == "textureSampleBias")
    *level = zero;
  else
    read.args.insert(level, zero);
  read.payload = find_builtin("textureSampleLevel");
  return make_expr(std::move(read));
}

class Lowering : public Rewriter {
 public:
  ExprRef expr(const ExprRef& original) override {
    ExprRef result = Rewriter::expr(original);
    if (result->op != Op::builtin || !result->builtin().takes_derivatives()) return result;
    if (result->builtin().family != Builtin::Family::derivative) return at_first_level(*result);
    return call(no_change(result->type), result->args);
  }

 private:
  /// A constant would not do: `1.0 / fwidth(x)` would become a constant expression, and an invalid one.
  const FunctionRef& no_change(const Type& type) {
    FunctionRef& made = by_width_[type.rows - 1];
    if (made) return made;
    const VariableRef value = make_variable({.kind = Variable::Kind::parameter, .name = "value", .type = type});
    return made = make_function(
               {.name = "no_change", .parameters = {value}, .result = type, .body = {{Return{constant(type, 0.0)}}}});
  }

  std::array<FunctionRef, 4> by_width_;
};

}  // namespace

FunctionRef without_derivatives(const FunctionRef& function) { return Lowering().function(function); }

}  // namespace lacquer::ir
