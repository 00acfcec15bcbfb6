// The JSON form of a style, as TSX and *.ui.json write it.

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.h"
#include "layers/binding.h"
#include "layers/filter/parse.h"
#include "layers/timing.h"

namespace lacquer {
namespace {

using layers::or_warn;

constexpr std::size_t max_quoted = 80;

Field parse_object(std::string_view text, const std::string& what) {
  Field json = parse_json(make_source(what, std::string(text)));
  if (!json.is_table()) fail(Code::bad_value, {}, fmt::format("a {} must be a JSON object", what));
  return json;
}

std::string quoted(const Field& json) {
  std::string text = json.is_string() ? json.string() : to_json(json);
  if (text.size() <= max_quoted) return text;
  std::size_t end = max_quoted;
  while (!starts_code_point(text[end])) --end;
  return text.substr(0, end) + "...";
}

[[noreturn]] void refuse(std::string_view name, std::string_view wanted, const Field& given) {
  fail(Code::bad_value, {}, fmt::format("'{}' needs {}, not '{}'", name, wanted, quoted(given)));
}

void allow_only(const Field& object, std::string_view name, const std::vector<std::string>& keys) {
  if (!object.is_table()) refuse(name, "an object", object);
  for (const Field& item : object.members())
    if (!std::ranges::contains(keys, item.key()))
      fail(Code::unknown_name, {}, fmt::format("'{}' has no key '{}'", name, item.key()), suggest(item.key(), keys));
}

Value to_value(const Field& json, std::string_view name) {
  if (json.is_boolean()) return json.boolean() ? 1 : 0;
  if (const std::optional<Value> plain = filter::plain_value(json)) return *plain;
  refuse(name, "a number, text or numbers", json);
}

double to_number(const Field& json, std::string_view name, ParamType type = ParamType::number) {
  return unwrap(coerce(layers::style_param(name, type), to_value(json, name))).numbers[0];
}

bool to_flag(const Field& json, std::string_view name) { return to_number(json, name, ParamType::boolean) != 0; }

std::size_t to_keyword(const std::string& word, std::string_view name, std::vector<std::string> keywords) {
  const auto found = std::ranges::find_if(keywords, [&](const auto& each) { return equal_ignoring_case(each, word); });
  if (found == keywords.end())
    fail(Code::bad_value, {}, fmt::format("'{}' needs one of {}, not '{}'", name, join(keywords), word));
  return found - keywords.begin();
}

/// The number before `unit`, if the value is text that ends with it.
std::optional<double> number_in(const Field& json, std::string_view unit) {
  const std::string text = json.is_string() ? to_lower(trim(json.string())) : "";
  return text.ends_with(unit) ? parse_number(trim(std::string_view(text).substr(0, text.size() - unit.size())))
                              : std::nullopt;
}

double to_seconds(const Field& json, std::string_view name) {
  if (json.is_number()) return to_value(json, name).numbers[0] / 1000;
  if (const std::optional<double> milliseconds = number_in(json, "ms")) return *milliseconds / 1000;
  if (const std::optional<double> seconds = number_in(json, "s")) return *seconds;
  refuse(name, "milliseconds, or text such as 200ms or 0.2s", json);
}

Timing to_timing(const Field& json, std::string_view name) {
  allow_only(json, name, {"duration", "delay", "easing", "stiffness", "damping", "mass"});
  Timing timing;
  if (const auto duration = json.find("duration")) timing.duration = to_seconds(*duration, "duration");
  if (const auto delay = json.find("delay")) timing.delay = to_seconds(*delay, "delay");
  if (const auto easing = json.find("easing"))
    timing.easing =
        static_cast<Easing>(to_keyword(quoted(*easing), "easing", {"linear", "easeIn", "easeOut", "easeInOut"}));
  Spring spring;
  if (const auto stiffness = json.find("stiffness")) spring.stiffness = to_number(*stiffness, "stiffness");
  if (const auto damping = json.find("damping")) spring.damping = to_number(*damping, "damping");
  if (const auto mass = json.find("mass")) spring.mass = to_number(*mass, "mass");
  if (json.find("stiffness") || json.find("damping")) timing.spring = spring;
  layers::check_timing(timing);
  return timing;
}

Binding to_binding(const Field& wrapper, const std::string& target) {
  allow_only(wrapper, target, {"animated", "seed"});
  const Field source = wrapper.at("animated");
  if (source.is_string()) return {.target = target, .shared = source.string()};
  allow_only(source, "animated", {"shared", "input", "output"});
  const auto shared = source.find("shared");
  if (!shared || !shared->is_string()) refuse("animated", "the name of a shared number in 'shared'", source);
  Binding binding{.target = target, .shared = shared->string()};
  if (const auto input = source.find("input")) binding.input = to_value(*input, "input").numbers;
  if (const auto output = source.find("output")) {
    if (!output->is_array()) refuse("output", "an array", *output);
    for (const Field& each : output->items()) binding.output.push_back(to_value(each, "output"));
  }
  return binding;
}

class StyleReader {
 public:
  explicit StyleReader(std::vector<StyleWarning>& warnings) : warnings_(warnings) {}

  struct Key {
    std::string_view name;
    std::string_view warning;
    void (StyleReader::*read)(const Field& json);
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

  LayerStyle read(const Field& object) {
    for (const Key& key : keys()) {
      const auto given = object.find(key.name);
      if (!given) continue;
      const std::size_t bindings = style_.bindings.size();
      if (!or_warn(warnings_, key.warning, quoted(*given), [&] { (this->*key.read)(*given); }))
        style_.bindings.resize(bindings);
    }
    return std::move(style_);
  }

 private:
  /// Makes `{animated, seed}` a binding, and gives the seed in its place. Nothing if no value is left.
  std::optional<Field> unbind(const Field& json, const std::string& target) {
    if (!json.has("animated")) return json.is_null() ? std::nullopt : std::optional(json);
    or_warn(warnings_, "styleBinding", target, [&] { style_.bindings.push_back(to_binding(json, target)); });
    return json.find("seed");
  }

  FilterChain to_chain(const Field& json, FilterSlot slot) {
    if (json.is_number() || json.is_boolean()) refuse(to_string(slot), "a filter, an array of them, or CSS", json);
    return filter::read_json_chain(json, [&](std::size_t index, const Field& param) {
      const std::string place = slot == FilterSlot::morph_filter ? "" : fmt::format("[{}]", index);
      return unbind(param, fmt::format("{}{}.{}", to_string(slot), place, param.key()));
    });
  }

  void read_filter(const Field& json) { style_.filter = to_chain(json, FilterSlot::filter); }
  void read_backdrop(const Field& json) { style_.backdrop_filter = to_chain(json, FilterSlot::backdrop_filter); }

  void read_morph(const Field& json) {
    allow_only(json, "morphFilter", {"key", "name", "params"});
    const auto key = json.find("key");
    if (!key || !(key->is_string() || key->is_number()))
      refuse("morphFilter", "a 'key' that is text or a number", json);
    style_.morph_filter = {key->text(), to_chain(json, FilterSlot::morph_filter).at(0)};
  }

  void read_background(const Field& json) {
    if (const auto value = unbind(json, "backgroundColor")) style_.background = to_value(*value, "backgroundColor");
  }

  void read_radii(const Field& json) {
    const std::vector<Field> given = json.is_array() ? json.items() : std::vector(4, json);
    if (given.size() != 4) refuse("borderRadius", "one length or four", json);
    std::array<double, 4> radii{};
    for (std::size_t i = 0; i < 4; ++i) radii[i] = to_number(given[i], "borderRadius", ParamType::length);
    style_.corner_radii = radii;
  }

  void read_cache(const Field& json) {
    style_.cache = static_cast<CacheMode>(to_keyword(quoted(json), "cache", {"auto", "always", "never"}));
  }
  void read_group_alpha(const Field& json) { style_.group_alpha = to_flag(json, "groupAlpha"); }
  void read_overflow(const Field& json) {
    style_.clip = to_keyword(quoted(json), "overflow", {"visible", "hidden", "clip", "scroll"}) > 0;
  }
  void read_pointer_events(const Field& json) {
    style_.takes_pointer = to_keyword(quoted(json), "pointerEvents", {"auto", "none"}) == 0;
  }

  void read_opacity(const Field& json) {
    if (const auto value = unbind(json, "opacity")) style_.opacity = to_number(*value, "opacity");
  }

  void read_transform(const Field& json) {
    if (!json.is_table()) refuse("transform3d", "an object", json);
    Transform3d transform;
    std::map<const layers::TransformField*, Field> given;  // In the table's order, in which `scaleX` outdoes `scale`.
    for (const Field& item : json.members())
      if (item.key() != "origin") given.emplace(&layers::transform_field(item.key()), item);
    if (const auto origin = json.find("origin")) {
      allow_only(*origin, "origin", {"x", "y"});
      for (const Field& axis : origin->members()) {
        if (const std::optional<double> percent = number_in(axis, "%"))
          (axis.key() == "x" ? transform.origin_x : transform.origin_y) = *percent / 100;
        else
          given.insert_or_assign(&layers::transform_field("origin." + axis.key()), axis);
      }
    }
    for (const auto& [field, item] : given)
      if (const auto value = unbind(item, fmt::format("transform3d.{}", field->name)))
        field->set(transform, to_number(*value, field->name, field->type));
    style_.transform3d = transform;
  }

  void read_transition(const Field& json) {
    static const std::vector<std::string> names{"filter",  "backdropFilter", "morphFilter",
                                                "opacity", "transform3d",    "backgroundColor"};
    auto& [filter, backdrop, morph, opacity, transform, background] = style_.transition;
    const std::array timings{&filter, &backdrop, &morph, &opacity, &transform, &background};
    if (!json.is_table()) refuse("transition", "an object", json);
    for (const Field& item : json.members()) {
      or_warn(warnings_, "transition", item.key(), [&] {
        const std::size_t which = to_keyword(item.key(), "transition", names);
        if (!item.is_null()) *timings[which] = to_timing(item, item.key());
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
  return capture([&] { return StyleReader(warnings).read(parse_object(json, "style")); });
}

Result<Timing> parse_timing(std::string_view json) {
  return capture([&] { return to_timing(parse_object(json, "timing"), "timing"); });
}

}  // namespace lacquer
