#pragma once

// The words that mean something in WGSL before a shader declares anything.

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>

#include "shader/ir/type.h"

namespace lacquer::wgsl {

const std::unordered_set<std::string_view>& keywords();
bool is_keyword(std::string_view word);
/// Kept by the standard for later use, or by naga as a type. The reader takes these as names, and the writer changes
/// them.
bool is_reserved(std::string_view word);
/// Whether declaring this name is an error, or hides something predeclared.
bool is_taken(std::string_view word);

struct PredeclaredType {
  ir::Type type;  ///< For a template, all that its name says.
  bool is_template = false;
};
const std::map<std::string, PredeclaredType, std::less<>>& predeclared_types();
/// Null if there is none.
const PredeclaredType* find_predeclared_type(std::string_view word);

/// Of storage textures.
std::span<const std::string_view> texel_formats();

}  // namespace lacquer::wgsl
