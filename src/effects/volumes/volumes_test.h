#pragma once

// What the tests of volumes share.

#include <lacquer/volume.h>

#include "effects/effects_test.h"

namespace lacquer::testing {

/// Its weight at (0, 0, 0) is `weight`, and rises by 1 for each unit along x.
inline Volume ramp(std::uint64_t id, float weight, std::vector<EffectOverride> effects, int priority = 0) {
  return {.id = id,
          .transform = {.position = {10 - weight, 0, 0}},
          .half_extents = {10, 10, 10},
          .priority = priority,
          .blend_distance = 1,
          .effects = std::move(effects)};
}

inline Volumes world_of(const std::vector<Volume>& all, const Library& library = shared_library()) {
  Volumes volumes(library);
  for (const Volume& volume : all) unwrap(volumes.set(volume));
  return volumes;
}

inline ActiveProfile resolved(const Volumes& volumes, const Stack& look, Vec3 camera = {}) {
  ActiveProfile profile;
  volumes.resolve(look, camera, profile);
  return profile;
}

/// A .cube file that takes each channel from 0 to `low`, and from 1 to `high`.
inline std::string linear_table(double low, double high) {
  return fmt::format("LUT_1D_SIZE 2\n{0} {0} {0}\n{1} {1} {1}\n", low, high);
}

}  // namespace lacquer::testing
