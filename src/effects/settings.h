#pragma once

#include "effects/declarations.h"

namespace lacquer {

/// Of an effect's settings uniform. Every device has room for this and for the rest of a pass's uniforms.
inline constexpr std::uint32_t max_settings_bytes = 16384;

/// A parameter for each scalar or vector in `settings`, which may be null, as its `@param` line describes it; then
/// one for each `@image`. Nested members are named `light.color` and `weights[2]`.
std::vector<Param> describe_params(const ir::VariableRef& settings, Declarations& declared);

}  // namespace lacquer
