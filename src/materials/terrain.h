#pragma once

#include "materials/draft.h"

namespace lacquer {

/// See MaterialLibrary::blend_layers.
Draft draft_terrain(const std::vector<MaterialRef>& layers, const TextureRef& splat);

}  // namespace lacquer
