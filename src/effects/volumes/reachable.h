#pragma once

#include "effects/volumes/blender.h"
#include "effects/volumes/region.h"

namespace lacquer {

/// A volume, as far as it matters to which passes a stack has.
struct Candidate {
  Influence peak;  ///< At its greatest weight.
  bool fades = false;
  Extent extent;
};

/// Blends each volume alone, then pairs whose extents overlap, then threes and so on, each at part and at full weight.
/// Gives up to `limit` results, of which no two have the same passes. The work is bounded.
std::vector<Stack> reachable_stacks(const Stack& look, const SlotTable& table, std::vector<Candidate> candidates,
                                    std::size_t limit);

}  // namespace lacquer
