#pragma once

#include <lacquer/material_graph.h>

#include <memory>
#include <optional>

namespace lacquer {

struct Pin {
  std::string name;
  PinType type = PinType::number;
  PinValue default_value;  ///< Of an input.
  std::string fallback;    ///< If not empty, what an input with no wire and no value gets instead: `uv`, `normal`...
  std::optional<double> min, max;    ///< The ends of a slider.
  std::vector<std::string> options;  ///< Names for the values 0, 1, 2...
  bool is_setting = false;           ///< Read when the graph is compiled, so that no wire can drive it.
  std::string description;
};

struct NodeCode;

/// A kind of node. It never changes.
struct NodeType {
  std::string name;  ///< Such as "math/add". The part before the slash is its category.
  std::string description;
  std::vector<Pin> inputs;
  std::vector<Pin> outputs;
  bool per_component = false;  ///< Its Float pins take the width of its widest input.

  std::shared_ptr<const NodeCode> code;  ///< For the library's own use. Null for a structural node.
};
using NodeTypeRef = std::shared_ptr<const NodeType>;

/// Whether a wire can go from an output of one type to an input of the other.
[[nodiscard]] bool can_wire(PinType from, PinType to);

/// As files spell it.
[[nodiscard]] std::string_view to_string(PinType type);

}  // namespace lacquer
