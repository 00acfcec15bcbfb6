#pragma once

#include "layers/retained.h"

namespace lacquer::layers {

/// Takes the tree's changes, and marks the pixels and the results that they put out of date. It follows only the
/// paths to layers that have changed, and to backdrops that can see them, unless `everything` has changed. It makes no
/// use of the GPU.
///
/// Gives the backdrops that are in sight and out of date, from the bottom up.
std::vector<Slot> find_damage(const Scenery& scenery, bool everything);

}  // namespace lacquer::layers
