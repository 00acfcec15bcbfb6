#pragma once

// glslang reads Vulkan's GLSL, which has no loose uniforms and no varyings. This finds them, and leaves plain globals
// in their place, which are given their meaning in the IR.

#include <optional>

#include "glsl/preprocess.h"

namespace lacquer::glsl {

struct Declared {
  enum class Role : std::uint8_t { global, uniform, handle, input, output };

  Role role = Role::global;
  std::string name;  ///< As glslang sees it.
  Location where;
  std::optional<std::uint32_t> location;
  bool has_binding = false;

  /// As the author has it, if `modernize` has renamed it.
  std::string_view spelling() const { return name == std::string(where.text()) + '_' ? where.text() : name; }
};

/// Puts today's spellings in the place of WebGL 1's, and renames what has become a keyword since.
void modernize(Tokens& tokens);

/// Every variable outside of functions, in order. A uniform's default in a comment, `// = 1.0`, becomes its
/// initialiser.
std::vector<Declared> take_interface(Tokens& tokens, const Tokens& comments = {});

}  // namespace lacquer::glsl
