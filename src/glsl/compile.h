#pragma once

#include "glsl/preprocess.h"
#include "glsl/spirv/reader.h"

namespace lacquer::glsl {

/// Runs glslang on a fragment shader, and reads what it makes. Errors and IR nodes are placed at the tokens.
spirv::Shader compile(const Unit& unit);

}  // namespace lacquer::glsl
