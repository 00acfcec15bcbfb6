#pragma once

#include <functional>
#include <map>

#include "shader/ir/ir.h"

namespace lacquer::spirv {

using Args = std::vector<ir::ExprRef>;

/// Makes checked expressions at one place in the author's code. What WGSL refuses only in a constant, such as division
/// by zero, is put off until the shader runs.
class Maker {
 public:
  ir::ExprRef op(ir::Op op, Args args);
  ir::ExprRef builtin(std::string_view name, Args args);
  ir::ExprRef construct(const ir::Type& type, Args args);
  ir::ExprRef bitcast(const ir::Type& type, const ir::ExprRef& value);
  /// The same shape of another scalar.
  ir::ExprRef convert(ir::Scalar scalar, const ir::ExprRef& value);
  /// A member, lane, column or element.
  ir::ExprRef part(const ir::ExprRef& base, const ir::ExprRef& index);
  ir::ExprRef part(const ir::ExprRef& base, std::uint32_t index);
  /// Lanes are letters of "xyzw".
  ir::ExprRef swizzle(const ir::ExprRef& vector, std::string lanes);
  ir::ExprRef number(ir::Scalar scalar, ir::Number value) const;
  ir::ExprRef use(const ir::VariableRef& variable) const;

  /// Calls a function of shaders/glsl/builtins.wgsl.
  ir::ExprRef library(std::string_view name, Args args) const;
  /// Calls a function that returns `body` of its parameters, made once for each list of types.
  ir::ExprRef helper(const std::string& name, Args args, const std::function<ir::ExprRef(const Args&)>& body);

  Location where;

 private:
  ir::ExprRef leniently(Args args, const std::function<ir::ExprRef(const Args&)>& make);

  std::map<std::string, ir::FunctionRef> helpers_;
};

}  // namespace lacquer::spirv
