#pragma once

#include <unordered_set>

#include "shader/ir/rewrite.h"

namespace lacquer::ir {

/// Puts values, which have no side effects, in the place of variables. Where only a member or an element of a
/// constructor is used, only that is put in. Fails if code takes the address of what is then no longer in memory.
class PartSubstitution : public Substitution {
 public:
  ExprRef expr(const ExprRef& original) override;

 private:
  std::unordered_set<ExprRef> put_in_;
};

}  // namespace lacquer::ir
