#pragma once

#include "editor/material/edits.h"

namespace lacquer::editor::nodes {

/// Puts the nodes in columns, from their sources on the left to the output on the right. Comments keep their nodes.
void tidy(MaterialGraph& graph, const Catalogue& catalogue);

/// For positions that were chosen for smaller nodes: if any overlap, makes room, and keeps what is left of or above
/// what.
void spread(MaterialGraph& graph, const Catalogue& catalogue);

}  // namespace lacquer::editor::nodes
