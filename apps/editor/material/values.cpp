#include "editor/material/values.h"

#include <algorithm>
#include <utility>

#include "editor/material/catalogue.h"

namespace lacquer::editor::nodes {
namespace {

constexpr std::pair<PinType, ParamType> counterparts[] = {
    {PinType::number, ParamType::number},   {PinType::vec2, ParamType::vec2},    {PinType::vec3, ParamType::vec3},
    {PinType::vec4, ParamType::vec4},       {PinType::color, ParamType::color},  {PinType::boolean, ParamType::boolean},
    {PinType::integer, ParamType::integer}, {PinType::texture, ParamType::image}};

}  // namespace

int lanes_of(PinType type) {
  using enum PinType;
  if (type == none || type == texture || type == string) return 0;
  return type == vec2 ? 2 : type == vec3 ? 3 : type == vec4 || type == color ? 4 : 1;
}

PinValue cast(const PinValue& value, PinType type) {
  if (lanes_of(type) == 0) return {.type = type, .text = value.text};
  PinValue made{.type = type};
  const int given = std::max(lanes_of(value.type), 1);
  for (int i = 0; i < lanes_of(type); ++i)
    made.numbers[i] = i < given ? value.numbers[i] : i == 3 ? 1 : given == 1 ? value.numbers[0] : 0;
  if (type == PinType::boolean) made.numbers[0] = made.numbers[0] > 0.5;
  return made;
}

PinValue value_at(const MaterialGraph::Node& node, const NodeType& type, const Pin& pin) {
  const auto stored = node.values.find(pin.name);
  const PinValue& value = stored == node.values.end() ? pin.default_value : stored->second;
  if (!pin.options.empty()) return cast(value, PinType::integer);
  const bool takes_any = type.per_component || (pin.type == PinType::vec4 && !pin.is_setting);
  return takes_any && lanes_of(value.type) > 0 ? value : cast(value, pin.type);
}

Field field_of(const Pin& pin, PinType type) {
  if (type == PinType::none) return Field::none;
  if (type == PinType::texture) return Field::texture;
  if (type == PinType::string)
    return pin.name == "function" ? Field::function : pin.name == "code" ? Field::code : Field::name;
  if (!pin.options.empty()) return Field::option;
  if (type == PinType::boolean) return Field::flag;
  const bool is_light = type == PinType::vec3 && (pin.name == "emissive" || pin.name.ends_with("color"));
  return type == PinType::color || is_light ? Field::color : Field::numbers;
}

Param param_of(const Pin& pin, PinType type) {
  Param param{.name = in_words(pin.name),
              .default_value = to_value(cast(pin.default_value, type)),
              .min = pin.min,
              .max = pin.max,
              .options = pin.options,
              .description = pin.description,
              .components = std::max(lanes_of(type), 1)};
  for (const auto& [ours, theirs] : counterparts)
    if (ours == type) param.type = theirs;
  if (field_of(pin, type) == Field::color) param.type = ParamType::color;
  return param;
}

PinType pin_type_of(const Param& param) {
  for (const auto& [ours, theirs] : counterparts)
    if (theirs == param.type) return ours;
  return PinType::number;
}

Value to_value(const PinValue& value) {
  if (lanes_of(value.type) == 0) return value.text;
  return std::vector(value.numbers.begin(), value.numbers.begin() + lanes_of(value.type));
}

PinValue to_pin_value(const Value& value, PinType type) {
  PinValue made{.type = type, .text = value.text};
  std::copy_n(value.numbers.begin(), std::min<std::size_t>(value.numbers.size(), lanes_of(type)), made.numbers.begin());
  return made;
}

}  // namespace lacquer::editor::nodes
