#pragma once

#include <functional>

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// The most rounds that a loop can run, if it counts from one constant to another.
std::optional<double> trip_count(const Loop& loop);

/// How often something happens in one call of a function. Every branch counts as taken.
struct Frequency {
  double runs = 0;      ///< At most, if `bounded`; otherwise a guess.
  bool bounded = true;  ///< Whether every loop around it has a trip count.
  double copies = 0;    ///< How many times its code appears once all calls are inlined.

  Frequency& operator+=(const Frequency& other);
};

/// Visits every expression of the function and of what it calls, once each.
void for_each_expr_counted(const FunctionRef& root, const std::function<void(const Expr&, const Frequency&)>& visit);

/// What one call of a function costs, apart from reading textures. In operations on one scalar.
struct Work {
  double arithmetic = 0;
  double transcendental = 0;
  double code_size = 0;  ///< In expressions, once all calls are inlined.
};

Work estimate_work(const FunctionRef& root);

}  // namespace lacquer::ir
