#pragma once

#include "glsl/assembler.h"

namespace lacquer::glsl {

/// A fragment shader with a `main`.
wgsl::Shader read_plain(const SourceRef& source);
/// A shader of gl-transitions.com, which becomes a morph.
wgsl::Shader read_transition(const SourceRef& source);
/// ShaderToy's Image tab.
wgsl::Shader read_toy(const SourceRef& source);
/// The JSON that the site exports, with its Common tab and its buffers.
wgsl::Shader read_toy_export(const SourceRef& source);

/// A pass with a `mainImage`. Code that has none is taken as its body.
PassCode toy_pass(Unit unit);

}  // namespace lacquer::glsl
