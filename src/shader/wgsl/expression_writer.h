#pragma once

#include <set>
#include <span>
#include <unordered_map>

#include "shader/ir/ir.h"

namespace lacquer::wgsl {

/// Whether WGSL has a way to write the type.
bool can_spell(const ir::Type& type);
/// Whether an expression is written as the name of a `const`.
bool is_written_by_name(const ir::Expr& expr);

/// Appends types and expressions to a text, and notes what they need of the language.
class ExpressionWriter {
 public:
  void write(std::string_view piece) { text += piece; }
  void write(const ir::Type& type);
  void write(const ir::ExprRef& expr) { expression(*expr); }

  /// A constant in full, whatever its name. Advances `scalars` past it.
  void value(const ir::Type& type, std::span<const ir::Number>& scalars);
  void zero(const ir::Type& type);

  std::string text;
  int indent = 0;
  /// Of structs, members, variables, functions, and expressions that use a named constant.
  std::unordered_map<const void*, std::string> names;
  std::set<std::string_view> extensions;
  std::set<std::string_view> relaxed_rules;  ///< The uniformity diagnostics that the text might trip.
  std::set<std::string_view> builtins;

 private:
  void expression(const ir::Expr& expr);
  void operand(const ir::Expr& expr, bool needs_parentheses, bool needs_suffix);
  void arguments(const ir::Expr& call);
  void builtin(const ir::Expr& call);
  void postfix(const ir::Expr& expr);
  void binary(const ir::Expr& expr);
  void constructor(const ir::Type& type);
  void number(ir::Scalar scalar, const ir::Number& number, bool needs_suffix);
  void predeclared_value(const ir::Struct& structure, std::span<const ir::Number>& scalars);
  void comma();
  std::string_view name_of(const void* declaration, const std::string& own) const;
};

}  // namespace lacquer::wgsl
