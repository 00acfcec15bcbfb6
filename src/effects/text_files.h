#pragma once

// Looks, scenes and stages, as a library keeps and watches them.

#include <lacquer/library.h>

#include "base/source.h"

namespace lacquer {

/// As the library last read it.
SourceRef cached_text(const Library& library, const std::string& path, std::size_t max_bytes = max_source_bytes);

/// For a file that is being loaded anew: with no watcher, the text that the library has may be old. Whatever uses that
/// one follows at its next refresh.
void forget_text(const Library& library, const std::string& path);

/// Fails for a file with nothing in it, which is more likely half saved than meant. `bare` is such as "a bare stage".
void check_not_emptied(const Source& source, std::string_view bare);

}  // namespace lacquer
