#include "glsl/lexer.h"

#include <algorithm>

#include "base/failure.h"

namespace lacquer::glsl {
namespace {

using Kind = Token::Kind;

constexpr std::string_view long_symbols[] = {"<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&",
                                             "||",  "^^",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"};
constexpr std::string_view short_symbols = "+-*/%<>=!&|^~?:;,.()[]{}#";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool continues_word(char c) { return is_digit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }
bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// The length of a backslash that joins two lines, with the line ending; or 0.
std::size_t joint_length(std::string_view text) {
  return text.starts_with("\\\r\n") ? 3 : text.size() > 1 && text[0] == '\\' && is_line_end(text[1]) ? 2 : 0;
}

std::size_t number_length(std::string_view text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  const auto is_exponent_sign = [&](std::size_t at) {
    return !is_hex && (text[at] == '+' || text[at] == '-') && (text[at - 1] | 0x20) == 'e';
  };
  std::size_t end = 1;
  while (end < text.size() && (continues_word(text[end]) || text[end] == '.' || is_exponent_sign(end))) ++end;
  return end;
}

std::pair<Kind, std::size_t> classify(std::string_view text) {
  if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1])))
    return {Kind::number, number_length(text)};
  if (continues_word(text[0])) return {Kind::word, std::ranges::find_if_not(text, continues_word) - text.begin()};
  for (const std::string_view symbol : long_symbols)
    if (text.starts_with(symbol)) return {Kind::symbol, symbol.size()};
  return {short_symbols.contains(text[0]) ? Kind::symbol : Kind::stray, 1};
}

}  // namespace

Tokens lex(const Location& text) {
  Tokens tokens;
  bool opens_line = true;
  for (std::string_view rest = text.text(); !rest.empty();) {
    std::size_t length = std::max<std::size_t>(joint_length(rest), 1);
    if (is_line_end(rest[0])) {
      opens_line = true;
    } else if (rest.starts_with("//")) {
      while (length < rest.size() && !is_line_end(rest[length]))
        length += std::max<std::size_t>(joint_length(rest.substr(length)), 1);
      tokens.push_back({Kind::comment, {}, text.of(rest.substr(2, length - 2)), opens_line});
    } else if (rest.starts_with("/*")) {
      const std::size_t end = rest.find("*/", 2);
      if (end == std::string_view::npos) fail(Code::syntax, text.of(rest.substr(0, 2)), "this comment does not end");
      tokens.push_back({Kind::comment, {}, text.of(rest.substr(2, end - 2)), opens_line});
      length = end + 2;
    } else if (rest.starts_with("\u00A0")) {  // Code copied from a web page is often indented with these.
      length = 2;
    } else if (length == 1 && !std::string_view(" \t\v\f").contains(rest[0])) {
      const auto [kind, size] = classify(rest);
      length = size;
      tokens.push_back({kind, std::string(rest.substr(0, size)), text.of(rest.substr(0, size)), opens_line});
      opens_line = false;
    }
    rest.remove_prefix(length);
  }
  return tokens;
}

Tokens generated(std::string text, const Location& where) {
  Tokens tokens = lex(whole(make_source("", std::move(text))));
  std::erase_if(tokens, [](const Token& token) { return token.kind == Kind::comment; });
  for (Token& token : tokens) token.where = where;
  return tokens;
}

int bracket_step(const Token& token) {
  if (token.kind != Kind::symbol) return 0;
  return std::string_view("([{").contains(token.text[0]) ? 1 : std::string_view(")]}").contains(token.text[0]) ? -1 : 0;
}

}  // namespace lacquer::glsl
