#pragma once

#include <span>

#include "effects/inject.h"

namespace lacquer::glsl {

/// A uniform that Lacquer fills in.
struct KnownUniform {
  enum class Scope : std::uint8_t {
    declared,    ///< In a shader that declares it, and gives it no default.
    everywhere,  ///< ShaderToy's, which any GLSL may use.
    transition,
  };

  std::string_view name;
  std::string_view type;
  Scope scope;
  std::string_view description;
  /// `channels` are the textures iChannel0 to 3. One that the shader does not have is null.
  ir::ExprRef (*value)(Injector& inputs, const std::string& name, std::span<const ir::VariableRef> channels);
};

std::span<const KnownUniform> known_uniforms();

/// The value as the type that the author declared, such as a vec2 for iResolution. Null if that makes no sense.
ir::ExprRef fit(const ir::ExprRef& value, const ir::Type& type);

}  // namespace lacquer::glsl
