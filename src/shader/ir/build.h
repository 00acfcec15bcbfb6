#pragma once

// Shorthand for making IR. Nothing here checks types: the caller knows them.

#include "shader/ir/ir.h"

namespace lacquer::ir {

ExprRef make_expr(Expr expr);
VariableRef make_variable(Variable variable);
FunctionRef make_function(Function function);

VariableRef make_private(std::string name, Type type);

/// Of one scalar or several of the same value.
ExprRef constant(const Type& type, Number value);
ExprRef use(const VariableRef& variable);
ExprRef call(const FunctionRef& function, std::vector<ExprRef> args);
ExprRef call(std::string_view builtin, Type result, std::vector<ExprRef> args);
/// With no arguments, zero.
ExprRef construct(Type type, std::vector<ExprRef> args = {});
ExprRef member(const ExprRef& structure, std::uint32_t index);
/// Appends a `let` to the block, and gives a use of it.
ExprRef let(Block& block, std::string name, ExprRef value);
/// An operator, or any other operation that needs only its arguments.
ExprRef operate(Op op, Type result, std::vector<ExprRef> args);

}  // namespace lacquer::ir
