#pragma once

// In the component lacquer::glsl.

#include <lacquer/shader_backend.h>

namespace lacquer {

/// "ShaderToy", "gl-transitions", "GLSL" and "Shader JSON", for LibraryDesc::backends.
[[nodiscard]] ShaderBackends glsl_backends();

}  // namespace lacquer
