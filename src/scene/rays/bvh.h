#pragma once

// Bounding volume hierarchies as shaders/lib/rays/traverse.wgsl reads them. Addresses count words from the tree's root.
//
// A node has eight slots, and takes five words:
//   0     the origin of its grid, and the upper halves of the grid's steps along x and y
//   1     the address of its first child node, that of its first triangle, its contents, and the step along z
//   2-4   for x, y and z: a byte for the low side of each slot's box, then one for the high side
// Slot n holds a node if bit 24 + n of the contents is set, and a triangle for each that is set of bits 3n to 3n + 2.
// Child nodes follow one another in the order of their slots, and so do triangles.
//
// An instance is a node with no contents. Word 0 is its origin, and words 2 to 4 are the columns that take the world's
// directions into its mesh. Word 1 has the address of the mesh's root in the buffer, the instance's index, 0, and its
// flags.

#include <array>
#include <limits>
#include <span>
#include <vector>

#include "base/vectors.h"

namespace lacquer::scene::rays {

using Word = std::array<std::uint32_t, 4>;

inline Word word_of(const glm::vec3& xyz, std::uint32_t w = 0) {
  return {std::bit_cast<std::uint32_t>(xyz.x), std::bit_cast<std::uint32_t>(xyz.y), std::bit_cast<std::uint32_t>(xyz.z),
          w};
}

inline constexpr std::uint32_t node_words = 5;
inline constexpr std::uint32_t triangle_words = 3;

/// Each level of nodes takes one entry of the traversal's stack at most, so it cannot overflow.
inline constexpr std::uint32_t most_mesh_levels = 18, most_top_levels = 14;

/// Empty at first.
struct Bounds {
  glm::vec3 low{std::numeric_limits<float>::infinity()};
  glm::vec3 high{-std::numeric_limits<float>::infinity()};

  void add(const Bounds& other) { *this = {glm::min(low, other.low), glm::max(high, other.high)}; }
  glm::vec3 centre() const { return (low + high) / 2.0F; }
  /// Whether a tree can hold it: it is not empty, and its area is within the range of floats.
  bool is_usable() const;
};

struct Tree {
  std::vector<Word> nodes;
  /// Of a mesh: the triangles, in the order in which they must follow the nodes.
  /// Of instances: the address of the node that is left blank for each.
  std::vector<std::uint32_t> items;
  /// A few boxes that hold it all. Turned, they fit it better than one does.
  std::vector<Bounds> hull;
};

/// There must be a box, and all must be usable. Fails if the tree would have too many levels.
Tree build_mesh_tree(std::span<const Bounds> triangles);
Tree build_top_tree(std::span<const Bounds> instances);

}  // namespace lacquer::scene::rays
