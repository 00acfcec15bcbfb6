#include "effects/volumes/region.h"

#include <algorithm>

#include "base/vectors.h"

namespace lacquer {
namespace {

/// Of the size. The axes come from floats, and so are not quite square to each other.
constexpr double margin = 1e-5;

double least(const glm::dvec3& vector) { return std::min({vector.x, vector.y, vector.z}); }
double greatest(const glm::dvec3& vector) { return -least(-vector); }

}  // namespace

Region::Region(const Volume& volume)
    : round_(volume.shape == Volume::Shape::sphere),
      center_(to_glm(volume.transform.position)),
      axes_(glm::mat3(to_glm(to_matrix({.rotation = volume.transform.rotation})))),
      blend_distance_(volume.blend_distance) {
  const glm::dvec3 scale = glm::abs(to_glm(volume.transform.scale));
  half_ = round_ ? glm::dvec3(volume.radius * greatest(scale)) : glm::dvec3(to_glm(volume.half_extents)) * scale;
}

float Region::weight_for(double depth) const {
  if (std::isnan(depth) || depth <= 0) return 0;
  return depth < blend_distance_ ? static_cast<float>(depth / blend_distance_) : 1;
}

float Region::weight_at(Vec3 point) const {
  const glm::dvec3 offset = glm::dvec3(to_glm(point)) - center_;
  return weight_for(round_ ? half_.x - glm::length(offset) : least(half_ - glm::abs(offset * axes_)));
}

float Region::peak_weight() const { return weight_for(least(half_)); }

Extent Region::extent() const {
  const glm::dmat3 spans(glm::abs(axes_[0]), glm::abs(axes_[1]), glm::abs(axes_[2]));
  const glm::dvec3 reach = (round_ ? half_ : spans * half_) + margin * greatest(half_);
  return {center_ - reach, center_ + reach};
}

float weight_of(const Volume& volume, Vec3 point) { return Region(volume).weight_at(point); }

}  // namespace lacquer
