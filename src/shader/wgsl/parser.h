#pragma once

#include <initializer_list>
#include <unordered_map>

#include "base/failure.h"
#include "shader/wgsl/syntax.h"

namespace lacquer::wgsl::syntax {

/// Recursive descent. Besides the grammar, it applies the rules that need no types: scopes, and where jumps may be.
class Parser {
 public:
  Parser(const SourceRef& source, const std::vector<Token>& tokens);
  Unit unit();

 private:
  // parser.cpp: tokens and declarations.
  const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const Token& name(std::string_view what = "a name");
  /// From the token at `first` to the last one taken.
  std::string_view span_from(std::size_t first) const;
  [[noreturn]] void refuse(Code code, std::string_view span, std::string message, std::string hint = {}) const;
  std::string_view one_of(std::string_view what, std::initializer_list<std::string_view> choices);

  /// Items with commas between them, and perhaps after the last, up to and including `closer`.
  template <class Item>
  void list(std::string_view closer, const Item& item) {
    while (!peek().is(closer)) {
      item();
      if (!accept(",")) break;
    }
    expect(closer);
  }

  bool directive(Unit& unit);
  void diagnostic_control();
  Attributes attributes();
  void declaration();
  void function();
  Binding named(Attributes attributes);
  Binding part();
  Binding variable(Attributes attributes);

  // parse_expression.cpp
  Expr expression(int least_precedence = 1);
  Expr unary();
  Expr primary();
  /// A name with any template arguments.
  Expr reference();
  Expr plain_word();
  Expr node(Expr expr, std::size_t first);
  void bind(Expr& expr, Path path);

  // parse_statement.cpp
  void declare(Binding& binding);
  void open_scope() { scopes_.push_back(local_names_.size()); }
  void close_scope();
  void nest(int levels);
  void statement_attributes();
  void statements(Block& into, std::string_view stop = "}");
  Block block();
  Stmt statement();
  void simple_statement(Stmt& stmt, bool may_declare);
  void branch(Stmt& stmt);
  void choice(Stmt& stmt);
  void loop(Stmt& stmt);
  void continuing(Stmt& stmt);
  void jump(Stmt& stmt);

  /// What `break` and `continue` refer to.
  struct Target {
    enum class Kind { loop, continuing, choice } kind;
    int first_skipped = -1;  ///< Of a loop, the locals that a `continue` jumps past.
    int end_skipped = -1;
  };

  Location origin_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  Declaration current_;
  int brackets_ = 0;
  int nesting_ = 0;
  std::vector<Target> targets_;

  struct Local {
    int index;
    std::size_t scope;
  };
  std::unordered_map<std::string_view, std::vector<Local>> locals_;
  std::vector<std::string_view> local_names_;
  std::vector<std::size_t> scopes_;  ///< How many of `local_names_` there were as each opened.
};

/// What the brackets of a template list become, so that they are not taken for operators.
inline constexpr std::string_view template_open = "<.";
inline constexpr std::string_view template_close = ".>";

/// The standard's template list discovery, for the predeclared names that alone can have one.
std::vector<Token> mark_templates(const std::vector<Token>& tokens);

}  // namespace lacquer::wgsl::syntax
