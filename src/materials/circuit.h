#pragma once

#include <lacquer/material_graph.h>

#include <span>
#include <unordered_map>

#include "shader/ir/ir.h"

namespace lacquer {

/// Builds straight-line code out of calls. What is constant is worked out, and what is asked for twice is made once, so
/// equal values are equal pointers. Each call is a `let` of its own, so no expression is more than a few levels deep.
class Circuit {
 public:
  /// A float, or a vector of up to four. Those that are too large become the largest, and NaN becomes 0.
  ir::ExprRef constant(std::span<const double> numbers);
  ir::ExprRef number(double value) { return constant(std::span(&value, 1)); }
  /// At its own width. One that has no numbers is 0.
  ir::ExprRef constant(const PinValue& value);

  /// Casts the arguments to the types of the parameters. The function must give the same result each time.
  ir::ExprRef call(const ir::FunctionRef& function, std::vector<ir::ExprRef> args = {});
  ir::ExprRef member(const ir::ExprRef& structure, std::uint32_t index);
  /// A scalar has itself in every lane.
  ir::ExprRef lane(const ir::ExprRef& value, int index);
  /// Such as "rgb" or "x".
  ir::ExprRef swizzle(const ir::ExprRef& value, std::string_view letters);
  /// Of one to four scalars.
  ir::ExprRef vector(std::vector<ir::ExprRef> lanes);
  /// Of two values of one type, which are not both constant unless one of them is all ones.
  ir::ExprRef multiply(const ir::ExprRef& a, const ir::ExprRef& b);

  /// A narrower vector has the first lanes. A wider one is filled with a scalar, or else with 0, and its fourth lane is
  /// 1. A bool is 0 or 1, and is true above 0.5. An integer is the nearest.
  ir::ExprRef cast(const ir::ExprRef& value, const ir::Type& type);

  /// The statements that `results` need, in order. `inputs` declares variables that came from outside.
  ir::Block code_for(const ir::Block& results, const ir::Block& inputs) const;

 private:
  /// With a `name`, a value that is not constant gets a `let`.
  ir::ExprRef intern(const ir::ExprRef& made, std::string_view name = {});
  /// Null if it is not a constant.
  ir::ExprRef evaluate(const ir::ExprRef& expr);

  ir::Block lets_;
  std::unordered_map<std::string, ir::ExprRef> known_;
  std::unordered_map<ir::FunctionRef, bool> interpretable_;
};

/// Whether it is a constant with that number in every lane.
bool is_all(const ir::ExprRef& value, double number);

/// The nearest finite float; 0 for NaN.
double finite_float(double number);

}  // namespace lacquer
