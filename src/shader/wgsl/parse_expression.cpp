#include <algorithm>

#include "shader/ir/signature.h"
#include "shader/limits.h"
#include "shader/wgsl/parser.h"
#include "shader/wgsl/words.h"

namespace lacquer::wgsl::syntax {
namespace {

using ir::Op;

std::optional<Op> operator_among(const Token& token, Op first, Op last) {
  if (token.kind != Token::Kind::symbol || std::string_view("),;]{").contains(token.text[0])) return std::nullopt;
  for (auto each = std::to_underlying(first); each <= std::to_underlying(last); ++each)
    if (token.text == ir::symbol_of(Op{each})) return Op{each};
  return std::nullopt;
}

/// As in C and naga. The standard agrees wherever it allows two operators to meet without parentheses.
int precedence_of(Op op) {
  switch (op) {
    case Op::logical_or: return 1;
    case Op::logical_and: return 2;
    case Op::bit_or: return 3;
    case Op::bit_xor: return 4;
    case Op::bit_and: return 5;
    case Op::equal:
    case Op::not_equal: return 6;
    case Op::shift_left:
    case Op::shift_right: return 8;
    case Op::add:
    case Op::subtract: return 9;
    default: return op >= Op::less ? 7 : 10;
  }
}

bool can_have_template(const Token& token) {
  if (token.kind != Token::Kind::word) return false;
  return token.is("var") || token.is("bitcast") || find_predeclared_type(token.text);
}

Token part_of(Token token, std::size_t first, std::size_t count = std::string_view::npos) {
  if (token.span.size() == token.text.size()) token.span = token.span.substr(first, count);
  token.text = token.text.substr(first, count);
  return token;
}

}  // namespace

std::vector<Token> mark_templates(const std::vector<Token>& tokens) {
  struct Candidate {
    std::size_t position;
    int depth;
  };
  std::vector<Candidate> pending;
  int depth = 0;
  std::vector<Token> out;
  out.reserve(tokens.size());
  const auto is_open = [&] { return !pending.empty() && pending.back().depth >= depth; };
  for (Token token : tokens) {
    while (token.kind == Token::Kind::symbol && token.text.starts_with('>') && is_open()) {
      out[pending.back().position].text = template_open;
      pending.pop_back();
      out.emplace_back(part_of(token, 0, 1)).text = template_close;
      token = part_of(token, 1);
    }
    if (token.kind == Token::Kind::symbol) {
      if (token.text.empty()) continue;
      if (token.is("<") && !out.empty() && can_have_template(out.back())) {
        pending.push_back({out.size(), depth});
      } else if (token.is("(") || token.is("[")) {
        ++depth;
      } else if (token.is(")") || token.is("]") || token.is("&&") || token.is("||")) {
        while (is_open()) pending.pop_back();
        if (token.text.size() == 1) --depth;
      } else if (token.is(";") || token.is("{") || token.is(":") || token.is("=")) {
        pending.clear();
      }
    }
    out.push_back(token);
  }
  return out;
}

Expr Parser::node(Expr expr, std::size_t first) {
  expr.span = span_from(first);
  for (const Expr& arg : expr.args) expr.depth = std::max(expr.depth, arg.depth + 1);
  for (const Expr& arg : expr.templates) expr.depth = std::max(expr.depth, arg.depth + 1);
  if (expr.depth > limits::expression_depth) {
    refuse(Code::limit, tokens_[at_ - 1].span,
           fmt::format("this expression is over {} levels deep", limits::expression_depth), "split it with 'let'");
  }
  current_.depth = std::max(current_.depth, nesting_ + expr.depth);
  return expr;
}

Expr Parser::expression(int least_precedence) {
  const std::size_t first = at_;
  Expr left = unary();
  while (const std::optional<Op> op = operator_among(peek(), Op::add, Op::greater_equal)) {
    if (precedence_of(*op) < least_precedence) break;
    ++at_;
    Expr both{.kind = Expr::Kind::operation, .op = *op};
    both.args.reserve(2);
    both.args.push_back(std::move(left));

    // The writer may have to put this operand in parentheses, so they are counted here.
    const int implied = *op > Op::remainder ? 1 : 0;
    brackets_ += implied;
    both.args.push_back(expression(precedence_of(*op) + 1));
    brackets_ -= implied;
    left = node(std::move(both), first);
  }
  return left;
}

Expr Parser::unary() {
  const std::size_t first = at_;
  if (++brackets_ > limits::bracket_depth)
    refuse(Code::limit, peek().span,
           fmt::format("brackets and prefix operators nest more than {} deep", limits::bracket_depth));
  const std::optional<Op> op = operator_among(peek(), Op::address_of, Op::complement);
  Expr expr = op ? Expr{.kind = Expr::Kind::operation, .op = *op} : primary();
  if (op) {
    ++at_;
    expr.args.push_back(unary());
    expr = node(std::move(expr), first);
  }
  while (accept(".") || accept("[")) {
    Expr access{.kind = tokens_[at_ - 1].is(".") ? Expr::Kind::member : Expr::Kind::index};
    access.args.push_back(std::move(expr));
    if (access.kind == Expr::Kind::member) {
      const Token& member = name("a member");
      access.text = member.text;
      access.text_span = member.span;
    } else {
      access.args.push_back(expression());
      expect("]");
    }
    expr = node(std::move(access), first);
  }
  --brackets_;
  return expr;
}

Expr Parser::primary() {
  const std::size_t first = at_;
  const Token& token = peek();
  if (token.kind == Token::Kind::number || token.is("true") || token.is("false")) {
    ++at_;
    return {.kind = Expr::Kind::literal, .span = token.span, .text = token.text};
  }
  if (accept("(")) {
    Expr inner = expression();
    expect(")");
    return inner;
  }
  if (token.kind != Token::Kind::string && (token.kind != Token::Kind::word || is_keyword(token.text)))
    fail_expected(origin_.source, token, "an expression");
  Expr expr = reference();
  if (!accept("(")) return expr;
  expr.kind = Expr::Kind::call;
  list(")", [&] { expr.args.push_back(expression()); });
  return node(std::move(expr), first);
}

Expr Parser::plain_word() {
  const Token& word = name();
  return {.span = word.span, .text = word.text, .text_span = word.span};
}

Expr Parser::reference() {
  const std::size_t first = at_;
  const bool quoted = peek().kind == Token::Kind::string && peek(1).is("::");
  Path path{quoted ? tokens_[at_++].text : name("a type").text};
  while (accept("::")) path.push_back(name().text);
  Expr expr{.text = path.back(), .text_span = span_from(first)};
  if (path.size() > limits::path_segments)
    refuse(Code::limit, expr.text_span, fmt::format("a path may have {} segments", limits::path_segments));
  bind(expr, std::move(path));
  if (accept(template_open)) {
    do expr.templates.push_back(expression());
    while (accept(",") && !peek().is(template_close));
    expect(template_close);
  }
  return node(std::move(expr), first);
}

void Parser::bind(Expr& expr, Path path) {
  const auto found = path.size() == 1 ? locals_.find(expr.text) : locals_.end();
  if (found == locals_.end() || found->second.empty()) {
    expr.use = static_cast<int>(current_.uses.size());
    current_.uses.push_back({std::move(path), expr.text_span});
    return;
  }
  expr.local = found->second.back().index;
  for (const Target& target : targets_) {
    if (expr.local >= target.first_skipped && expr.local < target.end_skipped)
      refuse(Code::type, expr.text_span, fmt::format("a 'continue' skips the declaration of '{}'", expr.text));
  }
}

}  // namespace lacquer::wgsl::syntax
