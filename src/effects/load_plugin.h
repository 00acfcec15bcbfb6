#pragma once

#include <lacquer/effect.h>

#include <functional>

#include "base/source.h"

namespace lacquer {

/// Makes an effect of a plugin's shader, as if that stood alone.
using ReadShader = std::function<EffectRef(const std::string& name, const SourceRef& source)>;

/// Runs the shared library's code. Fails unless every one of its effects is sound. It stays loaded for as long as one
/// of their update functions can be called.
std::vector<EffectRef> load_plugin(const std::string& path, const ReadShader& read_shader);

/// Whether a plugin's effect can have the name: it must not pass for a path, nor break a SPEC.
bool is_effect_name(std::string_view name);

}  // namespace lacquer
