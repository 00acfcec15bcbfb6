#include "materials/texture_levels.h"

#include <algorithm>
#include <bit>

#include "gpu/format.h"

namespace lacquer {
namespace {

std::uint32_t block_bytes(WGPUTextureFormat format) {
  switch (format) {
    case WGPUTextureFormat_BC1RGBAUnorm:
    case WGPUTextureFormat_BC1RGBAUnormSrgb:
    case WGPUTextureFormat_BC4RUnorm:
    case WGPUTextureFormat_BC4RSnorm: return 8;
    default: return is_compressed(format) ? 16 : gpu::format_info(format).bytes;
  }
}

}  // namespace

bool is_compressed(WGPUTextureFormat format) {
  return format >= WGPUTextureFormat_BC1RGBAUnorm && format <= WGPUTextureFormat_BC7RGBAUnormSrgb;
}

LevelLayout level_layout(const TextureData& texture, std::size_t level) {
  const std::uint32_t block = is_compressed(texture.format) ? 4 : 1;
  const auto halved = [&](std::uint32_t side) { return std::max(side >> level, 1U); };
  const std::uint32_t columns = (halved(texture.size.width) + block - 1) / block;
  const std::uint32_t rows = (halved(texture.size.height) + block - 1) / block;
  const std::uint32_t depth = texture.kind == TextureData::Kind::volume ? halved(texture.depth) : texture.depth;
  return {{columns * block, rows * block, depth}, columns * block_bytes(texture.format), rows};
}

std::size_t full_level_count(const TextureData& texture) {
  const std::uint32_t depth = texture.kind == TextureData::Kind::volume ? texture.depth : 1;
  return std::bit_width(std::max({texture.size.width, texture.size.height, depth}));
}

}  // namespace lacquer
