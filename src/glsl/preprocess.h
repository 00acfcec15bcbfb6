#pragma once

// Lacquer runs GLSL's preprocessor itself. That bounds what macros can cost, keeps each token's place, and lets the
// language be told from the code that counts.

#include <functional>

#include "glsl/lexer.h"

namespace lacquer::glsl {

struct Unit {
  Location start;  ///< Of the last source.
  Tokens tokens;
  Tokens comments;  ///< Outside of any `#if` that is off.
  int version = 0;  ///< 0 if none is given.
  bool is_es = true;
};

/// Gives the file that an `#include` names, or null if it has been read already.
using Includer = std::function<SourceRef(const Location& path)>;

/// The sources follow one another, and share their macros. With no `includer`, `#include` is an error.
Unit preprocess(std::span<const SourceRef> sources, const Includer& includer = {});

/// The name in the definition or declaration of a function, or null.
const Token* find_function(const Tokens& tokens, std::string_view name);

}  // namespace lacquer::glsl
