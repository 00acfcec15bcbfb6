#include "materials/graph_file.h"

#include <lacquer/node_type.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace lacquer {
namespace {

using Node = MaterialGraph::Node;
using Wire = MaterialGraph::Wire;

UnknownFields unknown_in(const Field& object, std::initializer_list<std::string_view> known) {
  UnknownFields unknown;
  for (const Field& member : object.members())
    if (!std::ranges::contains(known, member.key())) unknown[member.key()] = to_json(member);
  return unknown;
}

/// JSON has no infinity. Some writers put null for it, and any number that is too large for a float stands for it.
double read_number(const Field& number, double for_null = 0) {
  if (number.is_null()) return for_null;
  const double value = number.number(-HUGE_VAL, HUGE_VAL);
  return std::isinf(static_cast<float>(value)) ? std::copysign(HUGE_VAL, value) : value;
}

PinType read_tag(const Field& tagged) {
  std::vector<std::string> tags;
  for (int tag = 1; tag <= std::to_underlying(PinType::string); ++tag) {
    tags.emplace_back(to_string(static_cast<PinType>(tag)));
    if (equal_ignoring_case(tags.back(), tagged.key())) return static_cast<PinType>(tag);
  }
  fail(Code::unknown_name, tagged.where_key(), fmt::format("there is no kind of value '{}'", tagged.key()),
       suggest(tagged.key(), tags));
}

PinValue read_value(const Field& field, std::string_view pin) {
  if (field.is_string() && equal_ignoring_case(field.string(), "None")) return {};
  if (!field.is_table() || field.members().size() != 1) field.refuse(R"(a value with a tag, such as {"Float": 0.5})");
  const Field tagged = field.members()[0];
  PinValue value{.type = read_tag(tagged)};
  const auto width = static_cast<std::size_t>(width_of(value.type));
  if (width == 0) {
    value.text = tagged.string();
  } else if (value.type == PinType::boolean) {
    value.numbers[0] = tagged.boolean() ? 1 : 0;
  } else if (value.type == PinType::integer) {
    value.numbers[0] = tagged.integer();
  } else if (width == 1) {
    value.numbers[0] = read_number(tagged, pin == "attenuation_distance" ? HUGE_VAL : 0);
  } else {
    if (!tagged.is_array() || tagged.items().size() != width) tagged.refuse(fmt::format("{} numbers", width));
    std::ranges::transform(tagged.items(), value.numbers.begin(), [](const Field& item) { return read_number(item); });
  }
  return value;
}

std::map<std::string, PinValue> read_values(const Field& object) {
  std::map<std::string, PinValue> values;
  for (const Field& member : object.members()) values[member.key()] = read_value(member, member.key());
  return values;
}

Node read_node(const Field& node) {
  return {.id = node.at("id").whole(),
          .type = node.at("node_type").string(),
          .position = node.at("position").floats<2>(),
          .values = read_values(node.at("input_values")),
          .unknown = unknown_in(node, {"id", "node_type", "position", "input_values"})};
}

Wire read_wire(const Field& wire) {
  return {wire.at("from_node").whole(), wire.at("from_pin").string(), wire.at("to_node").whole(),
          wire.at("to_pin").string(), unknown_in(wire, {"from_node", "from_pin", "to_node", "to_pin"})};
}

MaterialGraph::Comment read_comment(const Field& field) {
  MaterialGraph::Comment comment{.id = field.at("id").whole(),
                                 .rect = field.at("rect").floats<4>(),
                                 .text = field.at("text").string(),
                                 .unknown = unknown_in(field, {"id", "rect", "text", "color"})};
  std::ranges::copy(field.at("color").numbers(3, 0, 255), comment.color.begin());
  return comment;
}

void read_coverage(const Field& mode, MaterialGraph& graph) {
  if (mode.is_string() && !equal_ignoring_case(mode.string(), "Mask")) {
    graph.coverage = mode.one_of({"Opaque", "Blend"}) == 0 ? Coverage::opaque : Coverage::blend;
    return;
  }
  if (!mode.has("Mask")) mode.refuse(R"("Opaque", "Blend" or {"Mask": {"cutoff": 0.5}})");
  mode.allow_only({"Mask"});
  graph.coverage = Coverage::mask;
  graph.cutoff = static_cast<float>(mode.at("Mask").at("cutoff").number());
  graph.mask_unknown = unknown_in(mode.at("Mask"), {"cutoff"});
}

MaterialGraph read_graph(const Field& root) {
  MaterialGraph graph{.name = root.at("name").string(),
                      .domain = static_cast<MaterialDomain>(
                          root.at("domain").one_of({"Surface", "TerrainLayer", "Vegetation", "Unlit"})),
                      .next_id = root.at("next_id").whole(),
                      .unknown = unknown_in(root, {"name", "domain", "nodes", "connections", "next_id", "alpha_mode",
                                                   "double_sided", "wgsl_path", "comments"})};
  for (const Field& node : root.at("nodes").items()) graph.nodes.push_back(read_node(node));
  for (const Field& wire : root.at("connections").items()) graph.wires.push_back(read_wire(wire));
  if (const auto comments = root.find("comments"))
    for (const Field& comment : comments->items()) graph.comments.push_back(read_comment(comment));
  if (const auto mode = root.find("alpha_mode")) read_coverage(*mode, graph);
  if (const auto double_sided = root.find("double_sided")) graph.double_sided = double_sided->boolean();
  if (const auto path = root.find("wgsl_path")) graph.wgsl_path = path->string();
  return graph;
}

// A `.material_bp` file has an older schema, which is read into the present one.

Node read_blueprint_node(const Field& field) {
  static const std::map<std::string, std::string> present_names{{"shader/uv", "input/uv"},
                                                                {"shader/checkerboard", "procedural/checkerboard"},
                                                                {"shader/lerp_color", "color/lerp"},
                                                                {"shader/color", "color/constant"},
                                                                {"shader/pbr_output", "output/surface"}};
  Node node = read_node(field);
  if (present_names.contains(node.type)) node.type = present_names.at(node.type);
  for (const Field& pin : field.entries("pins")) {
    const std::string name = pin.at("name").string();
    const std::optional<Field> given = pin.find("default_value");
    // These two come from the mesh.
    if (given && pin.at("direction").one_of({"Input", "Output"}) == 0 && name != "uv" && name != "normal")
      node.values.try_emplace(name, read_value(*given, name));
  }
  node.unknown.erase("pins");
  return node;
}

MaterialGraph read_blueprint(const Field& root) {
  check_version(root, "blueprints", 1);
  const Field old = root.at("graph");
  old.at("graph_type").one_of({"Material"});
  MaterialGraph graph{.name = old.at("name").string(),
                      .next_id = old.at("next_node_id").whole(),
                      .unknown = unknown_in(old, {"name", "graph_type", "nodes", "connections", "next_node_id"})};
  graph.unknown.merge(unknown_in(root, {"version", "graph"}));
  // Once saved, these would mean something that they did not.
  for (const char* key : {"comments", "master", "wgsl_path"}) graph.unknown.erase(key);
  std::map<std::uint64_t, std::string> types;
  for (const Field& field : old.at("nodes").items()) {
    const Node& node = graph.nodes.emplace_back(read_blueprint_node(field));
    types[node.id] = node.type;
  }
  for (const Field& field : old.at("connections").items()) {
    const Field from = field.at("from"), to = field.at("to");
    Wire wire{from.at("node_id").whole(), from.at("pin_name").string(), to.at("node_id").whole(),
              to.at("pin_name").string(), unknown_in(field, {"from", "to"})};
    if (wire.from_pin == "result" && types[wire.from_node] == "color/lerp") wire.from_pin = "color";
    graph.wires.push_back(std::move(wire));
  }
  return graph;
}

MaterialFile read_instance(const Field& root) {
  MaterialFile file{.kind = MaterialFile::Kind::instance,
                    .master = root.at("master").string(),
                    .unknown = unknown_in(root, {"master", "overrides"})};
  if (file.master.empty()) root.at("master").refuse("the path of a material");
  if (const auto overrides = root.find("overrides")) file.overrides = read_values(*overrides);
  for (const auto& [name, value] : file.overrides)
    if (width_of(value.type) == 0) root.at("overrides").at(name).refuse("a number, a vector, a colour or a Bool");
  return file;
}

/// The contents decide, and not the extension.
MaterialFile read_contents(const Field& root) {
  const std::optional<Field> master = root.find("master");
  if (master && (!root.has("nodes") || (master->is_string() && !master->string().empty()))) return read_instance(root);
  if (root.has("nodes") || !root.has("graph")) return {.graph = read_graph(root)};
  if (root.at("graph").has("graph_type")) return {.graph = read_blueprint(root)};
  return {.kind = MaterialFile::Kind::function,
          .graph = read_graph(root.at("graph")),
          .function_name = root.at("name").string(),
          .unknown = unknown_in(root, {"name", "graph"})};
}

}  // namespace

int width_of(PinType type) {
  constexpr int widths[] = {0, 1, 2, 3, 4, 4, 1, 1, 0, 0};
  return widths[std::to_underlying(type)];
}

GraphFile read_graph_file(const SourceRef& source) {
  const Field root = parse_json(source);
  return {read_contents(root), root};
}

Result<MaterialFile> read_material_file(const std::string& path) {
  return capture([&] { return read_graph_file(read_source(path, max_material_bytes)).contents; });
}

Result<MaterialFile> parse_material_file(std::string text, const std::string& name) {
  return capture(
      [&] { return read_graph_file(make_source(name, std::move(text), false, max_material_bytes)).contents; });
}

}  // namespace lacquer
