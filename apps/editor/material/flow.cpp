#include "editor/material/flow.h"

#include <fmt/format.h>

#include <algorithm>

#include "editor/material/values.h"

namespace lacquer::editor::nodes {
namespace {

template <class... Parts>
void mix(std::size_t& digest, const Parts&... parts) {
  ((digest = (digest ^ (digest >> 29) ^ std::hash<Parts>()(parts)) * 0x9e3779b97f4a7c15 + 1), ...);
}

std::size_t own_digest(const Node& node, const Catalogue& catalogue, std::uint64_t epoch) {
  std::size_t digest = 0;
  mix(digest, node.type, catalogue.type(node.type));
  for (const auto& [pin, value] : node.values) {
    const auto [x, y, z, w] = value.numbers;
    mix(digest, pin, value.type, value.text, x, y, z, w);
    if (value.type == PinType::texture || pin == "function") mix(digest, epoch);
  }
  return digest;
}

/// Nothing for a value that no parameter can hold, or that may decide what is compiled.
std::optional<PinAt> add_param(MaterialGraph& graph, const PinValue& value) {
  static const std::map<PinType, std::string> types{{PinType::number, "param/float"},
                                                    {PinType::vec2, "param/vec2"},
                                                    {PinType::vec3, "param/vec3"},
                                                    {PinType::vec4, "param/vec4"},
                                                    {PinType::color, "param/color"}};
  if (!types.contains(value.type)) return std::nullopt;
  const Id id = add_node(graph, types.at(value.type), {});
  graph.nodes.back().values["default"] = value;
  return PinAt{id, "value"};
}

void reroute(MaterialGraph& graph, const PinAt& from, const PinAt& to) {
  for (Wire& wire : graph.wires)
    if (wire.from_node == from.node && wire.from_pin == from.pin) wire = {to.node, to.pin, wire.to_node, wire.to_pin};
}

}  // namespace

std::vector<std::size_t> flow_order(std::size_t count, std::span<const Edge> edges) {
  std::vector<std::vector<std::size_t>> onward(count);
  std::vector<std::ptrdiff_t> waits(count);  // For so many others; 0 or less once it is in the order.
  for (const auto& [from, to] : edges) {
    onward[from].push_back(to);
    ++waits[to];
  }
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < count; ++i)
    if (waits[i] == 0) order.push_back(i);
  for (std::size_t done = 0, stuck = 0; done < count; ++done) {
    if (done == order.size()) {
      while (waits[stuck] <= 0) ++stuck;
      waits[stuck] = 0;
      order.push_back(stuck);
    }
    for (const std::size_t next : onward[order[done]])
      if (--waits[next] == 0) order.push_back(next);
  }
  return order;
}

std::unordered_map<Id, std::size_t> digests_of(const MaterialGraph& graph, const Catalogue& catalogue,
                                               std::uint64_t epoch) {
  std::unordered_map<Id, std::size_t> indices, digests;
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    indices.try_emplace(graph.nodes[i].id, i);
    digests.try_emplace(graph.nodes[i].id, own_digest(graph.nodes[i], catalogue, epoch));
  }
  std::vector<Edge> edges;
  std::vector<std::vector<const Wire*>> incoming(graph.nodes.size());
  for (const Wire& wire : graph.wires) {
    if (!indices.contains(wire.to_node)) continue;
    incoming[indices.at(wire.to_node)].push_back(&wire);
    if (indices.contains(wire.from_node)) edges.emplace_back(indices.at(wire.from_node), indices.at(wire.to_node));
  }
  for (const std::size_t index : flow_order(graph.nodes.size(), edges)) {
    for (const Wire* wire : incoming[index]) {
      const std::size_t source = digests[wire->from_node];
      mix(digests[wire->to_node], source, wire->from_pin, wire->to_pin);
    }
  }
  return digests;
}

MaterialGraph with_knob(MaterialGraph graph, const Catalogue& catalogue, const PinAt& input) {
  const Node* node = find_node(graph, input.node);
  const NodeType* type = node ? catalogue.type(node->type) : nullptr;
  const Pin* pin = type ? pin_named(type->inputs, input.pin) : nullptr;
  // Some nodes ignore what is stored in place of a fallback, but none ignores a wire.
  if (!pin || !pin->fallback.empty() || !node->values.contains(input.pin) || wire_into(graph, input)) return graph;
  const bool is_constant = category_of(type->name) == "color" && type->inputs.size() == 1;
  if (pin->is_setting && !is_constant) return graph;

  const std::optional<PinAt> knob = add_param(graph, PinValue(node->values.at(input.pin)));
  if (!knob) return graph;
  if (pin->is_setting)
    reroute(graph, {input.node, type->outputs[0].name}, *knob);
  else
    connect(graph, *knob, input);
  return graph;
}

MaterialGraph on_trial(MaterialGraph function, const Trial& trial) {
  if (const Node* start = first_of_type(function, "function/input_point")) {
    const Id id = start->id;
    for (std::size_t i = 0; i < trial.inputs.size(); ++i)
      reroute(function, {id, fmt::format("in_{}", i)},
              i == 0 && trial.first_is_uv ? PinAt{add_node(function, "input/uv", {}), "uv"}
                                          : *add_param(function, to_pin_value(trial.inputs[i], PinType::vec4)));
  }
  const PinAt shown{add_node(function, "output/unlit", {}), "color"};
  PinValue unwired{.type = PinType::vec4};
  if (const Node* end = first_of_type(function, "function/output_point")) {
    const PinAt result{end->id, fmt::format("out_{}", trial.output)};
    if (end->values.contains(result.pin)) unwired = end->values.at(result.pin);
    if (const Wire* wire = wire_into(function, result)) connect(function, {wire->from_node, wire->from_pin}, shown);
  }
  if (!wire_into(function, shown)) set_value(function, shown, unwired);
  function.coverage = Coverage::opaque;
  return function;
}

}  // namespace lacquer::editor::nodes
