#pragma once

#include "glsl/lexer.h"

namespace lacquer::glsl {

/// The value of an `#if`, whose macros have been expanded. Names that are left count as 0.
bool evaluate_condition(std::span<const Token> tokens, const Location& directive);

}  // namespace lacquer::glsl
