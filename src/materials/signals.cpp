#include "materials/signals.h"

#include <algorithm>

#include "materials/node_code.h"
#include "materials/parts.h"

namespace lacquer {
namespace {

using ir::ExprRef;
using Space = Signal::Space;

bool is_vector(const ExprRef& value) { return value->type.rows >= 3; }

bool names_a_direction(const Pin& pin) {
  return pin.type == PinType::vec3 && (pin.name == "normal" || pin.name == "direction");
}

bool wants_world_space(const NodeType& type, const Pin& pin) {
  return names_a_direction(pin) && (pin.name == "direction" || type.name == "scene/env_map_reflect");
}

ExprRef call_for_output(Circuit& circuit, const NodeCode& code, std::size_t output, std::vector<ExprRef> args) {
  const NodeCode::Output& place = code.outputs[output];
  ExprRef value = circuit.call(code.function, std::move(args));
  if (place.member) value = circuit.member(value, *place.member);
  return place.lanes.empty() ? value : circuit.swizzle(value, place.lanes);
}

ExprRef call_by_lane(Circuit& circuit, const NodeCode& code, std::size_t output, const std::vector<ExprRef>& args) {
  const auto spreads = [&](std::size_t i) { return code.function->parameters[i]->type == floats(1); };
  int width = 1;
  for (std::size_t i = 0; i < args.size(); ++i)
    if (spreads(i)) width = std::max<int>(width, args[i]->type.rows);
  std::vector<ExprRef> results;
  for (int lane = 0; lane < width; ++lane) {
    std::vector<ExprRef> scalars = args;
    for (std::size_t i = 0; i < args.size(); ++i)
      if (spreads(i) && args[i]->type.rows > 1) scalars[i] = circuit.lane(circuit.cast(args[i], floats(width)), lane);
    results.push_back(circuit.cast(call_for_output(circuit, code, output, std::move(scalars)), floats(1)));
  }
  return circuit.vector(std::move(results));
}

/// Whether the pin says where or how much, and so is not what the node's result is made of.
bool is_control(const NodeType& type, const Pin& pin) {
  const bool is_place = pin.type == PinType::vec2 || pin.name == "height" || reads_texture(type);
  const bool is_amount =
      pin.type == PinType::number &&
      (pin.name == "t" || pin.name == "condition" || std::ranges::contains(type.inputs, PinType::color, &Pin::type));
  return is_place || is_amount || pin.type == PinType::boolean || wants_world_space(type, pin);
}

/// A node works in the world if any input is there. A part of a tangent-space normal may yet become one again.
Space space_of_result(const NodeType& type, std::size_t output, const ExprRef& result, Space of_inputs) {
  if (type.code->outputs[output].tangent_space) return Space::tangent;
  if (of_inputs == Space::none && names_a_direction(type.outputs[output])) return Space::world;
  return of_inputs == Space::world && !is_vector(result) ? Space::none : of_inputs;
}

}  // namespace

bool reads_texture(const NodeType& type) { return std::ranges::contains(type.inputs, PinType::texture, &Pin::type); }

TextureRole role_of_input(const NodeType& type, const Pin& pin, TextureRole role) {
  return is_control(type, pin) ? TextureRole::data : role;
}

ExprRef in_world_space(Circuit& circuit, const Signal& signal) {
  if (signal.space != Space::tangent || !is_vector(signal.value)) return signal.value;
  return circuit.call(graph_part("to_world"), {signal.value});
}

Signal apply_node(Circuit& circuit, const NodeType& type, std::size_t output, std::span<const Signal> inputs,
                  std::span<const Pin* const> pins) {
  Signal result{.has_vertex_color = type.name == "input/vertex_color"};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].space > result.space && !is_control(type, *pins[i])) result.space = inputs[i].space;
    result.has_texture |= inputs[i].has_texture;
    result.has_vertex_color |= inputs[i].has_vertex_color;
  }
  std::vector<ExprRef> args;
  args.reserve(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const bool converts = result.space == Space::world || wants_world_space(type, *pins[i]);
    args.push_back(converts ? in_world_space(circuit, inputs[i]) : inputs[i].value);
  }
  result.value = type.per_component ? call_by_lane(circuit, *type.code, output, args)
                                    : call_for_output(circuit, *type.code, output, std::move(args));
  result.space = space_of_result(type, output, result.value, result.space);
  return result;
}

}  // namespace lacquer
