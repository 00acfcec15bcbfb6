#pragma once

#include <nlohmann/json.hpp>

#include "base/source.h"

namespace lacquer::glsl {

using Json = nlohmann::json;

/// Fails at the place of a syntax error.
Json parse_json(const SourceRef& source);

/// Null if `object` is not one, or has no such member.
const Json& member(const Json& object, std::string_view key);
/// A string as it is, a number or a bool as JSON writes it, and anything else as nothing.
std::string text_of(const Json& value);

/// Whether the text is a JSON object or array, as opposed to code.
bool is_json(std::string_view text);

}  // namespace lacquer::glsl
