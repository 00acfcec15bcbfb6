#pragma once

#include <lacquer/stack.h>

#include "base/source.h"

namespace lacquer {

/// A look's text as the library last read it.
SourceRef look_source(const Library& library, const std::string& path);

/// Appends the look's entries. Some may be there even if it fails.
void read_look(const SourceRef& source, Stack& stack);

}  // namespace lacquer
