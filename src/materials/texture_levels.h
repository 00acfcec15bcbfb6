#pragma once

#include <lacquer/texture_data.h>

namespace lacquer {

/// How one mip level lies in memory.
struct LevelLayout {
  WGPUExtent3D extent{};  ///< In texels, rounded up to whole blocks.
  std::uint32_t row_bytes = 0;
  std::uint32_t rows = 0;  ///< Of blocks, in each layer.

  std::size_t bytes() const { return std::size_t{row_bytes} * rows * extent.depthOrArrayLayers; }
};

/// Whether it is a BC format, whose blocks are four texels a side.
bool is_compressed(WGPUTextureFormat format);

/// These two do not look at `texture.levels`.
LevelLayout level_layout(const TextureData& texture, std::size_t level);
/// Down to a single texel.
std::size_t full_level_count(const TextureData& texture);

}  // namespace lacquer
