#pragma once

#include "effects/declarations.h"

namespace lacquer {

inline constexpr ir::BindingPoint source_binding{0, 0};
inline constexpr ir::BindingPoint sampler_binding{0, 1};
inline constexpr ir::BindingPoint settings_binding{0, 2};

/// The settings uniform, or null. Fails if something at one of the three fixed bindings does not belong there.
ir::VariableRef find_settings(const ir::Module& module);

/// Makes a kernel of each pass, and works out what its textures and buffers are bound to.
/// `declared.effect` already has its name and its parameters.
EffectProgram build_passes(ir::Module module, const ir::VariableRef& settings, const Declarations& declared);

}  // namespace lacquer
