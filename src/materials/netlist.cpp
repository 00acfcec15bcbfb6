#include "materials/netlist.h"

#include <algorithm>

#include "base/text.h"

namespace lacquer {
namespace {

/// In files, these have always read the mesh's UV unless a wire gave them another, whatever was stored.
constexpr std::string_view ignore_stored_uv[] = {
    "input/uv_scale",      "input/uv_polar",          "input/uv_rotator",     "input/uv_panner",
    "texture/sample",      "texture/sample_normal",   "texture/sample_lod",   "texture/sample_grad",
    "procedural/hex_tile", "texture/sample_2d_array", "animation/flipbook_uv"};

/// `pins.size()` if there is none.
std::size_t index_of(const std::vector<Pin>& pins, std::string_view name) {
  return std::ranges::find(pins, name, &Pin::name) - pins.begin();
}

Diagnostic no_such_pin(std::string message, std::string_view name, const std::vector<Pin>& pins) {
  std::vector<std::string> names;
  names.reserve(pins.size());
  for (const Pin& pin : pins) names.push_back(pin.name);
  return {Code::unknown_name, std::move(message), suggest(name, names)};
}

}  // namespace

Netlist::Netlist(const MaterialGraph& graph, std::string path, const GraphFile* file, Project& project,
                 std::optional<GraphFault>* fault)
    : graph_(graph),
      path_(std::move(path)),
      file_(file),
      project_(project),
      fault_(fault),
      wires_into_(graph.nodes.size()),
      nodes_(graph.nodes.size()) {
  by_id_.reserve(graph.nodes.size());
  for (std::size_t i = 0; i < graph.nodes.size(); ++i)
    if (!by_id_.try_emplace(graph.nodes[i].id, i).second)
      refuse(i, "", {Code::bad_value, "an earlier node has the same id"});
  for (const MaterialGraph::Wire& wire : graph.wires)
    if (const auto to = by_id_.find(wire.to_node); to != by_id_.end()) wires_into_[to->second].push_back(&wire);
}

const Netlist::Node& Netlist::node(std::size_t index) {
  if (!nodes_[index].type) nodes_[index] = resolve(index);
  return nodes_[index];
}

std::size_t Netlist::input_named(std::size_t index, const NodeType& type, const std::string& pin) const {
  const std::size_t found = index_of(type.inputs, pin);
  if (found == type.inputs.size()) refuse(index, pin, no_such_pin("it has no such input", pin, type.inputs));
  return found;
}

Netlist::Node Netlist::resolve(std::size_t index) {
  const MaterialGraph::Node& written = graph_.nodes[index];
  Node node{on_behalf_of(index, "", [&] { return project_.node_type(written.type); })};
  node.inputs.resize(node.type->inputs.size());
  for (const auto& [name, value] : written.values) {
    const std::size_t pin = input_named(index, *node.type, name);
    if (width_of(node.type->inputs[pin].type) == 0 && width_of(value.type) > 0)
      refuse(index, name, {Code::bad_value, fmt::format("it needs text, not a {}", to_string(value.type))});
    if (name != "uv" || !std::ranges::contains(ignore_stored_uv, written.type)) node.inputs[pin].stored = &value;
  }
  for (const MaterialGraph::Wire* wire : wires_into_[index]) {
    const std::size_t pin = input_named(index, *node.type, wire->to_pin);
    if (node.type->inputs[pin].is_setting || width_of(node.type->inputs[pin].type) == 0)
      refuse(index, wire->to_pin, {Code::contract, "this is a setting, so no wire can drive it"});
    if (!node.inputs[pin].wire) node.inputs[pin].wire = wire;
  }
  if (written.type == "custom/code")
    node.type = on_behalf_of(index, "code", [&] { return project_.custom_code(node.value(0).text); });
  return node;
}

std::optional<std::size_t> Netlist::first_node(std::string_view type) const {
  const auto found = std::ranges::find_if(graph_.nodes, [&](const auto& node) { return node.type.starts_with(type); });
  if (found == graph_.nodes.end()) return std::nullopt;
  return found - graph_.nodes.begin();
}

Netlist::Output Netlist::source_of(std::size_t index, std::size_t pin) {
  const MaterialGraph::Wire& wire = *node(index).inputs[pin].wire;
  const auto from = by_id_.find(wire.from_node);
  if (from == by_id_.end())
    refuse(index, wire.to_pin,
           {Code::unknown_name, fmt::format("its wire comes from node {}, which is not there", wire.from_node)});
  const std::vector<Pin>& outputs = node(from->second).type->outputs;
  const std::size_t output = index_of(outputs, wire.from_pin);
  if (output < outputs.size()) return {from->second, output};
  const std::string message =
      fmt::format("its wire comes from {}, which has no output '{}'", describe(from->second, ""), wire.from_pin);
  refuse(index, wire.to_pin, no_such_pin(message, wire.from_pin, outputs));
}

Netlist::Output Netlist::output_named(std::uint64_t id, std::string_view pin) {
  if (!by_id_.contains(id)) fail_in(Code::unknown_name, path_, fmt::format("there is no node {}", id));
  const std::size_t index = by_id_.at(id);
  const std::vector<Pin>& outputs = node(index).type->outputs;
  const std::size_t output = index_of(outputs, pin);
  if (output == outputs.size()) refuse(index, pin, no_such_pin("it has no such output", pin, outputs));
  return {index, output};
}

/// The pin's wire, or its stored value, or else the node's type.
Location Netlist::place_of(std::size_t index, std::string_view pin) const {
  if (!file_) return {};
  const auto wire = std::ranges::find(wires_into_[index], pin, &MaterialGraph::Wire::to_pin);
  if (wire != wires_into_[index].end())
    return file_->graph().at("connections").items()[*wire - graph_.wires.data()].where();
  const Field node = file_->graph().at("nodes").items()[index];
  const std::optional<Field> stored = node.at("input_values").find(pin);
  return stored ? stored->where_key() : node.at("node_type").where();
}

std::string Netlist::describe(std::size_t index, std::string_view pin) const {
  const MaterialGraph::Node& node = graph_.nodes[index];
  return fmt::format("node {} ({}){}", node.id, node.type, pin.empty() ? "" : fmt::format(", pin '{}'", pin));
}

void Netlist::blame(std::size_t index, std::string_view pin, Diagnostic& error) const {
  if (fault_) *fault_ = GraphFault{graph_.nodes[index].id, std::string(pin)};
  error.hint += fmt::format("{}needed by {}{}{}", error.hint.empty() ? "" : "; ", describe(index, pin),
                            path_.empty() ? "" : " of ", path_);
}

void Netlist::refuse(std::size_t index, std::string_view pin, Diagnostic error) const {
  if (!error.file.empty()) {
    blame(index, pin, error);
    throw Failure(std::move(error));
  }
  if (fault_) *fault_ = GraphFault{graph_.nodes[index].id, std::string(pin)};
  Diagnostic placed =
      diagnose(error.code, place_of(index, pin), describe(index, pin) + ": " + error.message, std::move(error.hint));
  placed.file = path_;
  if (!error.excerpt.empty()) placed.excerpt = std::move(error.excerpt);
  throw Failure(std::move(placed));
}

}  // namespace lacquer
