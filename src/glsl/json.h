#pragma once

// Exported shaders leave members out and vary their types, so these ask for nothing that could fail.

#include "base/field.h"

namespace lacquer::glsl {

/// Null if `object` is not one, or has no such member.
Field member(const Field& object, std::string_view key);
/// The items of an array, the members of an object, and none of anything else.
std::vector<Field> parts_of(const Field& value);
/// A string as it is, a number or a bool as JSON writes it, and anything else as nothing.
std::string text_of(const Field& value);

/// Whether the text is a JSON object or array, as opposed to code.
bool is_json(std::string_view text);

}  // namespace lacquer::glsl
