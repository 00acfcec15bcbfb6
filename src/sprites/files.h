#pragma once

#include <lacquer/library.h>

#include "base/field.h"

namespace lacquer::sprites {

/// A TOML file as the library last read it.
SourceRef toml_source(const Library& library, const std::string& path);

/// Games name their files from the project's root, and keep the lists of them further down. So this gives `written`
/// from the folder of the file `from`, or else from the nearest of the three above that has it.
std::string find_near(const std::string& from, std::string_view written);

}  // namespace lacquer::sprites
