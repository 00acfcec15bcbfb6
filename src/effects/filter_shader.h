#pragma once

// A UI filter or a morph is written against the prelude in shaders/lib/filter.wgsl. These make it an ordinary effect,
// whose settings hold its parameters by name, and whose `uniforms` are worked out from those.

#include "effects/declarations.h"
#include "effects/inject.h"

namespace lacquer {

/// The parameters that stand for `uniforms.time` and `uniforms.content_inset`.
inline constexpr std::string_view filter_time = "_time";
inline constexpr std::string_view filter_inset = "_inset";
/// The first of those that a shader has if it reads `uniforms.params` and has no `@param` lines.
inline constexpr std::string_view filter_raw_params = "params[0]";

/// Whether it is a filter or a morph, by its comments or else by what it uses.
bool is_filter(const ir::Module& module, std::span<const Location> comments);
/// What its gradients' `@param` lines declare.
std::vector<ParamName> gradient_names(std::span<const Location> comments);

/// Sets `declared.filter` and gives the changed module, if the shader is a filter or a morph.
ir::Module adapt_filter(ir::Module module, std::span<const Location> comments, Declarations& declared);
/// Completes `declared.effect.params`, once the settings have been described.
void finish_filter(std::span<const Location> comments, Declarations& declared);
/// What one of the prelude's two textures is bound to, where that differs from an effect.
std::optional<PassInput> filter_input(const ir::Variable& variable, const Declarations& declared);

/// Where parameters with so many components each go in `uniforms.params`, counted in floats: in order, but one that
/// would straddle two vec4s starts the next. Fails if they do not fit.
std::vector<std::uint32_t> packed_places(std::span<const int> components, bool is_morph, const Location& where = {});

}  // namespace lacquer
