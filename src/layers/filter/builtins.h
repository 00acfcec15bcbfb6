#pragma once

#include <lacquer/filter_registry.h>

namespace lacquer::filter {

/// The family of each built-in name. Reads no shader.
const std::map<std::string, FilterFamily, std::less<>>& builtin_families();

/// Null if there is none of that name. Each is read once, when it is first wanted.
FilterRef builtin(std::string_view name);

/// `amount` of its source, and the rest of its capture.
const EffectRef& fade_effect();

}  // namespace lacquer::filter
