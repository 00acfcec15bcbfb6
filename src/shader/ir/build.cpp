#include "shader/ir/build.h"

#include "shader/ir/builtin.h"

namespace lacquer::ir {

ExprRef make_expr(Expr expr) { return std::make_shared<const Expr>(std::move(expr)); }

VariableRef make_variable(Variable variable) { return std::make_shared<const Variable>(std::move(variable)); }

FunctionRef make_function(Function function) { return std::make_shared<const Function>(std::move(function)); }

VariableRef make_private(std::string name, Type type) {
  return make_variable({.kind = Variable::Kind::global,
                        .name = std::move(name),
                        .type = std::move(type),
                        .space = AddressSpace::private_});
}

ExprRef constant(const Type& type, Number value) {
  return make_expr({.op = Op::constant, .type = type, .payload = Constant{std::vector(scalar_count(type), value)}});
}

ExprRef use(const VariableRef& variable) {
  return make_expr({.op = Op::variable, .type = variable->type, .payload = variable});
}

ExprRef call(const FunctionRef& function, std::vector<ExprRef> args) {
  return make_expr({.op = Op::call, .type = function->result, .args = std::move(args), .payload = function});
}

ExprRef call(std::string_view builtin, Type result, std::vector<ExprRef> args) {
  return make_expr(
      {.op = Op::builtin, .type = std::move(result), .args = std::move(args), .payload = find_builtin(builtin)});
}

ExprRef construct(Type type, std::vector<ExprRef> args) {
  return operate(Op::construct, std::move(type), std::move(args));
}

ExprRef member(const ExprRef& structure, std::uint32_t index) {
  const Type& type = structure->type.structure->members[index].type;
  return make_expr({.op = Op::member, .type = type, .args = {structure}, .payload = index});
}

ExprRef let(Block& block, std::string name, ExprRef value) {
  const VariableRef variable = make_variable({.name = std::move(name), .type = value->type});
  block.push_back({Declare{variable, std::move(value)}});
  return use(variable);
}

ExprRef operate(Op op, Type result, std::vector<ExprRef> args) {
  return make_expr({.op = op, .type = std::move(result), .args = std::move(args)});
}

}  // namespace lacquer::ir
