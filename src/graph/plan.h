#pragma once

#include "graph/fusion.h"
#include "graph/program.h"

namespace lacquer::graph {

struct Pass {
  Program program;
  std::vector<ImageId> nodes;  ///< For each step of the program. The last is what the pass writes.
  Decision end;
  bool upward = false;  ///< Whether its workgroups start at the bottom of the image.
};

struct Plan {
  std::vector<Pass> passes;
  /// What the frame borrows from the pool. Images whose lives do not overlap share one.
  std::vector<gpu::ResourceDesc> temporaries;
  std::vector<std::uint32_t> temporary_of;  ///< For each node that is stored and is not external.
};

/// Needs no device. The plan holds for any graph of the same shape.
Plan make_plan(const Graph& graph, const Profile& profile, Fusion fusion);

/// The pass that Fusion::none makes for a stage that writes a temporary and feeds an effect.
Program lone_program(const KernelRef& kernel, WGPUTextureFormat format, const Profile& profile);

/// Why the pass ends where it does, in words.
std::string describe_end(const Graph& graph, const Pass& pass);

}  // namespace lacquer::graph
