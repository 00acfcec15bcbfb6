#pragma once

#include <lacquer/mesh.h>

#include "scene/rays/bvh.h"

namespace lacquer::scene::rays {

/// Where the parts of a mesh are, in words from its root node.
struct MeshLayout {
  /// A word to a corner: its position, and the index of its vertex.
  std::uint32_t triangles = 0;
  /// Two words each: the normal, the tangent and the colour; then both UVs.
  std::uint32_t vertices = 0;
  /// A float to a triangle: the share of the area up to and with it.
  std::uint32_t areas = 0;
  std::uint32_t words = 0;

  std::uint32_t triangle_count = 0;  ///< Those with no area are left out. If none is left, there are no words.
  float area = 0;
  Bounds bounds;
  std::vector<Bounds> hull;
};

/// All that rays need of a mesh, in one run of words that can be put anywhere.
struct PackedMesh {
  MeshLayout layout;
  std::vector<Word> words;
};

PackedMesh pack_mesh(const Mesh& mesh);

}  // namespace lacquer::scene::rays
