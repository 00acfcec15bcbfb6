#pragma once

// What is refused with Code::limit before glslang sees it, since glslang recurses and allocates without bound.
// docs/languages.md lists these for users.

#include "glsl/lexer.h"

namespace lacquer::glsl {

namespace limits {

/// In a shader, once its macros are expanded.
inline constexpr std::size_t tokens = 200'000;
/// Tokens made on the way to those.
inline constexpr std::size_t expansion_work = 2'000'000;
/// Macro calls in the arguments of macro calls, and brackets in an `#if`.
inline constexpr int macro_depth = 64;
/// Brackets, operators and statements that each hold the next.
inline constexpr int nesting = 1000;
/// Tokens that a struct or a constant table stands for, once those that it is built from are written out.
inline constexpr std::size_t written_out = 200'000;
inline constexpr std::size_t functions = 2000;

}  // namespace limits

/// Fails for code that nests too deeply, or whose types or constants grow too large.
void check_limits(const Tokens& tokens);

}  // namespace lacquer::glsl
