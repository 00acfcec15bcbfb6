#include "glsl/spirv/maker.h"

#include "base/failure.h"
#include "shader/ir/build.h"
#include "shader/ir/builtin.h"
#include "shader/ir/checked.h"
#include "shader/ir/number.h"
#include "shader/wgsl/reader.h"

namespace lacquer::spirv {

namespace checked = ir::checked;
using ir::ExprRef;
using ir::Op;

constexpr std::string_view lane_names = "xyzw";

ExprRef Maker::leniently(Args args, const std::function<ExprRef(const Args&)>& make) {
  try {
    return make(args);
  } catch (const Failure& failure) {
    if (failure.diagnostic.code != Code::bad_value) throw;
  }
  for (ExprRef& arg : args)
    if (arg->op == Op::constant) arg = helper("at_run_time", {arg}, [](const Args& same) { return same[0]; });
  return make(args);
}

ExprRef Maker::op(Op op, Args args) {
  return leniently(std::move(args), [&](const Args& each) { return checked::operation(op, each, where); });
}

ExprRef Maker::builtin(std::string_view name, Args args) {
  return leniently(std::move(args),
                   [&](const Args& each) { return checked::call_builtin(*ir::find_builtin(name), each, where); });
}

ExprRef Maker::construct(const ir::Type& type, Args args) {
  if (args.size() == 1 && args[0]->type == type) return args[0];
  return leniently(std::move(args), [&](const Args& each) { return checked::construct(type, each, where); });
}

ExprRef Maker::bitcast(const ir::Type& type, const ExprRef& value) {
  return leniently({value}, [&](const Args& each) { return checked::bitcast(type, each[0], where); });
}

ExprRef Maker::convert(ir::Scalar scalar, const ExprRef& value) {
  return construct(ir::with_leaf_scalar(value->type, scalar), {value});
}

ExprRef Maker::part(const ExprRef& base, const ExprRef& index) {
  if (index->op == Op::constant) {
    const auto at = static_cast<std::size_t>(ir::number_as_integer(index->constant().scalars[0]));
    if (base->type.structure) return checked::member(base, base->type.structure->members.at(at).name, where, where);
    if (base->type.is(ir::Type::Kind::vector) && at < base->type.rows) return swizzle(base, {lane_names[at]});
  }
  return leniently({base, index}, [&](const Args& each) { return checked::index(each[0], each[1], where); });
}

ExprRef Maker::part(const ExprRef& base, std::uint32_t index) {
  return part(base, number(ir::Scalar::i32, std::int64_t{index}));
}

ExprRef Maker::swizzle(const ExprRef& vector, std::string lanes) {
  if (lanes == lane_names.substr(0, vector->type.rows)) return vector;
  if (vector->op != Op::swizzle) return checked::member(vector, lanes, where, where);
  for (char& lane : lanes) lane = lane_names[vector->swizzle().lanes[lane_names.find(lane)]];
  return swizzle(vector->args[0], std::move(lanes));
}

ExprRef Maker::number(ir::Scalar scalar, ir::Number value) const { return checked::literal(scalar, value, where); }

ExprRef Maker::use(const ir::VariableRef& variable) const {
  return ir::make_expr({.op = Op::variable, .type = variable->type, .where = where, .payload = variable});
}

ExprRef Maker::library(std::string_view name, Args args) const {
  static const ir::Module module = wgsl::read(embedded_source("glsl/builtins.wgsl")).module;
  return checked::call(module.function(name), std::move(args), where);
}

ExprRef Maker::helper(const std::string& name, Args args, const std::function<ExprRef(const Args&)>& body) {
  std::string signature = name;
  for (const ExprRef& arg : args)
    signature += fmt::format(" {}{}", to_string(arg->type), fmt::ptr(arg->type.structure.get()));
  ir::FunctionRef& made = helpers_[signature];
  if (!made) {
    ir::Function function{.name = name, .where = where};
    if (args[0]->type.is(ir::Type::Kind::vector)) function.name += std::to_string(args[0]->type.rows);
    Args uses;
    for (const ExprRef& arg : args) {
      function.parameters.push_back(ir::make_variable(
          {.kind = ir::Variable::Kind::parameter, .name = {lane_names[uses.size()]}, .type = arg->type}));
      uses.push_back(use(function.parameters.back()));
    }
    const ExprRef result = body(uses);
    function.result = result->type;
    function.body.push_back({ir::Return{result}, where});
    made = ir::make_function(std::move(function));
  }
  return checked::call(made, std::move(args), where);
}

}  // namespace lacquer::spirv
