#pragma once

#include <lacquer/planning.h>
#include <webgpu.h>

#include <cstdint>

namespace lacquer::graph {

/// How a compute pass divides its image.
struct Tiling {
  std::uint32_t group_width = 8;
  std::uint32_t group_height = 8;
  std::uint32_t column_height = 4;  ///< Pixels for each invocation, one above the other.
};

/// What the planner knows of an adapter.
struct Profile {
  PassForm form = PassForm::compute;  ///< Where both would do.
  Tiling tiling;
  /// For shaders that are long or take many samples. They keep an adapter busy with one pixel for each invocation.
  Tiling busy_tiling{16, 8, 1};
  bool packs_halves_quickly = true;

  // Costs for one pixel, in arithmetic operations on one scalar.
  double transcendental = 4;
  double seam = 8;     ///< Rounding to half floats.
  double read = 32;    ///< Of one texel that is in the cache.
  double store = 200;  ///< Writing a texel to memory, and fetching it again.

  // The least that WebGPU promises.
  std::uint32_t max_textures = 16;
  std::uint32_t max_uniform_bytes = 65536;
  std::uint32_t max_buffers = 8;
};

AdapterClass adapter_class(WGPUAdapterType type);
Profile profile_for(AdapterClass adapter);

}  // namespace lacquer::graph
