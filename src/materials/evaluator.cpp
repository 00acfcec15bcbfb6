#include "materials/evaluator.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "materials/node_code.h"
#include "materials/parts.h"

namespace lacquer {
namespace {

using ir::ExprRef;

// Places of the structural nodes' inputs.
constexpr std::size_t name_pin = 0, default_pin = 1, use_a_pin = 2, function_pin = 4;

ParamType param_type_of(PinType type) {
  switch (type) {
    case PinType::vec2: return ParamType::vec2;
    case PinType::vec3: return ParamType::vec3;
    case PinType::vec4: return ParamType::vec4;
    case PinType::color: return ParamType::color;
    case PinType::boolean: return ParamType::boolean;
    default: return ParamType::number;
  }
}

TextureData::Kind texture_kind_of(const ir::TextureType& type) {
  if (type.dimension == ir::TextureType::Dimension::cube) return TextureData::Kind::cube;
  if (type.dimension == ir::TextureType::Dimension::d3) return TextureData::Kind::volume;
  return type.arrayed ? TextureData::Kind::array : TextureData::Kind::flat;
}

}  // namespace

Evaluator::Evaluator(Netlist& graph, Project& project, DraftBuilder& builder, bool is_preview)
    : project_(project), builder_(builder), circuit_(builder.circuit), is_preview_(is_preview), scopes_{{&graph}} {
  results_.reserve(2 * graph.graph().nodes.size());
}

Signal Evaluator::output(Netlist::Output output, TextureRole role) {
  const Demand wanted{0, output.node, output.pin, role};
  if (results_.try_emplace(wanted).second) open_.push_back(wanted);
  Result<> done = capture([&] { work_off(); });
  if (done) return *results_.at(wanted);
  if (done.error().file != scopes_[0].graph->path()) {
    std::size_t outermost = open_.back().scope;
    while (outermost > 0 && scopes_[outermost].caller > 0) outermost = scopes_[outermost].caller;
    if (outermost > 0) scopes_[0].graph->blame(scopes_[outermost].call, "function", done.error());
  }
  throw Failure(std::move(done.error()));
}

void Evaluator::work_off() {
  while (!open_.empty()) {
    Demand demand = open_.back();
    if (evaluated_ + open_.size() > max_evaluated_outputs) {
      const std::string message =
          fmt::format("with its functions written out, the graph has over {} nodes", max_evaluated_outputs);
      graph_of(demand).refuse(demand.node, "", {Code::limit, message});
    }
    const Attempt signal = attempt(demand);
    if (!signal) continue;
    ++evaluated_;
    open_.pop_back();
    results_[demand] = signal;
    demand.role = demand.role == TextureRole::color ? TextureRole::data : TextureRole::color;
    if (!signal->has_texture) results_.try_emplace(demand, signal);
  }
}

Evaluator::Attempt Evaluator::attempt(const Demand& output) {
  const NodeType& type = *node_of(output).type;
  if (type.name == "control/static_switch") return static_switch(output);
  if (type.code) return code_node(output);
  if (type.name == "function/call") return function_call(output);
  if (type.name == "function/input_point") return function_input(output);
  return param(output);
}

Signal Evaluator::unwired(const Netlist::Node& node, std::size_t pin) {
  const Pin& declared = node.type->inputs[pin];
  if (node.inputs[pin].stored || declared.fallback.empty()) return {circuit_.constant(node.value(pin))};
  const ExprRef value = circuit_.call(node.type->code->fallbacks[pin]);
  return {value, value->type.rows == 3 ? Signal::Space::world : Signal::Space::none};
}

Evaluator::Attempt Evaluator::input(const Demand& input) {
  const Netlist::Node& node = node_of(input);
  if (!node.inputs[input.pin].wire) return unwired(node, input.pin);
  const Netlist::Output from = graph_of(input).source_of(input.node, input.pin);
  const Demand source{input.scope, from.node, from.pin, input.role};
  const auto [result, is_new] = results_.try_emplace(source);
  if (is_new) open_.push_back(source);
  if (!is_new && !result->second) refuse_cycle(input, source);
  return result->second;
}

Evaluator::Attempt Evaluator::passed_on(const Demand& input) {
  Attempt signal = this->input(input);
  if (signal) signal->value = circuit_.cast(signal->value, floats(4));
  return signal;
}

void Evaluator::refuse_cycle(const Demand& input, const Demand& source) const {
  constexpr std::size_t most_shown = 12;
  Netlist& graph = graph_of(input);
  std::vector<std::string> ids{std::to_string(graph.graph().nodes[source.node].id)};
  for (const Demand& each : std::views::reverse(std::span(std::ranges::find(open_, source), open_.end())))
    if (each.scope == input.scope) ids.push_back(std::to_string(graph.graph().nodes[each.node].id));
  if (ids.size() > most_shown) {
    ids.erase(ids.begin() + most_shown, ids.end() - 1);
    ids[most_shown - 1] = "...";
  }
  graph.refuse(input.node, node_of(input).type->inputs[input.pin].name,
               {Code::contract, fmt::format("the wires form a cycle: {}", join(ids, " -> "))});
}

Signal Evaluator::param(const Demand& output) {
  const Netlist::Node& node = node_of(output);
  const Pin& name = node.type->inputs[name_pin];
  const std::string& written = node.value(name_pin).text;
  const ParamType type = param_type_of(node.type->outputs[0].type);
  return {graph_of(output).on_behalf_of(output.node, name.name, [&] {
    return builder_.param(trim(written).empty() ? name.default_value.text : written, type,
                          numbers_for(type, node.value(default_pin)));
  })};
}

std::size_t Evaluator::scope_of_call(std::size_t scope, std::size_t call) {
  if (const auto known = scopes_by_call_.find({scope, call}); known != scopes_by_call_.end()) return known->second;
  Netlist& caller = *scopes_[scope].graph;
  const std::string& name = caller.node(call).value(function_pin).text;
  Netlist* callee = caller.on_behalf_of(call, "function", [&] {
    const GraphFile& file = project_.function(name);
    const std::string& path = file.root.where().source->name;
    Netlist& body = functions_.try_emplace(&file, file.contents.graph, path, &file, project_).first->second;
    if (scopes_[scope].depth == max_function_depth)
      fail(Code::limit, {}, fmt::format("over {} functions each call the next", max_function_depth));
    for (std::size_t outer = scope; outer > 0; outer = scopes_[outer].caller)
      if (scopes_[outer].graph == &body)
        fail(Code::contract, {}, fmt::format("the function '{}' calls itself", name), "functions cannot be recursive");
    return &body;
  });
  scopes_.push_back({callee, scope, call, scopes_[scope].depth + 1});
  return scopes_by_call_[{scope, call}] = scopes_.size() - 1;
}

Evaluator::Attempt Evaluator::function_call(const Demand& output) {
  const std::size_t scope = scope_of_call(output.scope, output.node);
  const std::optional<std::size_t> end = scopes_[scope].graph->first_node("function/output_point");
  if (!end) return Signal{circuit_.constant(std::array<double, 4>{})};
  return passed_on({scope, *end, output.pin, output.role});
}

Evaluator::Attempt Evaluator::function_input(const Demand& output) {
  const Scope& scope = scopes_[output.scope];
  if (output.scope > 0) return passed_on({scope.caller, scope.call, output.pin, output.role});
  if (is_preview_) return Signal{circuit_.constant(std::array<double, 4>{})};
  graph_of(output).refuse(output.node, node_of(output).type->outputs[output.pin].name,
                          {Code::contract, "only a material function has inputs"});
}

Evaluator::Attempt Evaluator::static_switch(const Demand& output) {
  const Attempt use_a = input({output.scope, output.node, use_a_pin, TextureRole::data});
  if (!use_a) return std::nullopt;
  const ExprRef choice = circuit_.cast(use_a->value, ir::scalar_type(ir::Scalar::boolean));
  if (choice->op != ir::Op::constant) return code_node(output);
  return passed_on({output.scope, output.node, is_all(choice, 1) ? 0U : 1U, output.role});
}

std::vector<ExprRef> Evaluator::texture(const Demand& output, std::size_t pin, const ir::Type& type) {
  const Netlist::Node& node = node_of(output);
  const NodeCode& code = *node.type->code;
  const std::string& path = node.value(pin).text;
  TextureRole role = code.reads_data ? TextureRole::data : output.role;
  // Alpha is never decoded, so it can come from a binding in either role.
  if (code.outputs[output.pin].lanes == "a" && !code.reads_data)
    role = texture_roles_.try_emplace(path, TextureRole::color).first->second;
  texture_roles_.try_emplace(path, role);

  return graph_of(output).on_behalf_of(output.node, node.type->inputs[pin].name, [&] {
    const TextureData::Kind kind = texture_kind_of(type.texture);
    TextureRef& data = textures_[{path, role, kind}];
    if (!data) data = project_.texture(path, role, kind);
    return builder_.texture({data});
  });
}

Evaluator::Attempt Evaluator::code_node(const Demand& output) {
  const NodeType& type = *node_of(output).type;
  std::vector<Signal> inputs;
  std::vector<const Pin*> pins;
  for (std::size_t i = 0; i < type.inputs.size(); ++i) {
    const Pin& pin = type.inputs[i];
    if (pin.type == PinType::texture) {
      for (ExprRef& handle : texture(output, i, type.code->function->parameters[inputs.size()]->type))
        inputs.push_back({.value = std::move(handle), .has_texture = true});
    } else if (pin.type != PinType::string) {
      Attempt signal = input({output.scope, output.node, i, role_of_input(type, pin, output.role)});
      if (!signal) return std::nullopt;
      inputs.push_back(*std::move(signal));
    }
    pins.resize(inputs.size(), &pin);
  }
  return apply_node(circuit_, type, output.pin, inputs, pins);
}

}  // namespace lacquer
