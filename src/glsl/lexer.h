#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/source.h"

namespace lacquer::glsl {

struct Token {
  enum class Kind : std::uint8_t { word, number, symbol, comment, stray };

  Kind kind = Kind::symbol;
  std::string text;  ///< Empty for a comment.
  Location where;    ///< For a comment, without its delimiters.
  bool opens_line = false;
  bool is_spent = false;  ///< A macro's name inside its own expansion, which is never expanded.

  bool is_word() const { return kind == Kind::word; }
  bool operator==(std::string_view other) const { return text == other; }
};
using Tokens = std::vector<Token>;

/// All of a source's text.
inline Location whole(const SourceRef& source) { return {source, 0, static_cast<std::uint32_t>(source->text.size())}; }

/// Fails only for a comment that does not end: what is stray may yet be skipped by `#if`.
Tokens lex(const Location& text);

/// Code of Lacquer's own. Errors in it are shown at `where`, the author's code that it is there for.
Tokens generated(std::string text, const Location& where);

/// 1 for an opening bracket of any kind, -1 for a closing one, or else 0.
int bracket_step(const Token& token);

}  // namespace lacquer::glsl
