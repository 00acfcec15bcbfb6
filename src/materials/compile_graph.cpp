#include "materials/compile_graph.h"

#include "materials/evaluator.h"
#include "materials/parts.h"

namespace lacquer {
namespace {

using ir::ExprRef;

bool is_base_color(const Pin& pin) { return pin.name == "base_color" || pin.name == "color"; }

TextureRole role_of(const Pin& pin) {
  const bool is_color = is_base_color(pin) || pin.name == "emissive" || pin.name == "attenuation_color";
  return is_color ? TextureRole::color : TextureRole::data;
}

/// Takes each pin of the output node to its member of the `Surface`.
class Sink {
 public:
  Sink(Netlist& graph, Project& project, std::size_t index)
      : graph_(graph), index_(index), node_(graph.node(index)), evaluator_(graph, project, builder_) {}

  Draft run() && {
    for (std::size_t i = 0; i < node_.inputs.size(); ++i) {
      const Pin& pin = node_.type->inputs[i];
      if (is_base_color(pin))
        set_base_color(i);
      else if (node_.inputs[i].wire || node_.inputs[i].stored)
        set_other(i, pin.name);
    }
    return std::move(builder_).finish();
  }

 private:
  bool is_textured(std::size_t pin) {
    return node_.inputs[pin].wire && reads_texture(*graph_.node(graph_.source_of(index_, pin).node).type);
  }

  /// A stored value multiplies a texture that is wired straight in, as a factor does in glTF. Any other wire replaces
  /// it.
  Signal signal_at(std::size_t pin) {
    const Pin& declared = node_.type->inputs[pin];
    const ir::Type type = floats(width_of(declared.type));
    const Netlist::Input& input = node_.inputs[pin];
    const ExprRef stored = circuit_.cast(circuit_.constant(node_.value(pin)), type);
    if (!input.wire) return {stored};
    Signal signal = evaluator_.output(graph_.source_of(index_, pin), role_of(declared));
    signal.value = circuit_.cast(signal.value, type);
    if (input.stored && is_textured(pin) && declared.name != "normal")
      signal.value = circuit_.multiply(stored, signal.value);
    return signal;
  }

  ExprRef vertex_color() { return circuit_.call(graph_part("vertex_color")); }

  /// A colour that is made from the vertex colour is not multiplied by it again.
  void set_base_color(std::size_t pin) {
    const Signal color = signal_at(pin);
    builder_.set_color(color.has_vertex_color ? color.value : circuit_.multiply(color.value, vertex_color()));
  }

  void set_other(std::size_t pin, const std::string& name) {
    const Signal signal = signal_at(pin);
    if (name == "normal") {
      if (!is_all(signal.value, 0)) builder_.set(name, in_world_space(circuit_, signal));
    } else if (name == "alpha" && is_textured(pin)) {
      builder_.set(name, circuit_.multiply(signal.value, circuit_.lane(vertex_color(), 3)));
    } else {
      builder_.set(name, signal.value);
    }
  }

  Netlist& graph_;
  std::size_t index_;
  const Netlist::Node& node_;
  DraftBuilder builder_;
  Circuit& circuit_ = builder_.circuit;
  Evaluator evaluator_;
};

}  // namespace

Draft draft_graph(Netlist& graph, Project& project) {
  const std::optional<std::size_t> sink = graph.first_node("output/");
  if (!sink)
    fail_in(Code::contract, graph.path(), "the graph has no output node",
            "add an output/surface, output/unlit, output/vegetation or output/terrain_layer");
  Draft draft = Sink(graph, project, *sink).run();
  Material& material = draft.material;
  const MaterialGraph& written = graph.graph();
  material.name = written.name;
  material.path = graph.path();
  material.domain = written.domain;
  material.coverage = written.coverage;
  material.cutoff = written.cutoff;
  material.double_sided = written.double_sided;
  return draft;
}

Draft draft_preview(Netlist& graph, Project& project, Netlist::Output shown) {
  DraftBuilder builder;
  const Signal signal = Evaluator(graph, project, builder, true).output(shown, TextureRole::color);
  builder.set_color(builder.circuit.cast(signal.value, floats(4)));
  Draft draft = std::move(builder).finish();
  draft.material.name = graph.graph().name;
  draft.material.domain = MaterialDomain::unlit;
  return draft;
}

}  // namespace lacquer
