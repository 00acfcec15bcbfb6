#pragma once

#include <lacquer/filter_registry.h>

namespace lacquer::filter {

/// Checks a description against the effects of its shaders, and works out the rest.
Filter make_filter(FilterDesc desc, std::vector<EffectRef> effects);

}  // namespace lacquer::filter
