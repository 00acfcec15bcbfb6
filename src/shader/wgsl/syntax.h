#pragma once

// WGSL as written. Local names are already bound to their declarations; no other name has been looked up.
// Every view points into the source, or into the value of a `#define`.

#include <optional>

#include "shader/wgsl/preprocess.h"

namespace lacquer::wgsl::syntax {

struct Expr {
  enum class Kind : std::uint8_t { literal, name, call, operation, member, index };

  Kind kind = Kind::name;
  ir::Op op = ir::Op::constant;
  std::string_view span;
  std::string_view text;  ///< Of a literal, or a name's last segment.
  std::string_view text_span;
  int local = -1;  ///< Which of its function's locals a name or call refers to,
  int use = -1;    ///< or else which of its declaration's `uses`.
  int depth = 1;
  std::vector<Expr> templates;
  std::vector<Expr> args;
};

struct Attribute {
  std::string_view name;
  std::string_view span;
  std::vector<Expr> args;
};
using Attributes = std::vector<Attribute>;

/// Any name with a type, a value or both: `const`, `let`, `var`, `override`, `alias`, a member or a parameter.
struct Binding {
  std::string_view keyword;
  std::string_view name;
  std::string_view span;  ///< Of the name.
  Attributes attributes;
  std::vector<Expr> templates;  ///< Of a `var`.
  std::optional<Expr> type;
  std::optional<Expr> value;
  int local = -1;
};

struct Stmt;
using Block = std::vector<Stmt>;

struct Stmt {
  enum class Kind : std::uint8_t {
    declare,
    assign,     ///< exprs: target, value.
    increment,  ///< exprs: target.
    call,       ///< exprs: the call.
    ignore,     ///< exprs: the value of `_ = value`.
    assertion,  ///< exprs: condition.
    branch,     ///< exprs: condition. `after` is the else block.
    choice,     ///< exprs: selector. `body` holds the clauses.
    clause,     ///< exprs: values.
    loop,       ///< exprs: any condition. `after` is the continuing block, and ends with any `break_if`.
    break_if,   ///< exprs: condition.
    scope,
    exit,  ///< exprs: any result.
    leave,
    next,
    discard,
  };

  Kind kind = Kind::scope;
  std::string_view span;
  std::optional<ir::Op> op;
  bool is_default = false;
  std::unique_ptr<Binding> binding;
  std::vector<Expr> exprs;
  Block start;
  Block body;
  Block after;
};

/// A name that is not local.
struct Use {
  Path path;
  std::string_view span;
};

struct Declaration {
  /// A function's `type` is its result, and the `value` of a `const_assert` is its condition.
  Binding head;
  std::vector<Binding> parts;  ///< Members or parameters.
  Attributes result_attributes;
  Block body;
  std::vector<Use> uses;
  int local_count = 0;
  int depth = 0;  ///< The most statements and expression levels that are inside one another.
};

struct Unit {
  bool enables_f16 = false;
  bool enables_dual_source_blending = false;
  bool enables_clip_distances = false;
  std::vector<Declaration> declarations;
};

Unit parse(const SourceRef& source, const std::vector<Token>& tokens);

}  // namespace lacquer::wgsl::syntax
