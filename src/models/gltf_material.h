#pragma once

#include <lacquer/material.h>

#include "models/gltf_file.h"

namespace lacquer::models {

/// Gives the texture of an index into the file's images.
using ImageLoader = std::function<TextureRef(const Field& index, TextureRole role)>;

/// From the JSON, since assimp leaves out some extensions and restates texture transforms for its own V.
StandardMaterial read_material(const GltfFile& file, const Field& material, const ImageLoader& load);

}  // namespace lacquer::models
