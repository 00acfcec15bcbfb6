#pragma once

#include <lacquer/mesh.h>

#include <limits>

#include "base/vectors.h"

namespace lacquer::scene {

/// Its sides lie along the axes.
struct Box {
  glm::vec3 centre{};
  glm::vec3 half{};
};

/// Around the box once it is transformed.
Box transformed(const Box& box, const glm::mat4& matrix);
Box box_of(const Mesh& mesh);

/// Empty at first.
struct Interval {
  float low = std::numeric_limits<float>::infinity();
  float high = -std::numeric_limits<float>::infinity();

  bool empty() const { return low > high; }
  float middle() const { return (low + high) / 2; }
  float length() const { return high - low; }
  void add(const Interval& other) { *this = {glm::min(low, other.low), glm::max(high, other.high)}; }
};

/// The values that a plane's equation takes in a box.
inline Interval extent_along(const glm::vec4& plane, const Box& box) {
  const float middle = glm::dot(glm::vec3(plane), box.centre) + plane.w;
  const float reach = glm::dot(glm::abs(glm::vec3(plane)), box.half);
  return {middle - reach, middle + reach};
}

/// All that a projection shows.
class Frustum {
 public:
  explicit Frustum(const glm::mat4& clip_from_world);

  /// It may say so of a box that only passes near a corner.
  bool meets(const Box& box) const {
    for (const glm::vec4& plane : planes_)
      if (extent_along(plane, box).high < 0) return false;
    return true;
  }
  /// As `extent_along`, for the part of the box's surface that is inside.
  Interval clipped_extent(const glm::vec4& plane, const Box& box) const;

 private:
  std::array<glm::vec4, 6> planes_;  ///< Positive inside.
};

}  // namespace lacquer::scene
