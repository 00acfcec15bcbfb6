#pragma once

#include <lacquer/grade.h>

#include <glm/vec2.hpp>

namespace lacquer::sprites {

/// Where a camera puts the world in a picture.
struct View {
  /// Fails for a camera that shows nothing.
  View(const Camera2D& camera, Size picture);

  Mat4 projection() const;
  /// The world's position at the top left corner, and how much of it shows.
  glm::dvec2 first() const { return -origin / zoom; }
  glm::dvec2 extent() const { return size / zoom; }

  glm::dvec2 size;
  double zoom;
  bool snaps;
  glm::dvec2 origin;  ///< Of the world, in pixels.
};

/// The picture's size times `scale`, or the largest of that shape with no side over `limit`.
Size scaled_size(Size picture, double scale, std::uint32_t limit);

}  // namespace lacquer::sprites
