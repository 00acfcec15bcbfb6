#pragma once

#include <lacquer/planning.h>
#include <webgpu.h>

#include <cstdint>
#include <optional>

namespace lacquer::graph {

/// How a compute pass divides its image.
struct Tiling {
  std::uint32_t group_width = 8;
  std::uint32_t group_height = 8;
  std::uint32_t column_height = 4;  ///< Pixels for each invocation, one above the other.
  /// Whether those touch, and go on past the image's edge, so that the driver can share their reads of neighbours.
  /// Otherwise they are a workgroup's height apart, so that each store of a workgroup covers a solid block.
  bool touching = false;
};

/// What the planner knows of an adapter.
struct Profile {
  PassForm form = PassForm::compute;  ///< Where both would do.
  Tiling tiling;
  /// For shaders that are long or take many samples. They keep an adapter busy with one pixel for each invocation.
  Tiling busy_tiling{8, 16, 1};
  /// For passes that keep a tile of an image in workgroup memory. Nothing if none may.
  std::optional<Tiling> tile_tiling = Tiling{16, 8, 4, true};
  bool packs_halves_quickly = true;

  // Costs for one pixel, in arithmetic operations on one scalar.
  double transcendental = 4;
  double seam = 8;       ///< Rounding to half floats.
  double read = 32;      ///< Of one texel that is in the cache.
  double store = 150;    ///< Writing a texel to memory, and fetching it again.
  double tile = 100;     ///< Putting a texel into a tile, with the wait for the rest of the workgroup.
  double tile_read = 6;  ///< Of one texel of a tile.

  // The least that WebGPU promises.
  std::uint32_t max_textures = 16;
  std::uint32_t max_uniform_bytes = 65536;
  std::uint32_t max_buffers = 8;
};

AdapterClass adapter_class(WGPUAdapterType type);
Profile profile_for(AdapterClass adapter);

}  // namespace lacquer::graph
