#include <lacquer/node_type.h>

#include <cmath>
#include <ranges>

#include "base/text.h"
#include "materials/graph_file.h"

namespace lacquer {
namespace {

/// Keys, with their values as JSON text.
using Members = std::vector<std::pair<std::string, std::string>>;

/// The shortest text that reads back as the same number.
template <class Float>
std::string number_json(Float number) {
  if (std::isnan(number)) return "0.0";
  if (std::isinf(number)) return number > 0 ? "1e39" : "-1e39";
  std::string text = fmt::format("{}", number);
  // A float is read as a double and then rounded again.
  if (static_cast<Float>(*parse_number(text)) != number) text = fmt::format("{}", static_cast<double>(number));
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string numbers_json(const auto& numbers) {
  std::vector<std::string> parts;
  parts.reserve(numbers.size());
  for (const auto number : numbers) parts.push_back(number_json(number));
  return "[" + join(parts) + "]";
}

/// With one item to a line.
std::string bracketed(char open, const std::vector<std::string>& items, char close) {
  std::string text{open};
  for (const std::string& item : items) {
    for (const std::string_view line : split(item, '\n')) (text += "\n  ") += line;
    text += &item == &items.back() ? '\n' : ',';
  }
  return text + close;
}

/// An unknown field gives way to a known one of its name, since a key cannot be given twice.
std::vector<std::string> member_texts(const Members& known, UnknownFields unknown) {
  std::vector<std::string> texts;
  const auto add = [&](const std::string& key, const std::string& value) {
    texts.push_back(quoted_json(key) + ": " + value);
  };
  for (const auto& [key, value] : known) {
    add(key, value);
    unknown.erase(key);
  }
  for (const auto& [key, value] : unknown) add(key, value);
  return texts;
}

std::string object_json(const Members& known, const UnknownFields& unknown = {}) {
  return bracketed('{', member_texts(known, unknown), '}');
}

std::string one_line_json(const Members& known, const UnknownFields& unknown = {}) {
  return "{ " + join(member_texts(known, unknown)) + " }";
}

template <class Item>
std::string array_json(const std::vector<Item>& items, std::string (*item_json)(const Item&)) {
  return bracketed('[', items | std::views::transform(item_json) | std::ranges::to<std::vector>(), ']');
}

std::string untagged_json(const PinValue& value) {
  const double first = value.numbers[0];
  switch (value.type) {
    case PinType::texture:
    case PinType::string: return quoted_json(value.text);
    case PinType::boolean: return first > 0.5 ? "true" : "false";
    case PinType::integer: return fmt::format("{:.0f}", std::fmin(std::fmax(first, INT32_MIN), INT32_MAX));
    case PinType::number: return number_json(first);
    default: return numbers_json(std::span(value.numbers).first(width_of(value.type)));
  }
}

std::string values_json(const std::map<std::string, PinValue>& values) {
  Members members;
  for (const auto& [name, value] : values) {
    const std::string tag(to_string(value.type));
    members.emplace_back(name,
                         value.type == PinType::none ? quoted_json(tag) : one_line_json({{tag, untagged_json(value)}}));
  }
  return object_json(members);
}

std::string node_json(const MaterialGraph::Node& node) {
  return object_json({{"id", std::to_string(node.id)},
                      {"node_type", quoted_json(node.type)},
                      {"position", numbers_json(node.position)},
                      {"input_values", values_json(node.values)}},
                     node.unknown);
}

std::string wire_json(const MaterialGraph::Wire& wire) {
  return one_line_json({{"from_node", std::to_string(wire.from_node)},
                        {"from_pin", quoted_json(wire.from_pin)},
                        {"to_node", std::to_string(wire.to_node)},
                        {"to_pin", quoted_json(wire.to_pin)}},
                       wire.unknown);
}

std::string comment_json(const MaterialGraph::Comment& comment) {
  return object_json({{"id", std::to_string(comment.id)},
                      {"rect", numbers_json(comment.rect)},
                      {"text", quoted_json(comment.text)},
                      {"color", fmt::format("[{}, {}, {}]", comment.color[0], comment.color[1], comment.color[2])}},
                     comment.unknown);
}

std::string coverage_json(const MaterialGraph& graph) {
  if (graph.coverage != Coverage::mask) return quoted_json(graph.coverage == Coverage::opaque ? "Opaque" : "Blend");
  return one_line_json({{"Mask", one_line_json({{"cutoff", number_json(graph.cutoff)}}, graph.mask_unknown)}});
}

std::string graph_json(const MaterialGraph& graph) {
  constexpr std::string_view domains[] = {"Surface", "TerrainLayer", "Vegetation", "Unlit"};
  Members members{{"name", quoted_json(graph.name)},
                  {"domain", quoted_json(domains[std::to_underlying(graph.domain)])},
                  {"nodes", array_json(graph.nodes, node_json)},
                  {"connections", array_json(graph.wires, wire_json)},
                  {"next_id", std::to_string(graph.next_id)},
                  {"alpha_mode", coverage_json(graph)},
                  {"double_sided", graph.double_sided ? "true" : "false"}};
  if (!graph.wgsl_path.empty()) members.emplace_back("wgsl_path", quoted_json(graph.wgsl_path));
  if (!graph.comments.empty()) members.emplace_back("comments", array_json(graph.comments, comment_json));
  return object_json(members, graph.unknown);
}

}  // namespace

std::string to_json(const MaterialFile& file) {
  if (file.kind == MaterialFile::Kind::master) return graph_json(file.graph) + '\n';
  const Members members =
      file.kind == MaterialFile::Kind::instance
          ? Members{{"master", quoted_json(file.master)}, {"overrides", values_json(file.overrides)}}
          : Members{{"name", quoted_json(file.function_name)}, {"graph", graph_json(file.graph)}};
  return object_json(members, file.unknown) + '\n';
}

}  // namespace lacquer
