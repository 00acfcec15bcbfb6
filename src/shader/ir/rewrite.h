#pragma once

#include <unordered_map>

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// Makes a changed copy of a function and of what it calls. Each function is rewritten once, and what does not change
/// stays shared with the original. A transform overrides the parts that it cares about.
class Rewriter {
 public:
  virtual ~Rewriter() = default;

  virtual FunctionRef function(const FunctionRef& original);
  /// By default, rewrites the arguments and the callee.
  virtual ExprRef expr(const ExprRef& original);
  /// Appends what takes the statement's place, and says whether that is any different. By default, rewrites its parts.
  virtual bool stmt(const Stmt& original, Block& out);
  /// Rewrites in place, and says whether anything changed.
  bool block(Block& statements);

 private:
  std::unordered_map<FunctionRef, FunctionRef> done_;
};

/// Puts expressions in the place of variables, and functions in the place of functions.
class Substitution : public Rewriter {
 public:
  Substitution& replace(const VariableRef& variable, ExprRef with);
  Substitution& replace(const FunctionRef& callee, FunctionRef with);

  FunctionRef function(const FunctionRef& original) override;
  ExprRef expr(const ExprRef& original) override;

 private:
  std::unordered_map<VariableRef, ExprRef> variables_;
  std::unordered_map<FunctionRef, FunctionRef> functions_;
};

}  // namespace lacquer::ir
