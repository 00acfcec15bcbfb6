#include <algorithm>
#include <ranges>

#include "shader/ir/signature.h"
#include "shader/limits.h"
#include "shader/wgsl/parser.h"
#include "shader/wgsl/words.h"

namespace lacquer::wgsl::syntax {
namespace {

using ir::Op;
using Kind = Stmt::Kind;

std::optional<Op> compound_operator(const Token& token) {
  if (token.kind != Token::Kind::symbol || !token.text.ends_with('=')) return std::nullopt;
  for (auto each = std::to_underlying(Op::add); each <= std::to_underlying(Op::shift_right); ++each)
    if (token.text.substr(0, token.text.size() - 1) == ir::symbol_of(Op{each})) return Op{each};
  return std::nullopt;
}

}  // namespace

void Parser::declare(Binding& binding) {
  std::vector<Local>& same_name = locals_[binding.name];
  if (!same_name.empty() && same_name.back().scope == scopes_.size())
    refuse(Code::type, binding.span, fmt::format("'{}' is already declared", binding.name));
  binding.local = current_.local_count++;
  same_name.push_back({binding.local, scopes_.size()});
  local_names_.push_back(binding.name);
}

void Parser::close_scope() {
  for (; local_names_.size() > scopes_.back(); local_names_.pop_back()) locals_[local_names_.back()].pop_back();
  scopes_.pop_back();
}

void Parser::nest(int levels) {
  nesting_ += levels;
  current_.depth = std::max(current_.depth, nesting_);
  if (nesting_ <= limits::statement_depth) return;
  refuse(Code::limit, peek().span, fmt::format("statements nest more than {} deep", limits::statement_depth),
         "each block is a level, and so is each 'if', 'else if', 'switch', 'case' and loop");
}

void Parser::statement_attributes() {
  for (const Attribute& attribute : attributes()) {
    if (attribute.name != "diagnostic")
      refuse(Code::syntax, attribute.span, fmt::format("@{} does not apply to a statement", attribute.name));
  }
}

void Parser::statements(Block& into, std::string_view stop) {
  nest(1);
  while (!peek().is("}") && !peek().is(stop)) {
    if (!accept(";")) into.push_back(statement());
  }
  nest(-1);
}

Block Parser::block() {
  Block body;
  statement_attributes();
  expect("{");
  open_scope();
  statements(body);
  close_scope();
  expect("}");
  return body;
}

Stmt Parser::statement() {
  const bool has_attributes = peek().is("@");
  statement_attributes();
  Stmt stmt{.span = peek().span};
  if (peek().is("{")) {
    stmt.body = block();
  } else if (accept("if")) {
    branch(stmt);
  } else if (accept("switch")) {
    choice(stmt);
  } else if (peek().is("loop") || peek().is("for") || peek().is("while")) {
    loop(stmt);
  } else if (has_attributes) {
    fail_expected(origin_.source, peek(), "a block, 'if', 'switch' or loop");
  } else {
    const std::size_t first = at_;
    if (peek().is("return") || peek().is("break") || peek().is("continue")) {
      jump(stmt);
    } else if (accept("discard")) {
      stmt.kind = Kind::discard;
    } else if (accept("const_assert")) {
      stmt.kind = Kind::assertion;
      stmt.exprs.push_back(expression());
    } else {
      simple_statement(stmt, true);
    }
    stmt.span = span_from(first);
    expect(";");
  }
  return stmt;
}

void Parser::simple_statement(Stmt& stmt, bool may_declare) {
  const Token& token = peek();
  stmt.span = token.span;
  if (may_declare && (token.is("let") || token.is("var") || token.is("const"))) {
    stmt.kind = Kind::declare;
    stmt.binding = std::make_unique<Binding>(variable({}));
    return declare(*stmt.binding);
  }
  if (accept("_")) {
    expect("=");
    stmt.kind = Kind::ignore;
    return stmt.exprs.push_back(expression());
  }
  if (token.kind == Token::Kind::end || is_keyword(token.text))
    fail_expected(origin_.source, token, token.kind == Token::Kind::end ? "'}'" : "a statement");

  stmt.exprs.push_back(unary());
  stmt.op = compound_operator(peek());
  if (peek().is("++") || peek().is("--")) {
    stmt.kind = Kind::increment;
    stmt.op = tokens_[at_++].is("++") ? Op::add : Op::subtract;
  } else if (stmt.op || peek().is("=")) {
    ++at_;
    stmt.kind = Kind::assign;
    stmt.exprs.push_back(expression());
  } else if (stmt.exprs[0].kind == Expr::Kind::call) {
    stmt.kind = Kind::call;
  } else {
    fail_expected(origin_.source, peek(), "an assignment or a call");
  }
}

void Parser::branch(Stmt& stmt) {
  nest(1);
  stmt.kind = Kind::branch;
  stmt.exprs.push_back(expression());
  stmt.body = block();
  if (accept("else")) {
    if (accept("if")) {
      branch(stmt.after.emplace_back(Stmt{.span = tokens_[at_ - 1].span}));
    } else {
      stmt.after = block();
    }
  }
  nest(-1);
}

void Parser::choice(Stmt& stmt) {
  nest(1);
  stmt.kind = Kind::choice;
  stmt.exprs.push_back(expression());
  statement_attributes();
  expect("{");
  targets_.push_back({Target::Kind::choice});
  bool has_default = false;
  while (!accept("}")) {
    Stmt& clause = stmt.body.emplace_back(Stmt{.kind = Kind::clause, .span = peek().span});
    const bool is_list = accept("case");
    if (!is_list && !peek().is("default")) fail_expected(origin_.source, peek(), "'case' or 'default'");
    do {
      if (accept("default")) {
        if (has_default) refuse(Code::type, tokens_[at_ - 1].span, "this 'switch' already has a default");
        has_default = clause.is_default = true;
      } else {
        clause.exprs.push_back(expression());
      }
    } while (is_list && accept(",") && !peek().is(":") && !peek().is("{"));
    accept(":");
    nest(1);
    clause.body = block();
    nest(-1);
  }
  if (!has_default) refuse(Code::type, stmt.span, "a 'switch' needs a default");
  targets_.pop_back();
  nest(-1);
}

void Parser::loop(Stmt& stmt) {
  nest(1);
  open_scope();
  stmt.kind = Kind::loop;
  const Token& keyword = tokens_[at_++];
  if (keyword.is("for")) {
    expect("(");
    if (!peek().is(";")) simple_statement(stmt.start.emplace_back(), true);
    expect(";");
    if (!peek().is(";")) stmt.exprs.push_back(expression());
    expect(";");
    if (!peek().is(")")) simple_statement(stmt.after.emplace_back(), false);
    expect(")");
  } else if (keyword.is("while")) {
    stmt.exprs.push_back(expression());
  }
  targets_.push_back({Target::Kind::loop});
  if (keyword.is("loop")) {
    statement_attributes();
    expect("{");
    statements(stmt.body, "continuing");
    if (accept("continuing")) continuing(stmt);
    expect("}");
  } else {
    stmt.body = block();
  }
  targets_.pop_back();
  close_scope();
  nest(-1);
}

void Parser::continuing(Stmt& stmt) {
  Target& target = targets_.back();
  target.kind = Target::Kind::continuing;
  if (target.first_skipped >= 0) target.end_skipped = current_.local_count;
  statement_attributes();
  expect("{");
  open_scope();
  nest(1);
  statements(stmt.after, "break");
  if (accept("break")) {
    if (!accept("if")) refuse(Code::type, tokens_[at_ - 1].span, "only 'break if' can leave a 'continuing' block");
    stmt.after.emplace_back(Stmt{.kind = Kind::break_if}).exprs.push_back(expression());
    expect(";");
  }
  nest(-1);
  close_scope();
  expect("}");
}

void Parser::jump(Stmt& stmt) {
  const Token& keyword = tokens_[at_++];
  stmt.kind = keyword.is("return") ? Kind::exit : keyword.is("break") ? Kind::leave : Kind::next;
  if (stmt.kind == Kind::exit && !peek().is(";")) stmt.exprs.push_back(expression());
  if (peek().is("if")) refuse(Code::syntax, keyword.span, "'break if' must end a 'continuing' block");
  for (Target& target : targets_ | std::views::reverse) {
    if (target.kind == Target::Kind::continuing)
      refuse(Code::type, keyword.span, fmt::format("'{}' cannot leave a 'continuing' block", keyword.text));
    if (stmt.kind == Kind::leave) return;
    if (stmt.kind == Kind::next && target.kind == Target::Kind::loop) {
      if (target.first_skipped < 0) target.first_skipped = current_.local_count;
      return;
    }
  }
  if (stmt.kind != Kind::exit)
    refuse(Code::type, keyword.span, fmt::format("this '{}' is not in a loop", keyword.text));
}

}  // namespace lacquer::wgsl::syntax
