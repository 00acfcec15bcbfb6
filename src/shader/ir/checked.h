#pragma once

// Expressions made from what an author wrote. Each function applies WGSL's rules: it picks the overload, converts
// abstract operands, folds constants, and fails at `where` or at an operand if the rules are broken.
// A constant result may be abstract; pass it through `convert` or `concretize` before it goes into a statement.

#include "shader/ir/ir.h"

namespace lacquer::ir::checked {

ExprRef literal(Scalar scalar, Number value, const Location& where);

/// The value as a `type`, which only an abstract value can become without being one already.
ExprRef convert(ExprRef value, const Type& type);
/// Gives an abstract value its default type, made of i32 or f32.
ExprRef concretize(ExprRef value);

/// A unary or binary operator, other than `&` and `*` on memory.
ExprRef operation(Op op, std::vector<ExprRef> args, const Location& where);
ExprRef call_builtin(const Builtin& builtin, std::vector<ExprRef> args, const Location& where);
ExprRef call(const FunctionRef& function, std::vector<ExprRef> args, const Location& where);

ExprRef construct(const Type& type, std::vector<ExprRef> args, const Location& where);
/// As `vec3(...)`, `mat2x2(...)` or `array(...)`: only the kind, rows and columns of `shape` count.
ExprRef construct_inferred(Type shape, std::vector<ExprRef> args, const Location& where);
ExprRef bitcast(const Type& type, ExprRef value, const Location& where);

/// A struct's member or a vector's swizzle. Errors about the name are placed at `name_where`.
ExprRef member(ExprRef base, std::string_view name, const Location& where, const Location& name_where);
ExprRef index(ExprRef base, ExprRef position, const Location& where);

/// The memory that an expression names.
struct Memory {
  AddressSpace space;
  Access access;
};
/// Nothing for a mere value.
std::optional<Memory> memory_of(const Expr& expr);

ExprRef address_of(ExprRef place, const Location& where);
ExprRef dereference(ExprRef pointer, const Location& where);

/// An array with a constant count, or with none if that is 0.
Type array_of(const Type& element, std::uint64_t count, const Location& where);
/// Fails for a type past limits::type_depth.
void limit_depth(const Type& type, const Location& where);
/// Fails for a type past limits::value_scalars.
void limit_value(const Type& type, const Location& where);

}  // namespace lacquer::ir::checked
