#pragma once

#include <lacquer/shader_backend.h>

#include "shader/wgsl/reader.h"

namespace lacquer::glsl {

/// Renzora's `.shader` file: code in one of `languages` or in WGSL, and values for its parameters.
wgsl::Shader read_shader_json(const SourceRef& source, const ShaderBackends& languages);

}  // namespace lacquer::glsl
