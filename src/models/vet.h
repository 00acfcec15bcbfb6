#pragma once

#include "models/gltf_file.h"

namespace lacquer::models {

/// What assimp is given in place of a file. It trusts counts, offsets and the shape of the node tree, so these have
/// been checked, and all that is not drawn has been taken out. Materials and images are named by their indices.
struct VettedModel {
  std::string bytes;
  const char* extension = "gltf";
  std::size_t triangles = 0;          ///< In all the meshes that are used, each counted once.
  std::vector<std::string> files;     ///< The model's own, and its buffers.
  std::vector<std::string> warnings;  ///< Of what was taken out, and would have changed the picture.
};
VettedModel vet(const GltfFile& file);

}  // namespace lacquer::models
