#include <fmt/ranges.h>

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "json.h"
#include "scenes.h"

namespace lacquer::cli {
namespace {

Json default_of(const Pin& pin) {
  const auto& [type, numbers, text] = pin.default_value;
  switch (type) {
    case PinType::none: return nullptr;
    case PinType::number:
    case PinType::integer: return numbers[0];
    case PinType::boolean: return numbers[0] != 0;
    case PinType::vec2: return {numbers[0], numbers[1]};
    case PinType::vec3: return {numbers[0], numbers[1], numbers[2]};
    case PinType::vec4:
    case PinType::color: return numbers;
    default: return text;
  }
}

Json to_json(const NodeType& node) {
  Json inputs = Json::array(), outputs = Json::array();
  for (const Pin& pin : node.inputs) {
    Json& json =
        inputs.emplace_back(Json{{"name", pin.name}, {"type", to_string(pin.type)}, {"default", default_of(pin)}});
    if (!pin.fallback.empty()) json["fallback"] = pin.fallback;
    if (pin.min && pin.max) json.update({{"min", *pin.min}, {"max", *pin.max}});
    if (!pin.options.empty()) json["options"] = pin.options;
    json.update({{"setting", pin.is_setting}, {"description", pin.description}});
  }
  for (const Pin& pin : node.outputs) outputs.push_back({{"name", pin.name}, {"type", to_string(pin.type)}});
  return {{"name", node.name}, {"description", node.description}, {"params", inputs}, {"outputs", outputs}};
}

std::string names_of(const std::vector<Pin>& pins) {
  std::vector<std::string> names;
  std::ranges::transform(pins, std::back_inserter(names), &Pin::name);
  return join(names);
}

void print_in_short(const NodeType& node) {
  fmt::println("{:<38} {}\n{:<38}   ({}) -> {}", node.name, node.description, "", names_of(node.inputs),
               node.outputs.empty() ? "nothing" : names_of(node.outputs));
}

void print_in_full(const NodeType& node) {
  fmt::println("{}: {}", node.name, node.description);
  for (const Pin& pin : node.inputs) {
    const std::string value =
        pin.fallback.empty() ? default_of(pin).dump(-1, ' ', false, Json::error_handler_t::replace) : pin.fallback;
    fmt::println("  {:<7} {:<24} {:<11} {:<20} {}", pin.is_setting ? "setting" : "in", pin.name, to_string(pin.type),
                 value, pin.options.empty() ? pin.description : join(pin.options, "|"));
  }
  for (const Pin& pin : node.outputs) fmt::println("  {:<7} {:<24} {}", "out", pin.name, to_string(pin.type));
}

}  // namespace

void list_nodes(const std::vector<std::string>& names, const StackArgs& context, bool json) {
  const std::vector<NodeTypeRef> all = unwrap(make_materials(context, make_library(context)).node_types("."));
  std::vector<std::string> known;
  std::ranges::transform(all, std::back_inserter(known), &NodeType::name);
  Json listed = Json::array();
  for (const std::string& name : names.empty() ? known : names) {
    const auto found = std::ranges::find(all, name, &NodeType::name);
    if (found == all.end())
      fail(Code::unknown_name, {}, fmt::format("there is no node '{}'", name), suggest(name, known));
    if (json)
      listed.push_back(to_json(**found));
    else
      names.empty() ? print_in_short(**found) : print_in_full(**found);
  }
  if (json) print(listed);
}

}  // namespace lacquer::cli
