// The JSON form of a style, as TSX and *.ui.json write it.

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "layers/binding.h"
#include "layers/timing.h"

namespace lacquer {
namespace {

using Json = nlohmann::json;
using layers::or_warn;

/// Far more than any style needs. Copying and printing JSON recurse.
constexpr int max_nesting = 32;
constexpr std::size_t max_quoted = 80;

Json parse_object(std::string_view text, std::string_view what) {
  const auto limit_nesting = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > max_nesting) fail(Code::limit, {}, fmt::format("{} may be nested at most {} deep", what, max_nesting));
    return true;
  };
  Json json;
  try {
    json = Json::parse(text, limit_nesting);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    fail(Code::syntax, {}, fmt::format("{} is not JSON: {}", what, message.substr(message.find(' ') + 1)));
  }
  if (!json.is_object()) fail(Code::bad_value, {}, fmt::format("{} must be a JSON object", what));
  return json;
}

std::string quoted(const Json& json) {
  std::string text = json.is_string() ? json.get<std::string>() : json.dump();
  if (text.size() <= max_quoted) return text;
  std::size_t end = max_quoted;
  while (!starts_code_point(text[end])) --end;
  return text.substr(0, end) + "...";
}

[[noreturn]] void refuse(std::string_view name, std::string_view wanted, const Json& given) {
  fail(Code::bad_value, {}, fmt::format("'{}' needs {}, not '{}'", name, wanted, quoted(given)));
}

/// Null if it is absent or null.
const Json* member(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

void allow_only(const Json& object, std::string_view name, const std::vector<std::string>& keys) {
  if (!object.is_object()) refuse(name, "an object", object);
  for (const auto& item : object.items())
    if (!std::ranges::contains(keys, item.key()))
      fail(Code::unknown_name, {}, fmt::format("'{}' has no key '{}'", name, item.key()), suggest(item.key(), keys));
}

Value to_value(const Json& json, std::string_view name) {
  if (json.is_string()) return json.get<std::string>();
  if (json.is_number()) return json.get<double>();
  if (json.is_boolean()) return json.get<bool>() ? 1 : 0;
  if (!json.is_array() || !std::ranges::all_of(json, &Json::is_number)) refuse(name, "a number, text or numbers", json);
  return json.get<std::vector<double>>();
}

double to_number(const Json& json, std::string_view name, ParamType type = ParamType::number) {
  return unwrap(coerce(layers::style_param(name, type), to_value(json, name))).numbers[0];
}

bool to_flag(const Json& json, std::string_view name) { return to_number(json, name, ParamType::boolean) != 0; }

std::size_t to_keyword(const Json& json, std::string_view name, std::vector<std::string> keywords) {
  const auto found = std::ranges::find_if(keywords, [&](const std::string& each) {
    return json.is_string() && equal_ignoring_case(each, json.get<std::string>());
  });
  if (found == keywords.end()) refuse(name, "one of " + join(keywords), json);
  return found - keywords.begin();
}

/// The number before `unit`, if the value is text that ends with it.
std::optional<double> number_in(const Json& json, std::string_view unit) {
  const std::string text = json.is_string() ? to_lower(trim(json.get<std::string>())) : "";
  return text.ends_with(unit) ? parse_number(trim(std::string_view(text).substr(0, text.size() - unit.size())))
                              : std::nullopt;
}

double to_seconds(const Json& json, std::string_view name) {
  if (json.is_number()) return json.get<double>() / 1000;
  if (const std::optional<double> milliseconds = number_in(json, "ms")) return *milliseconds / 1000;
  if (const std::optional<double> seconds = number_in(json, "s")) return *seconds;
  refuse(name, "milliseconds, or text such as 200ms or 0.2s", json);
}

Timing to_timing(const Json& json, std::string_view name) {
  allow_only(json, name, {"duration", "delay", "easing", "stiffness", "damping", "mass"});
  Timing timing;
  if (const Json* duration = member(json, "duration")) timing.duration = to_seconds(*duration, "duration");
  if (const Json* delay = member(json, "delay")) timing.delay = to_seconds(*delay, "delay");
  if (const Json* easing = member(json, "easing"))
    timing.easing = static_cast<Easing>(to_keyword(*easing, "easing", {"linear", "easeIn", "easeOut", "easeInOut"}));
  Spring spring;
  if (const Json* stiffness = member(json, "stiffness")) spring.stiffness = to_number(*stiffness, "stiffness");
  if (const Json* damping = member(json, "damping")) spring.damping = to_number(*damping, "damping");
  if (const Json* mass = member(json, "mass")) spring.mass = to_number(*mass, "mass");
  if (member(json, "stiffness") || member(json, "damping")) timing.spring = spring;
  layers::check_timing(timing);
  return timing;
}

Binding to_binding(const Json& wrapper, const std::string& target) {
  allow_only(wrapper, target, {"animated", "seed"});
  const Json& source = wrapper["animated"];
  if (source.is_string()) return {.target = target, .shared = source.get<std::string>()};
  allow_only(source, "animated", {"shared", "input", "output"});
  const Json* shared = member(source, "shared");
  if (!shared || !shared->is_string()) refuse("animated", "the name of a shared number in 'shared'", source);
  Binding binding{.target = target, .shared = shared->get<std::string>()};
  if (const Json* input = member(source, "input")) binding.input = to_value(*input, "input").numbers;
  if (const Json* output = member(source, "output")) {
    if (!output->is_array()) refuse("output", "an array", *output);
    for (const Json& each : *output) binding.output.push_back(to_value(each, "output"));
  }
  return binding;
}

class StyleReader {
 public:
  explicit StyleReader(std::vector<StyleWarning>& warnings) : warnings_(warnings) {}

  struct Key {
    std::string_view name;
    std::string_view warning;
    void (StyleReader::*read)(Json& json);
  };

  static std::span<const Key> keys() {
    static constexpr Key sorted[] = {
        {"backdropFilter", "backdropFilterParams", &StyleReader::read_backdrop},
        {"backgroundColor", "color", &StyleReader::read_background},
        {"borderRadius", "borderRadius", &StyleReader::read_radii},
        {"cache", "cache", &StyleReader::read_cache},
        {"filter", "filterParams", &StyleReader::read_filter},
        {"groupAlpha", "groupAlpha", &StyleReader::read_group_alpha},
        {"morphFilter", "morphFilterParams", &StyleReader::read_morph},
        {"opacity", "opacity", &StyleReader::read_opacity},
        {"overflow", "overflow", &StyleReader::read_overflow},
        {"pointerEvents", "pointerEvents", &StyleReader::read_pointer_events},
        {"transform3d", "transform3d", &StyleReader::read_transform},
        {"transition", "transition", &StyleReader::read_transition},
    };
    return sorted;
  }

  LayerStyle read(const Json& object) {
    for (const Key& key : keys()) {
      const Json* given = member(object, key.name);
      if (!given) continue;
      Json json = *given;
      const std::size_t bindings = style_.bindings.size();
      if (!or_warn(warnings_, key.warning, quoted(json), [&] { (this->*key.read)(json); }))
        style_.bindings.resize(bindings);
    }
    return std::move(style_);
  }

 private:
  /// Makes `{animated, seed}` a binding, and leaves the seed in its place. Returns whether any value is left.
  bool unbind(Json& json, const std::string& target) {
    if (json.is_object() && json.contains("animated")) {
      or_warn(warnings_, "styleBinding", target, [&] { style_.bindings.push_back(to_binding(json, target)); });
      json = json.value("seed", Json());
    }
    return !json.is_null();
  }

  void unbind_params(Json& use, const std::string& address) {
    if (!use.is_object() || !use.contains("params") || !use["params"].is_object()) return;
    Json left = Json::object();
    for (const auto& item : use["params"].items())
      if (unbind(item.value(), address + "." + item.key())) left[item.key()] = item.value();
    use["params"] = std::move(left);
  }

  FilterChain to_chain(Json& json, FilterSlot slot) {
    const auto address = [&](std::size_t index) { return fmt::format("{}[{}]", to_string(slot), index); };
    unbind_params(json, address(0));
    for (std::size_t i = 0; json.is_array() && i < std::min(json.size(), max_chain_length); ++i)
      unbind_params(json[i], address(i));
    if (!json.is_string() && !json.is_structured()) refuse(to_string(slot), "a filter, an array of them, or CSS", json);
    return unwrap(parse_filter_chain(json.dump()));
  }

  void read_filter(Json& json) { style_.filter = to_chain(json, FilterSlot::filter); }
  void read_backdrop(Json& json) { style_.backdrop_filter = to_chain(json, FilterSlot::backdrop_filter); }

  void read_morph(Json& json) {
    allow_only(json, "morphFilter", {"key", "name", "params"});
    const Json* key = member(json, "key");
    if (!key || !(key->is_string() || key->is_number()))
      refuse("morphFilter", "a 'key' that is text or a number", json);
    const std::string text = key->is_string() ? key->get<std::string>() : fmt::format("{}", key->get<double>());
    json.erase("key");
    unbind_params(json, "morphFilter");
    style_.morph_filter = {text, unwrap(parse_filter_chain(json.dump())).at(0)};
  }

  void read_background(Json& json) {
    if (unbind(json, "backgroundColor")) style_.background = to_value(json, "backgroundColor");
  }

  void read_radii(Json& json) {
    if (json.is_array() && json.size() != 4) refuse("borderRadius", "one length or four", json);
    std::array<double, 4> radii{};
    for (std::size_t i = 0; i < 4; ++i)
      radii[i] = to_number(json.is_array() ? json[i] : json, "borderRadius", ParamType::length);
    style_.corner_radii = radii;
  }

  void read_cache(Json& json) {
    style_.cache = static_cast<CacheMode>(to_keyword(json, "cache", {"auto", "always", "never"}));
  }
  void read_group_alpha(Json& json) { style_.group_alpha = to_flag(json, "groupAlpha"); }
  void read_overflow(Json& json) {
    style_.clip = to_keyword(json, "overflow", {"visible", "hidden", "clip", "scroll"}) > 0;
  }
  void read_pointer_events(Json& json) {
    style_.takes_pointer = to_keyword(json, "pointerEvents", {"auto", "none"}) == 0;
  }

  void read_opacity(Json& json) {
    if (unbind(json, "opacity")) style_.opacity = to_number(json, "opacity");
  }

  void read_transform(Json& json) {
    if (!json.is_object()) refuse("transform3d", "an object", json);
    Transform3d transform;
    if (const Json* given = member(json, "origin")) {
      const Json origin = *given;
      allow_only(origin, "origin", {"x", "y"});
      for (const auto& [axis, share] : {std::pair{"x", &transform.origin_x}, {"y", &transform.origin_y}}) {
        const Json value = origin.value(axis, Json());
        if (const std::optional<double> percent = number_in(value, "%"))
          *share = *percent / 100;
        else
          json[fmt::format("origin.{}", axis)] = value;
      }
    }
    json.erase("origin");
    for (const auto& item : json.items()) layers::transform_field(item.key());
    for (const layers::TransformField& field : layers::transform_fields()) {
      Json& value = json[field.name];
      if (unbind(value, fmt::format("transform3d.{}", field.name)))
        field.set(transform, to_number(value, field.name, field.type));
    }
    style_.transform3d = transform;
  }

  void read_transition(Json& json) {
    static const std::vector<std::string> names{"filter",  "backdropFilter", "morphFilter",
                                                "opacity", "transform3d",    "backgroundColor"};
    auto& [filter, backdrop, morph, opacity, transform, background] = style_.transition;
    const std::array timings{&filter, &backdrop, &morph, &opacity, &transform, &background};
    if (!json.is_object()) refuse("transition", "an object", json);
    for (const auto& item : json.items()) {
      or_warn(warnings_, "transition", item.key(), [&] {
        const std::size_t which = to_keyword(item.key(), "transition", names);
        if (!item.value().is_null()) *timings[which] = to_timing(item.value(), item.key());
      });
    }
  }

  std::vector<StyleWarning>& warnings_;
  LayerStyle style_;
};

}  // namespace

const std::vector<std::string>& layer_style_keys() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const StyleReader::Key& key : StyleReader::keys()) all.emplace_back(key.name);
    return all;
  }();
  return names;
}

Result<LayerStyle> parse_layer_style(std::string_view json, std::vector<StyleWarning>& warnings) {
  return capture([&] { return StyleReader(warnings).read(parse_object(json, "a style")); });
}

Result<Timing> parse_timing(std::string_view json) {
  return capture([&] { return to_timing(parse_object(json, "a timing"), "timing"); });
}

}  // namespace lacquer
