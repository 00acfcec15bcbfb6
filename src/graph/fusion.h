#pragma once

#include "graph/graph.h"
#include "graph/profile.h"

namespace lacquer::graph {

/// What becomes of a node of the graph. All from `kept` on end a pass, and say why.
enum class Fate : std::uint8_t {
  imported,
  culled,
  fused,  ///< Into the one stage that reads it.
  kept,
  fusion_off,
  shared,
  compute_shader,
  unbounded_reads,
  direct_reads,
  derivatives,
  cheaper_to_store,
  device_limit,
};

struct Decision {
  Fate fate = Fate::culled;
  std::optional<ImageId> reader;  ///< The stage that the fate is on account of.
  bool feeds_effect = false;      ///< Whether any effect lies downstream.
  /// Whether it reads its first input from a tile, which each workgroup evaluates or loads. One stage of a pass may.
  bool tiled = false;
};

/// Decides, for every node, between storing it and evaluating it where it is read. Any choice gives the same picture;
/// this one is the cheapest by the profile's costs.
std::vector<Decision> decide_fusion(const Graph& graph, const Profile& profile, Fusion fusion);

}  // namespace lacquer::graph
