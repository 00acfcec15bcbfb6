// lacquer-bench-materials: times the way from a graph in memory to WGSL text.

#include <lacquer/material.h>

#include <chrono>
#include <random>

#include "base/failure.h"
#include "bench/measure.h"

namespace lacquer {
namespace {

/// Every node is needed and none is constant: each takes the one before it, and perhaps others of the last twenty.
MaterialGraph mixed_graph(std::size_t size, const std::vector<NodeTypeRef>& types) {
  std::mt19937 random(1);
  MaterialGraph graph{.nodes = {{.id = 0, .type = "input/world_position"}}};
  std::vector<std::string> outputs{"position"};
  while (graph.nodes.size() + 1 < size) {
    const NodeType& type = *types[random() % types.size()];
    const std::uint64_t id = graph.nodes.size();
    MaterialGraph::Node& node = graph.nodes.emplace_back(id, type.name);
    for (const Pin& pin : type.inputs) {
      if (pin.is_setting || !can_wire(PinType::number, pin.type)) continue;
      const std::uint64_t back = &pin == type.inputs.data() ? 1 : 1 + random() % 40;
      if (back <= std::min<std::uint64_t>(id, 20))
        graph.wires.push_back({id - back, outputs[id - back], id, pin.name});
      else
        node.values[pin.name] = {PinType::number, {static_cast<double>(random() % 1000) / 100}};
    }
    outputs.push_back(type.outputs[0].name);
  }
  graph.wires.push_back({size - 2, outputs.back(), size - 1, "base_color"});
  graph.nodes.emplace_back(size - 1, "output/surface");
  return graph;
}

/// Those of the built-in types that pass a value on.
std::vector<NodeTypeRef> linking_types() {
  std::vector<NodeTypeRef> types = unwrap(MaterialLibrary().node_types());
  std::erase_if(types, [](const NodeTypeRef& type) {
    return !type->code || type->inputs.empty() || type->inputs[0].is_setting ||
           !can_wire(PinType::number, type->inputs[0].type) || type->name == "control/static_switch";
  });
  return types;
}

template <class Work>
double milliseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void run() {
  std::vector<NodeTypeRef> types;
  fmt::println("Reading all the built-in nodes, once: {:.2f} ms", milliseconds([&] { types = linking_types(); }));
  fmt::println("{:>6} {:>10} {:>10} {:>12}", "nodes", "ms", "times 200", "WGSL bytes");
  double smallest = 0;
  for (const std::size_t size : {200, 2000, 10000}) {
    const MaterialGraph graph = mixed_graph(size, types);
    std::string wgsl;
    std::vector<double> samples(15);
    // A new library each time, so that nothing of the graph is known.
    for (double& sample : samples)
      sample = milliseconds([&] { wgsl = to_wgsl(*unwrap(MaterialLibrary().compile(graph))); });
    const double median = bench::median(samples);
    if (smallest == 0) smallest = median;
    fmt::println("{:>6} {:>10.2f} {:>10.1f} {:>12}", size, median, median / smallest, wgsl.size());
  }
}

}  // namespace
}  // namespace lacquer

int main() {
  const lacquer::Result<> done = lacquer::capture(lacquer::run);
  if (!done) fmt::println(stderr, "{}", to_string(done.error()));
  return done ? 0 : 1;
}
