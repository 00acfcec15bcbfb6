#pragma once

#include <initializer_list>
#include <unordered_set>

#include "base/failure.h"
#include "shader/wgsl/imports.h"

namespace lacquer::wgsl {

/// What a declaration stands for. An expression is the value of a `const`.
using Symbol = std::variant<std::monostate, ir::Type, ir::ExprRef, ir::VariableRef, ir::FunctionRef>;

/// What the declarations of one shader share.
struct ShaderState {
  const syntax::Unit& root;
  std::function<ir::VariableRef(std::string_view name)> provide;  ///< May be empty.
  std::size_t folded_scalars = 0;
  int skipped_errors = 0;
  std::unordered_set<const ir::Function*> must_use;
  std::unordered_set<std::uint32_t> override_ids;
  std::unordered_set<const ir::Struct*> uniform_layouts;  ///< Those already found to be sound.
};

/// Turns one declaration into IR and checks it, once all that it uses has been.
class Resolver {
 public:
  /// `uses` has an entry for each of the declaration's, which is null if no file declares that name.
  Resolver(ShaderState& shader, const File& file, const syntax::Declaration& declaration,
           std::vector<const Symbol*> uses);
  Symbol resolve();

 private:
  Location at(std::string_view span) const { return origin_.of(span); }
  [[noreturn]] void refuse(std::string_view span, std::string message, std::string hint = {}) const;
  void require(bool syntax::Unit::* enabled, std::string_view extension, std::string_view span) const;
  /// The position of a word among `choices`.
  std::size_t choose(const syntax::Expr& word, std::string_view what, std::span<const std::string_view> choices) const;
  std::size_t choose(const syntax::Expr& word, std::string_view what,
                     std::initializer_list<std::string_view> choices) const {
    return choose(word, what, std::span(choices));
  }

  // resolve_declaration.cpp
  void allow(const syntax::Attributes& attributes, std::initializer_list<std::string_view> names, std::string_view on);
  std::optional<std::uint32_t> number(const syntax::Attributes& attributes, std::string_view name,
                                      std::int64_t least = 0, std::int64_t most = INT32_MAX);
  ir::Interface interface(const syntax::Attributes& attributes, const ir::Type& type);
  ir::Member member(const syntax::Binding& binding, bool is_last);
  ir::Type structure();
  /// Null if there is none. Fills in `type` from whichever of the type and the value is given.
  ir::ExprRef initial_value(const syntax::Binding& binding, ir::Type& type);
  ir::ExprRef named_constant(const syntax::Binding& binding);
  void assertion(const syntax::Expr& condition);
  ir::VariableRef override_constant();
  ir::VariableRef global();
  ir::VariableRef parameter(const syntax::Binding& binding);
  void stage();
  ir::FunctionRef function();

  // resolve_type.cpp
  ir::Type type(const syntax::Expr& expr);
  ir::Type instantiate(ir::Type shape, const syntax::Expr& expr);
  ir::Type array(const syntax::Expr& expr);
  /// An address space, and the access that is given with it or goes with it.
  std::pair<ir::AddressSpace, ir::Access> memory(const syntax::Expr& space, const syntax::Expr* access);

  // resolve_expression.cpp
  const Symbol* lookup(const syntax::Expr& name) const;
  [[noreturn]] void refuse_name(const syntax::Expr& name, std::string_view wanted) const;
  /// Any expression, even one that names memory which cannot be loaded or calls a function with no result.
  ir::ExprRef expression(const syntax::Expr& expr);
  ir::ExprRef value(const syntax::Expr& expr);
  std::vector<ir::ExprRef> values(const std::vector<syntax::Expr>& exprs);
  ir::ExprRef constant(const syntax::Expr& expr);
  ir::ExprRef condition(const syntax::Expr& expr);
  /// Fails unless its value is known when the pipeline is made.
  void expect_fixed(const ir::ExprRef& expr) const;
  ir::ExprRef literal(const syntax::Expr& expr);
  ir::ExprRef name(const syntax::Expr& expr);
  ir::ExprRef call(const syntax::Expr& expr);
  ir::ExprRef operation(const syntax::Expr& expr);
  ir::ExprRef access(const syntax::Expr& expr);

  // resolve_statement.cpp
  ir::Block block(std::span<const syntax::Stmt> stmts);
  void statement(const syntax::Stmt& stmt, ir::Block& into);
  void simple_statement(const syntax::Stmt& stmt, ir::Block& into);
  void declare(const syntax::Stmt& stmt, ir::Block& into);
  ir::Assign assign(const syntax::Stmt& stmt);
  ir::Evaluate evaluate(const syntax::Stmt& stmt);
  ir::Switch choice(const syntax::Stmt& stmt);
  ir::Loop loop(const syntax::Stmt& stmt);
  ir::Return exit(const syntax::Stmt& stmt);

  ShaderState& shader_;
  const File& file_;
  const syntax::Declaration& declaration_;
  const syntax::Binding& head_;
  Location origin_;
  std::vector<const Symbol*> uses_;
  std::vector<Symbol> locals_;
  ir::Function function_;
};

}  // namespace lacquer::wgsl
