#pragma once

#include "materials/draft.h"
#include "materials/netlist.h"

namespace lacquer {

/// The material that a graph's output node describes.
Draft draft_graph(Netlist& graph, Project& project);

/// An unlit material that shows one output.
Draft draft_preview(Netlist& graph, Project& project, Netlist::Output shown);

}  // namespace lacquer
