#pragma once

#include "layers/retained.h"

namespace lacquer::layers {

/// Lets go of the textures of every layer that the screen and clips hide. They are drawn again when they are needed.
void evict_hidden(std::span<Retained> retained, const LayerTree::State& tree);

}  // namespace lacquer::layers
