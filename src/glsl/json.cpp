#include "glsl/json.h"

#include "base/failure.h"
#include "base/text.h"

namespace lacquer::glsl {

Json parse_json(const SourceRef& source) {
  constexpr int deepest = 32;
  const auto limit_depth = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > deepest) fail_in(Code::limit, source->name, fmt::format("the JSON nests more than {} deep", deepest));
    return true;
  };
  try {
    return Json::parse(source->text, limit_depth);
  } catch (const Json::parse_error& error) {
    const std::size_t at = std::min(std::max<std::size_t>(error.byte, 1) - 1, source->text.size());
    fail(Code::syntax, {source, static_cast<std::uint32_t>(at), 1}, "this is not valid JSON");
  } catch (const Json::exception&) {
    fail_in(Code::syntax, source->name, "a number in the JSON is too large");
  }
}

const Json& member(const Json& object, std::string_view key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_number() || value.is_boolean() ? value.dump() : "";
}

bool is_json(std::string_view text) {
  text = trim(text);
  return text.starts_with('[') || (text.starts_with('{') && trim(text.substr(1)).starts_with('"'));
}

}  // namespace lacquer::glsl
