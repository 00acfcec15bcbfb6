#pragma once

#include <functional>
#include <span>

#include "shader/ir/ir.h"

namespace lacquer::spirv {

struct Global {
  /// Inputs and outputs are private variables. Only a uniform block has a binding.
  ir::VariableRef variable;
  ir::VariableRef sampler;  ///< Goes with the texture, for a `sampler2D`.
};

struct Shader {
  ir::FunctionRef main;  ///< An ordinary function.
  std::vector<Global> globals;
};

/// Rebuilds the author's code from a fragment shader as glslang writes it: unoptimised, and with debug information.
/// `locate` gives the place of one of its line numbers.
Shader read(std::span<const std::uint32_t> words, const std::function<Location(std::uint32_t line)>& locate);

}  // namespace lacquer::spirv
