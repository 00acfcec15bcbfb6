#pragma once

#include <lacquer/filter.h>

#include "base/source.h"

namespace lacquer::filter {

/// CSS's filter functions, as uses of the built-in filters. `text` is part of `source`, for errors.
FilterChain read_css_chain(const Location& text);

}  // namespace lacquer::filter
