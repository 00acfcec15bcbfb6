#pragma once

#include <lacquer/library.h>

namespace lacquer {

struct ShaderFile {
  /// Standard WGSL with the imports folded in. It keeps the annotations, so an effect stays the same effect.
  std::string wgsl;
  /// Null for a module of helpers, or a shader with stages of its own and no `@effect` or `@pass` line.
  EffectRef effect;
};

/// Reads and checks any shader, whether or not it is an effect. Needs no device.
[[nodiscard]] Result<ShaderFile> compile_shader(const std::string& path, const LibraryDesc& desc = {});

}  // namespace lacquer
