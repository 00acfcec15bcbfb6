#include <lacquer/texture_data.h>

#include "base/failure.h"
#include "base/pixels.h"
#include "materials/texture_layers.h"
#include "materials/texture_levels.h"

namespace lacquer {
namespace {

/// The texels along one axis that a texel of the next level covers, and how much of it each is.
struct Footprint {
  std::size_t first = 0;
  std::size_t count = 1;
  std::array<float, 3> shares{1};
};

/// `to` is `from`, or half of it rounded down.
std::vector<Footprint> footprints(std::uint32_t from, std::uint32_t to) {
  const auto share = [&](std::size_t part) { return static_cast<float>(part) / static_cast<float>(from); };
  std::vector<Footprint> all;
  for (std::size_t i = 0; i < to; ++i) {
    if (from == to)
      all.push_back({i});
    else if (from % 2 == 0)
      all.push_back({2 * i, 2, {0.5F, 0.5F}});
    else
      all.push_back({2 * i, 3, {share(to - i), share(to), share(i + 1)}});
  }
  return all;
}

/// A box filter that keeps the mean, at odd sizes too. `texel` gives those of the larger level by their index.
template <class Texel>
std::vector<glm::vec4> shrink(const WGPUExtent3D& from, const WGPUExtent3D& to, const Texel& texel) {
  const std::vector<Footprint> columns = footprints(from.width, to.width);
  const std::vector<Footprint> rows = footprints(from.height, to.height);
  std::vector<glm::vec4> averages(std::size_t{to.width} * to.height * to.depthOrArrayLayers, glm::vec4(0));
  glm::vec4* out = averages.data();
  const auto add_row = [&](std::size_t row, float share) {
    for (std::size_t x = 0; x < to.width; ++x) {
      const Footprint& column = columns[x];
      glm::vec4 sum(0);
      for (std::size_t i = 0; i < column.count; ++i)
        sum += column.shares[i] * texel(row * from.width + column.first + i);
      out[x] += share * sum;
    }
  };
  for (const Footprint& layer : footprints(from.depthOrArrayLayers, to.depthOrArrayLayers)) {
    for (const Footprint& row : rows) {
      for (std::size_t z = 0; z < layer.count; ++z)
        for (std::size_t y = 0; y < row.count; ++y)
          add_row((layer.first + z) * from.height + row.first + y, layer.shares[z] * row.shares[y]);
      out += to.width;
    }
  }
  return averages;
}

/// Each comes from the floats of the one before, so that rounding does not build up.
void add_mip_levels(TextureData& texture, const TexelCodec& codec) {
  const std::byte* first = texture.levels.front().data();
  std::vector<glm::vec4> averages;
  for (std::size_t level = 1; level < full_level_count(texture); ++level) {
    const WGPUExtent3D from = level_layout(texture, level - 1).extent;
    const WGPUExtent3D to = level_layout(texture, level).extent;
    averages = level == 1 ? shrink(from, to, [&](std::size_t i) { return codec.read(first, i); })
                          : shrink(from, to, [&](std::size_t i) { return averages[i]; });
    texture.levels.push_back(codec.write(averages));
  }
}

void check_image(const Image& image) {
  const auto [width, height] = image.size;
  if (std::max(width, height) > max_image_side)
    fail(Code::limit, {},
         fmt::format("a {}x{} texture is too large: the limit is {} a side", width, height, max_image_side));
  if (image.size.area() == 0) fail(Code::bad_value, {}, fmt::format("a {}x{} texture is empty", width, height));
  check_pixels(image);
}

}  // namespace

Result<TextureRef> make_texture(const Image& image, TextureRole role, TextureData::Kind kind) {
  return capture([&] {
    check_image(image);
    const TexelCodec codec(image, role);
    TextureData texture = cut_into_layers(image, codec, kind);
    add_mip_levels(texture, codec);
    return std::make_shared<const TextureData>(std::move(texture));
  });
}

}  // namespace lacquer
