#include "glsl/json.h"

#include "base/text.h"

namespace lacquer::glsl {

Field member(const Field& object, std::string_view key) {
  static const Field none(Field::Document{});
  return object.is_table() ? object.find(key).value_or(none) : none;
}

std::vector<Field> parts_of(const Field& value) {
  return value.is_array() ? value.items() : value.is_table() ? value.members() : std::vector<Field>();
}

std::string text_of(const Field& value) {
  return value.is_string() ? value.string() : value.is_number() || value.is_boolean() ? to_json(value) : "";
}

bool is_json(std::string_view text) {
  text = trim(text);
  return text.starts_with('[') || (text.starts_with('{') && trim(text.substr(1)).starts_with('"'));
}

}  // namespace lacquer::glsl
