#include "editor/material/edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/material/values.h"

namespace lacquer::editor::nodes {
namespace {

/// By MaterialDomain.
constexpr std::string_view outputs[] = {"output/surface", "output/terrain_layer", "output/vegetation", "output/unlit"};
constexpr float duplicate_offset = 40;

/// A hand-written `next_id` may be in use, if only by a wire whose node is gone.
void mend_next_id(MaterialGraph& graph) {
  Id& next = graph.next_id;
  for (const Node& node : graph.nodes) next = std::max(next, node.id + 1);
  for (const Comment& comment : graph.comments) next = std::max(next, comment.id + 1);
  for (const Wire& wire : graph.wires) next = std::max({next, wire.from_node + 1, wire.to_node + 1});
}

bool feeds(const MaterialGraph& graph, Id source, Id target) {
  std::multimap<Id, Id> onward;
  for (const Wire& wire : graph.wires) onward.emplace(wire.from_node, wire.to_node);
  std::set<Id> reached{source};
  for (std::vector<Id> open{source}; !open.empty();) {
    auto [each, end] = onward.equal_range(open.back());
    open.pop_back();
    for (; each != end; ++each)
      if (reached.insert(each->second).second) open.push_back(each->second);
  }
  return reached.contains(target);
}

const Pin* declared(const MaterialGraph& graph, const Catalogue& catalogue, const PinAt& at,
                    std::vector<Pin> NodeType::* side) {
  const Node* node = find_node(graph, at.node);
  const NodeType* type = node ? catalogue.type(node->type) : nullptr;
  return type ? pin_named(type->*side, at.pin) : nullptr;
}

bool is_param(const Node& node) { return category_of(node.type) == "param"; }

std::string written_name(const Node& node) { return node.values.contains("name") ? node.values.at("name").text : ""; }

void name_param(MaterialGraph& graph, Node& param, const std::string& stem) {
  std::set<std::string> taken;
  for (const Node& node : graph.nodes)
    if (is_param(node) && &node != &param) taken.insert(written_name(node));
  std::string name = stem;
  for (int number = 2; taken.contains(name); ++number) name = fmt::format("{} {}", stem, number);
  param.values["name"] = {.type = PinType::string, .text = name};
}

Vec2 corner_of(const MaterialGraph& graph) {
  Vec2 corner{HUGE_VALF, HUGE_VALF};
  for (const int axis : {0, 1}) {
    for (const Node& node : graph.nodes) corner[axis] = std::min(corner[axis], node.position[axis]);
    for (const Comment& comment : graph.comments) corner[axis] = std::min(corner[axis], comment.rect[axis]);
  }
  return corner;
}

/// Wires from outside `part` are kept if `is_own`, which says that it came from this very graph.
Selection merge(MaterialFile& file, MaterialGraph part, Vec2 offset, bool is_own) {
  MaterialGraph& graph = file.graph;
  mend_next_id(graph);
  Selection added;
  std::map<Id, Id> ids;
  for (Node& node : part.nodes) {
    if (!has_room_for(file, node.type)) continue;
    added.nodes.insert(node.id = ids[node.id] = graph.next_id++);
    graph.nodes.push_back(std::move(node));
  }
  for (Comment& comment : part.comments) {
    added.comments.insert(comment.id = graph.next_id++);
    graph.comments.push_back(std::move(comment));
  }
  for (Wire& wire : part.wires) {
    if (!ids.contains(wire.to_node) || (!is_own && !ids.contains(wire.from_node))) continue;
    wire.to_node = ids.at(wire.to_node);
    if (ids.contains(wire.from_node)) wire.from_node = ids.at(wire.from_node);
    graph.wires.push_back(std::move(wire));
  }
  move(graph, added, offset);
  return added;
}

}  // namespace

const Node* find_node(const MaterialGraph& graph, Id id) {
  const auto found = std::ranges::find(graph.nodes, id, &Node::id);
  return found == graph.nodes.end() ? nullptr : &*found;
}

Node* find_node(MaterialGraph& graph, Id id) { return const_cast<Node*>(find_node(std::as_const(graph), id)); }

const Node* first_of_type(const MaterialGraph& graph, std::string_view start) {
  const auto found = std::ranges::find_if(graph.nodes, [&](const Node& node) { return node.type.starts_with(start); });
  return found == graph.nodes.end() ? nullptr : &*found;
}

const Wire* wire_into(const MaterialGraph& graph, const PinAt& input) {
  const auto found = std::ranges::find_if(
      graph.wires, [&](const Wire& wire) { return wire.to_node == input.node && wire.to_pin == input.pin; });
  return found == graph.wires.end() ? nullptr : &*found;
}

Id add_node(MaterialGraph& graph, const std::string& type, Vec2 position) {
  mend_next_id(graph);
  Node& node = graph.nodes.emplace_back(graph.next_id++, type, Vec2{std::round(position[0]), std::round(position[1])});
  if (is_param(node)) name_param(graph, node, in_words(type.substr(type.find('/') + 1)));
  if (const auto* output = std::ranges::find(outputs, type); output != std::end(outputs))
    graph.domain = static_cast<MaterialDomain>(output - outputs);
  return node.id;
}

Id add_comment(MaterialGraph& graph, Vec4 rect) {
  mend_next_id(graph);
  for (float& each : rect) each = std::round(each);
  graph.comments.push_back({graph.next_id++, rect, "Comment", {92, 124, 176}});
  return graph.comments.back().id;
}

void remove(MaterialGraph& graph, const Selection& selection) {
  const auto goes = [&](Id node) { return selection.nodes.contains(node); };
  std::erase_if(graph.nodes, [&](const Node& node) { return goes(node.id); });
  std::erase_if(graph.wires, [&](const Wire& wire) { return goes(wire.from_node) || goes(wire.to_node); });
  std::erase_if(graph.comments, [&](const Comment& comment) { return selection.comments.contains(comment.id); });
}

void move(MaterialGraph& graph, const Selection& selection, Vec2 by) {
  const auto shift = [&](auto& place) {
    for (const int axis : {0, 1}) place[axis] += std::round(by[axis]);
  };
  for (Node& node : graph.nodes)
    if (selection.nodes.contains(node.id)) shift(node.position);
  for (Comment& comment : graph.comments)
    if (selection.comments.contains(comment.id)) shift(comment.rect);
}

std::string refusal(const MaterialGraph& graph, const Catalogue& catalogue, const PinAt& output, const PinAt& input) {
  const Pin* from = declared(graph, catalogue, output, &NodeType::outputs);
  const Pin* to = declared(graph, catalogue, input, &NodeType::inputs);
  if (!from || !to) return fmt::format("Nothing is known of the pin '{}'", from ? input.pin : output.pin);
  if (!can_wire(from->type, to->type))
    return fmt::format("A {} cannot go into a {}", to_string(from->type), to_string(to->type));
  if (to->is_setting) return fmt::format("{} is a setting, so no wire can drive it", in_words(to->name));
  return feeds(graph, input.node, output.node) ? "That would make a cycle" : "";
}

void connect(MaterialGraph& graph, const PinAt& output, const PinAt& input) {
  const Wire* old = wire_into(graph, input);
  if (old && old->from_node == output.node && old->from_pin == output.pin) return;
  disconnect(graph, input);
  graph.wires.push_back({output.node, output.pin, input.node, input.pin});
}

void disconnect(MaterialGraph& graph, const PinAt& input) {
  std::erase_if(graph.wires, [&](const Wire& wire) { return wire.to_node == input.node && wire.to_pin == input.pin; });
}

const Pin* best_pin(const std::vector<Pin>& pins, PinType type) {
  const auto fitness = [&](const Pin& pin) {
    if (pin.is_setting || !can_wire(type, pin.type)) return 0;
    return lanes_of(pin.type) == lanes_of(type) ? 3 : pin.fallback.empty() ? 2 : 1;
  };
  const auto best = std::ranges::max_element(pins, {}, fitness);
  return best == pins.end() || fitness(*best) == 0 ? nullptr : &*best;
}

void set_value(MaterialGraph& graph, const PinAt& input, const std::optional<PinValue>& value) {
  const Node* edited = find_node(graph, input.node);
  if (!edited) return;
  const bool is_shared = is_param(*edited) && input.pin == "default";
  for (Node& node : graph.nodes) {
    if (&node != edited && !(is_shared && node.type == edited->type && written_name(node) == written_name(*edited)))
      continue;
    if (value)
      node.values[input.pin] = *value;
    else
      node.values.erase(input.pin);
  }
}

std::string param_name(const Node& node, const NodeType& type) {
  const std::string written = written_name(node);
  return written.empty() ? type.inputs[0].default_value.text : written;
}

void model_param_on(MaterialGraph& graph, const Catalogue& catalogue, Id param, const PinAt& input) {
  const Pin* driven = declared(graph, catalogue, input, &NodeType::inputs);
  const Pin* own = declared(graph, catalogue, {param, "default"}, &NodeType::inputs);
  if (!driven || !own || !is_param(*find_node(graph, param))) return;
  const Node& target = *find_node(graph, input.node);
  Node& node = *find_node(graph, param);
  name_param(graph, node, in_words(input.pin));
  node.values["default"] = cast(value_at(target, *catalogue.type(target.type), *driven), own->type);
}

void set_domain(MaterialGraph& graph, const Catalogue& catalogue, MaterialDomain domain) {
  graph.domain = domain;
  const NodeType* type = catalogue.type(std::string(outputs[std::to_underlying(domain)]));
  const Node* old = first_of_type(graph, "output/");
  if (!type || !old) return;
  Node& output = *find_node(graph, old->id);
  output.type = type->name;
  const auto renamed = [&](const std::string& pin) {
    return pin == "color" || pin == "base_color" ? type->inputs[0].name : pin;
  };
  for (const auto& [pin, value] : std::exchange(output.values, {}))
    if (pin_named(type->inputs, renamed(pin))) output.values[renamed(pin)] = value;
  for (Wire& wire : graph.wires)
    if (wire.to_node == output.id) wire.to_pin = renamed(wire.to_pin);
  std::erase_if(graph.wires,
                [&](const Wire& wire) { return wire.to_node == output.id && !pin_named(type->inputs, wire.to_pin); });
}

MaterialGraph extract(const MaterialGraph& graph, const Selection& selection) {
  MaterialGraph part{.name = graph.name, .next_id = graph.next_id};
  for (const Node& node : graph.nodes)
    if (selection.nodes.contains(node.id)) part.nodes.push_back(node);
  for (const Comment& comment : graph.comments)
    if (selection.comments.contains(comment.id)) part.comments.push_back(comment);
  for (const Wire& wire : graph.wires)
    if (selection.nodes.contains(wire.from_node) && selection.nodes.contains(wire.to_node)) part.wires.push_back(wire);
  return part;
}

Selection insert(MaterialFile& file, MaterialGraph part, Vec2 corner) {
  const Vec2 was = corner_of(part);
  return merge(file, std::move(part), {corner[0] - was[0], corner[1] - was[1]}, false);
}

Selection duplicate(MaterialFile& file, const Selection& selection) {
  MaterialGraph part = extract(file.graph, selection);
  part.wires = file.graph.wires;
  return merge(file, std::move(part), {duplicate_offset, duplicate_offset}, true);
}

}  // namespace lacquer::editor::nodes
