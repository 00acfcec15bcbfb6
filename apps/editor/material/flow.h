#pragma once

// What follows from the way that values flow through a graph.

#include <span>
#include <unordered_map>

#include "editor/material/edits.h"

namespace lacquer::editor::nodes {

/// From one index to another.
using Edge = std::pair<std::size_t, std::size_t>;

/// All of 0 to `count`, each after those that lead to it. A cycle is entered anywhere.
std::vector<std::size_t> flow_order(std::size_t count, std::span<const Edge> edges);

/// For each node, a number that changes when anything that it is worked out from does. `epoch` stands for the state of
/// the files that nodes name.
std::unordered_map<Id, std::size_t> digests_of(const MaterialGraph& graph, const Catalogue& catalogue,
                                               std::uint64_t epoch);

/// The same material, with the value of `input` in a parameter where that is possible: then it can change with no new
/// pipeline.
MaterialGraph with_knob(MaterialGraph graph, const Catalogue& catalogue, const PinAt& input);

/// What a function is tried with.
struct Trial {
  bool first_is_uv = true;
  std::array<Value, 4> inputs{Value{1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}};
  int output = 0;
};
/// An unlit material that shows one output of a function. Its nodes keep their ids.
MaterialGraph on_trial(MaterialGraph function, const Trial& trial);

}  // namespace lacquer::editor::nodes
