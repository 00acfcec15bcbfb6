#include <lacquer/filter.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/css.h"
#include "base/failure.h"
#include "base/text.h"
#include "layers/filter/chain.h"
#include "layers/filter/css_chain.h"

namespace lacquer {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t max_chain_bytes = std::size_t{1} << 17;
/// A stop in a list in `params` in an entry of a chain is the deepest thing that means anything.
constexpr int max_depth = 16;

css::Stop read_stop(const Json& stop) {
  const Json color = stop.is_object() ? stop.value("color", Json()) : stop;
  const Json position = stop.is_object() ? stop.value("position", Json()) : Json();
  const std::optional<double> share = position.is_string()   ? css::parse_share(trim(position.get<std::string>()))
                                      : position.is_number() ? std::optional(position.get<double>())
                                                             : std::nullopt;
  if (!color.is_string() || !(position.is_null() || share) || stop.size() > 1u + stop.contains("position"))
    fail(Code::bad_value, {}, R"(a stop has a "color", and perhaps a number for its "position")");
  const auto parsed = css::parse_color(to_lower(trim(color.get<std::string>())), ColorSpace::linear);
  if (!parsed) fail(Code::bad_value, {}, fmt::format("{} is not a colour", color.dump()));
  return {*parsed, share};
}

Value read_value(const std::string& name, const Json& value) {
  if (value.is_number()) return value.get<double>();
  if (value.is_string()) return value.get<std::string>();
  if (value.is_boolean()) return value.dump();
  if (!value.is_array() || value.empty())
    fail(Code::bad_value, {}, fmt::format("'{}' needs a number, text or a list, not {}", name, value.dump()));
  if (std::ranges::all_of(value, &Json::is_number)) return value.get<std::vector<double>>();
  std::vector<css::Stop> stops;
  for (const Json& stop : value) stops.push_back(read_stop(stop));
  return css::gradient_numbers(stops);
}

FilterUse read_entry(const Json& entry, const Location& where) {
  if (!entry.is_object() || !entry.value("name", Json()).is_string())
    fail(Code::syntax, where, "an entry of a chain is an object with a \"name\"",
         R"(such as {"name": "blur", "params": {"radius": 8}})");
  const Json params = entry.value("params", Json());
  if (!params.is_null() && !params.is_object()) fail(Code::syntax, where, "\"params\" must be an object");

  FilterUse use{.name = entry["name"]};
  const Result<> read = capture([&] {
    for (const auto& [key, value] : entry.items())
      if (key != "name" && key != "params" && key != "key")
        fail(Code::unknown_name, {}, fmt::format("an entry has no key '{}'; its values go in \"params\"", key));
    for (const auto& [name, value] : params.items())
      if (!value.is_null()) use.params.emplace_back(name, read_value(name, value));
  });
  if (!read) use.fault = read.error().message;
  return use;
}

Json parse_json(const SourceRef& source) {
  const auto limit_depth = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > max_depth) fail(Code::limit, {source}, "the JSON nests too deeply for a filter chain");
    return true;
  };
  try {
    return Json::parse(source->text, limit_depth, true, true);
  } catch (const Json::parse_error& error) {
    const auto at = static_cast<std::uint32_t>(std::min(error.byte, source->text.size()) - 1);
    fail(Code::syntax, {source, at, 1}, "this is not valid JSON",
         "names and text need double quotes, and a list cannot end in a comma");
  } catch (const Json::exception&) {
    fail(Code::bad_value, {source}, "a number is too large");
  }
}

FilterChain read_css(const SourceRef& source) { return filter::read_css_chain(Location{source}.of(source->text)); }

FilterChain read_json(const SourceRef& source) {
  const Json json = parse_json(source);
  if (json.is_null()) return {};
  if (json.is_string()) return read_css(make_source(source->name, json));
  if (!json.is_array()) return {read_entry(json, {source})};
  FilterChain chain;
  for (const Json& entry : json) chain.push_back(read_entry(entry, {source}));
  return chain;
}

}  // namespace

Result<FilterChain> parse_filter_chain(std::string_view text, const std::string& name) {
  return capture([&] {
    const SourceRef source = make_source(name, std::string(text), false, max_chain_bytes);
    const std::string_view start = trim(source->text);
    const bool is_json = start.find_first_of("{[\"") == 0 || start == "null" || start.starts_with("//");
    FilterChain chain = is_json ? read_json(source) : read_css(source);
    filter::check_length(chain);
    return chain;
  });
}

}  // namespace lacquer
