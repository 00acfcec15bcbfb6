#pragma once

#include <lacquer/stack.h>

namespace lacquer {

/// The stack of a look that is not saved. `path` is where it would be: files are found from there, and errors name it.
/// To keep the history of an earlier version, see Stack::continue_from.
[[nodiscard]] Result<Stack> look_from_text(const std::string& path, std::string text,
                                           const Library& library = Library());

}  // namespace lacquer
