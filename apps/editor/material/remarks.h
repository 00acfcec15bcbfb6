#pragma once

#include <string>
#include <string_view>

namespace lacquer::editor::nodes {

/// `fresh`, with the `//` and `/* */` comments of `old`. Each goes by what it stood by, or if that is gone, by what
/// held it. Both are a material's valid JSON, and `fresh` has no comments of its own.
std::string with_remarks_of(std::string_view old, std::string fresh);

}  // namespace lacquer::editor::nodes
