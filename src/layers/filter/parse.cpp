#include "layers/filter/parse.h"

#include <algorithm>
#include <cmath>

#include "base/css.h"
#include "base/text.h"
#include "layers/filter/chain.h"
#include "layers/filter/css_chain.h"

namespace lacquer {
namespace filter {
namespace {

constexpr std::size_t max_chain_bytes = std::size_t{1} << 17;

/// Whether it is too large is for the parameter to say.
double any_number(const Field& json) { return json.number(-HUGE_VAL, HUGE_VAL); }

std::optional<double> share_of(const Field& position) {
  if (position.is_string()) return css::parse_share(trim(position.string()));
  return position.is_number() ? std::optional(any_number(position)) : std::nullopt;
}

css::Stop read_stop(const Field& stop) {
  const std::optional<Field> color = stop.is_table() ? stop.find("color") : stop;
  const std::optional<Field> position = stop.is_table() ? stop.find("position") : std::nullopt;
  const std::optional<double> share = position.and_then(share_of);
  if (!color || !color->is_string() || (position && !share) || stop.node().parts.size() > 1u + stop.has("position"))
    fail(Code::bad_value, {}, R"(a stop has a "color", and perhaps a number for its "position")");
  const auto parsed = css::parse_color(to_lower(trim(color->string())), ColorSpace::linear);
  if (!parsed) fail(Code::bad_value, {}, fmt::format("{} is not a colour", to_json(*color)));
  return {*parsed, share};
}

Value read_value(const std::string& name, const Field& value) {
  if (value.is_null() || value.is_table() || (value.is_array() && value.items().empty()))
    fail(Code::bad_value, {}, fmt::format("'{}' needs a number, text or a list, not {}", name, to_json(value)));
  if (const std::optional<Value> plain = plain_value(value)) return *plain;
  std::vector<css::Stop> stops;
  for (const Field& stop : value.items()) stops.push_back(read_stop(stop));
  return css::gradient_numbers(stops);
}

FilterUse read_entry(const Field& entry, std::size_t index, const ParamReader& read_param) {
  const std::optional<Field> name = entry.is_table() ? entry.find("name") : std::nullopt;
  if (!name || !name->is_string())
    fail(Code::syntax, entry.where(), "an entry of a chain is an object with a \"name\"",
         R"(such as {"name": "blur", "params": {"radius": 8}})");
  const std::optional<Field> params = entry.find("params");
  if (params && !params->is_table()) fail(Code::syntax, params->where(), "\"params\" must be an object");

  FilterUse use{.name = name->string()};
  const auto attempt = [&](const auto& read) {
    if (const Result<> done = use.fault.empty() ? capture(read) : Result<>(); !done) use.fault = done.error().message;
  };
  attempt([&] {
    for (const Field& each : entry.members())
      if (each.key() != "name" && each.key() != "params" && each.key() != "key")
        fail(Code::unknown_name, {}, fmt::format("an entry has no key '{}'; its values go in \"params\"", each.key()));
  });
  for (const Field& param : params ? params->members() : std::vector<Field>()) {
    const std::optional<Field> value = read_param ? read_param(index, param) : param;
    if (value && !value->is_null())
      attempt([&] { use.params.emplace_back(param.key(), read_value(param.key(), *value)); });
  }
  return use;
}

FilterChain read_css(const SourceRef& source) {
  FilterChain chain = read_css_chain(Location{source}.of(source->text));
  check_length(chain);
  return chain;
}

}  // namespace

std::optional<Value> plain_value(const Field& json) {
  if (json.is_number()) return any_number(json);
  if (json.is_string()) return json.string();
  if (json.is_boolean()) return to_json(json);
  if (!json.is_array() || !std::ranges::all_of(json.items(), &Field::is_number)) return std::nullopt;
  return json.numbers(json.node().parts.size(), -HUGE_VAL, HUGE_VAL);
}

FilterChain read_json_chain(const Field& json, const ParamReader& read_param) {
  if (json.is_null()) return {};
  if (json.is_string()) return read_css(make_source(json.where().source->name, json.string(), false, max_chain_bytes));
  FilterChain chain;
  for (const Field& entry : json.is_array() ? json.items() : std::vector{json}) {
    chain.push_back(read_entry(entry, chain.size(), read_param));
    check_length(chain);
  }
  return chain;
}

}  // namespace filter

Result<FilterChain> parse_filter_chain(std::string_view text, const std::string& name) {
  return capture([&] {
    const SourceRef source = make_source(name, std::string(text), false, filter::max_chain_bytes);
    const std::string_view start = trim(source->text);
    const bool is_json = start.find_first_of("{[\"") == 0 || start == "null" || start.starts_with("//");
    return is_json ? filter::read_json_chain(parse_json(source)) : filter::read_css(source);
  });
}

}  // namespace lacquer
