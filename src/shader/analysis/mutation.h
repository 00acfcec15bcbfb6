#pragma once

#include <unordered_map>
#include <unordered_set>

#include "shader/ir/ir.h"

namespace lacquer::ir {

using VariableSet = std::unordered_set<const Variable*>;

/// The variables that the block assigns to, wholly or in part, or takes the address of. Calls are not followed.
VariableSet mutated_in(const Block& block);

/// Says what code can do other than give a value: write memory that outlives it, discard or synchronise.
class SideEffects {
 public:
  bool in(const ExprRef& expr);

 private:
  bool in(const Function& function);

  std::unordered_map<const Function*, bool> known_;
};

}  // namespace lacquer::ir
