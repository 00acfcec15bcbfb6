#pragma once

#include <lacquer/volume.h>

#include <glm/mat3x3.hpp>

namespace lacquer {

/// A box along the world's axes.
struct Extent {
  glm::dvec3 low{};
  glm::dvec3 high{};

  bool touches(const Extent& other) const {
    for (int axis = 0; axis < 3; ++axis)
      if (low[axis] > other.high[axis] || high[axis] < other.low[axis]) return false;
    return true;
  }
};

/// Where a volume is, in world units. Doubles hold any product of the floats that it comes from.
class Region {
 public:
  explicit Region(const Volume& volume);

  float weight_at(Vec3 point) const;
  /// The greatest anywhere: under 1 if the blend distance is more than half its narrowest width.
  float peak_weight() const;
  /// Holds every point that has any weight.
  Extent extent() const;

 private:
  float weight_for(double depth) const;

  bool round_;
  glm::dvec3 center_;
  glm::dmat3 axes_;  ///< Unit vectors.
  glm::dvec3 half_;
  double blend_distance_;
};

}  // namespace lacquer
