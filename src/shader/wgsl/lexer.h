#pragma once

#include <string_view>
#include <vector>

#include "shader/ir/ir.h"

namespace lacquer::wgsl {

struct Token {
  enum class Kind : std::uint8_t {
    word,
    number,
    symbol,
    string,   ///< With its quotes.
    comment,  ///< Only those that open a line are kept; `text` has no delimiters.
    invalid,  ///< `text` says what is wrong. That is an error only if the token is used.
    end,
  };

  Kind kind = Kind::end;
  bool opens_line = false;  ///< No token but a comment is before it on its line.
  std::string_view text;
  std::string_view span;  ///< Where it is in the file, which for a `#{NAME}` is not where its text is.

  bool is(std::string_view wanted) const { return text == wanted && kind <= Kind::symbol; }
};

/// From the start of one token to the end of a later one.
inline std::string_view span_of(const Token& first, const Token& last) { return {first.span.begin(), last.span.end()}; }

/// Never fails. The tokens are views into `text`, and the last is the end.
std::vector<Token> tokenize(std::string_view text);

/// Fails at a token, saying what should have been there.
[[noreturn]] void fail_expected(const SourceRef& source, const Token& token, std::string_view expected);

/// The constant that a number token spells.
ir::ExprRef parse_literal(std::string_view text, const Location& where);

}  // namespace lacquer::wgsl
