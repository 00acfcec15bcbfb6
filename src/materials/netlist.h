#pragma once

#include <unordered_map>

#include "materials/project.h"

namespace lacquer {

/// A graph with its names looked up, a node at a time, so that a node which feeds nothing is never checked.
/// Nodes are known by their places in the graph, and pins by theirs in the node's type.
class Netlist {
 public:
  struct Input {
    const MaterialGraph::Wire* wire = nullptr;
    const PinValue* stored = nullptr;
  };

  struct Node {
    NodeTypeRef type;
    std::vector<Input> inputs;

    /// Stored, or else the default.
    const PinValue& value(std::size_t pin) const {
      return inputs[pin].stored ? *inputs[pin].stored : type->inputs[pin].default_value;
    }
  };

  struct Output {
    std::size_t node = 0;
    std::size_t pin = 0;
  };

  /// `file` is null for a graph that was not read from one.
  Netlist(const MaterialGraph& graph, std::string path, const GraphFile* file, Project& project,
          std::optional<GraphFault>* fault = nullptr);

  const MaterialGraph& graph() const { return graph_; }
  const std::string& path() const { return path_; }

  const Node& node(std::size_t index);
  /// The first whose type starts so.
  std::optional<std::size_t> first_node(std::string_view type) const;
  /// What drives an input that has a wire.
  Output source_of(std::size_t index, std::size_t pin);
  Output output_named(std::uint64_t id, std::string_view pin);

  /// Fails, naming the file, the node and the pin, which may be empty. An error in some other file keeps its place.
  [[noreturn]] void refuse(std::size_t index, std::string_view pin, Diagnostic error) const;

  /// Runs `step`, and puts any error down to that pin.
  template <class Step>
  auto on_behalf_of(std::size_t index, std::string_view pin, const Step& step) const {
    auto result = capture(step);
    if (!result) refuse(index, pin, std::move(result.error()));
    return *std::move(result);
  }

  /// Notes that the error, which is in a function, was reached through this node.
  void blame(std::size_t index, std::string_view pin, Diagnostic& error) const;

 private:
  Node resolve(std::size_t index);
  std::size_t input_named(std::size_t index, const NodeType& type, const std::string& pin) const;
  Location place_of(std::size_t index, std::string_view pin) const;
  std::string describe(std::size_t index, std::string_view pin) const;

  const MaterialGraph& graph_;
  std::string path_;
  const GraphFile* file_;
  Project& project_;
  std::optional<GraphFault>* fault_;
  std::unordered_map<std::uint64_t, std::size_t> by_id_;
  std::vector<std::vector<const MaterialGraph::Wire*>> wires_into_;
  std::vector<Node> nodes_;  ///< With no type until resolved.
};

}  // namespace lacquer
