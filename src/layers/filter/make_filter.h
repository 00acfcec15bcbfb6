#pragma once

#include <lacquer/filter_registry.h>

namespace lacquer::filter {

/// Checks a description against the effects of its shaders, and works out the rest.
Filter make_filter(FilterDesc desc, std::vector<EffectRef> effects);

/// The defaults, with `settings` in their place. Fails for a wrong one, or if one that has no default is missing.
std::vector<Value> values_of(std::span<const Param> params, std::span<const Setting> settings, std::string_view owner);

}  // namespace lacquer::filter
