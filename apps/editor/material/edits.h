#pragma once

// Changes to a graph. Whatever they are not about stays as it was, be it of a type that nobody knows.

#include <set>

#include "editor/material/catalogue.h"

namespace lacquer::editor::nodes {

using Id = std::uint64_t;
using Node = MaterialGraph::Node;
using Wire = MaterialGraph::Wire;
using Comment = MaterialGraph::Comment;

struct PinAt {
  Id node = 0;
  std::string pin;

  bool operator==(const PinAt&) const = default;
};

struct Selection {
  std::set<Id> nodes, comments;

  bool empty() const { return nodes.empty() && comments.empty(); }
};

/// These give null if there is none.
const Node* find_node(const MaterialGraph& graph, Id id);
Node* find_node(MaterialGraph& graph, Id id);
const Node* first_of_type(const MaterialGraph& graph, std::string_view start);
const Wire* wire_into(const MaterialGraph& graph, const PinAt& input);

/// A new parameter gets a name of its own, and a new output its domain.
Id add_node(MaterialGraph& graph, const std::string& type, Vec2 position);
Id add_comment(MaterialGraph& graph, Vec4 rect);
void remove(MaterialGraph& graph, const Selection& selection);
void move(MaterialGraph& graph, const Selection& selection, Vec2 by);

/// Why that wire cannot be made, as a sentence. Empty if it can.
std::string refusal(const MaterialGraph& graph, const Catalogue& catalogue, const PinAt& output, const PinAt& input);
/// In place of any other wire into `input`.
void connect(MaterialGraph& graph, const PinAt& output, const PinAt& input);
void disconnect(MaterialGraph& graph, const PinAt& input);
/// Of some inputs or outputs, the one that a wire of `type` most likely means. Null if none can have it.
const Pin* best_pin(const std::vector<Pin>& pins, PinType type);

/// Nothing goes back to the pin's default. Parameters of one name keep one value.
void set_value(MaterialGraph& graph, const PinAt& input, const std::optional<PinValue>& value);
/// Of a `param/*` node.
std::string param_name(const Node& node, const NodeType& type);
/// Gives a new parameter the name and the value of the input that it is about to drive.
void model_param_on(MaterialGraph& graph, const Catalogue& catalogue, Id param, const PinAt& input);

/// Changes the output node to suit. Wires and values that the new one has no pin for are dropped.
void set_domain(MaterialGraph& graph, const Catalogue& catalogue, MaterialDomain domain);

/// The selection, with the wires within it, as a graph of its own.
MaterialGraph extract(const MaterialGraph& graph, const Selection& selection);
/// Adds such a graph under new ids, with its top left corner at `corner`, less what the file has no room for.
Selection insert(MaterialFile& file, MaterialGraph part, Vec2 corner);
/// The copies are fed as their originals are.
Selection duplicate(MaterialFile& file, const Selection& selection);

}  // namespace lacquer::editor::nodes
