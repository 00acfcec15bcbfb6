#include "materials/texture_layers.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <numbers>

#include "base/failure.h"

namespace lacquer {
namespace {

/// One square of a picture, counted in squares.
struct Tile {
  std::uint32_t column = 0;
  std::uint32_t row = 0;
  bool upside_down = false;
};

/// Empty if the picture is not a row or a column of squares.
std::vector<Tile> strip_tiles(Size size) {
  const auto [side, length] = std::minmax(size.width, size.height);
  std::vector<Tile> tiles;
  for (std::uint32_t i = 0; length % side == 0 && i < length / side; ++i)
    tiles.push_back(size.width > size.height ? Tile{i, 0} : Tile{0, i});
  return tiles;
}

/// In the order +x, -x, +y, -y, +z, -z, with the side of each.
std::pair<std::vector<Tile>, std::uint32_t> cube_tiles(Size size) {
  const auto [width, height] = size;
  if (width == height) return {std::vector<Tile>(6), width};
  if (width * 3 == height * 4) return {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}, width / 4};
  if (width * 4 == height * 3) return {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3, true}}, width / 3};
  if (std::vector<Tile> strip = strip_tiles(size); strip.size() == 6) return {strip, std::min(width, height)};
  fail(Code::bad_value, {}, fmt::format("a {}x{} picture cannot be a cube map", width, height),
       "use a strip of six squares, a 4:3 or 3:4 cross, a 2:1 panorama, or one square for all the faces");
}

/// A flat texture, before it is cut.
struct Sheet {
  const TexelCodec& codec;
  Size size;
  std::vector<std::byte> texels;

  std::vector<std::byte> cut(std::span<const Tile> tiles, std::size_t side) const {
    const std::size_t bytes = codec.texel_bytes();
    std::vector<std::byte> layers(tiles.size() * side * side * bytes);
    std::byte* out = layers.data();
    for (const Tile& tile : tiles) {
      const auto turned = [&](std::size_t at) { return tile.upside_down ? side - 1 - at : at; };
      for (std::size_t y = 0; y < side; ++y) {
        const std::size_t start = (tile.row * side + turned(y)) * size.width + tile.column * side;
        for (std::size_t x = 0; x < side; ++x) out = std::copy_n(&texels[(start + turned(x)) * bytes], bytes, out);
      }
    }
    return layers;
  }

  /// Of a panorama, with -z in its middle, +x to the right of that and +y at its top.
  glm::vec4 along(const glm::vec3& direction) const {
    constexpr float pi = std::numbers::pi_v<float>;
    const auto width = static_cast<int>(size.width);
    const auto height = static_cast<int>(size.height);
    const float x = (0.5F + std::atan2(direction.x, -direction.z) / (2 * pi)) * static_cast<float>(width) - 0.5F;
    const float y =
        std::atan2(std::hypot(direction.x, direction.z), direction.y) / pi * static_cast<float>(height) - 0.5F;
    const auto texel = [&](int right, int down) {
      const std::size_t row = std::clamp(static_cast<int>(std::floor(y)) + down, 0, height - 1);
      return codec.read(texels.data(), row * width + (static_cast<int>(std::floor(x)) + right + width) % width);
    };
    const auto row = [&](int down) { return glm::mix(texel(0, down), texel(1, down), glm::fract(x)); };
    return glm::mix(row(0), row(1), glm::fract(y));
  }

  std::vector<std::byte> project_onto_cube(std::size_t side) const {
    std::vector<std::byte> faces;
    faces.reserve(6 * side * side * codec.texel_bytes());
    std::vector<glm::vec4> row(side);
    const auto centre = [&](std::size_t at) { return static_cast<float>(2 * at + 1) / static_cast<float>(side) - 1; };
    for (std::size_t line = 0; line < 6 * side; ++line) {
      for (std::size_t x = 0; x < side; ++x) {
        const float s = centre(x);
        const float t = centre(line % side);
        const glm::vec3 on_face[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
        row[x] = along(on_face[line / side]);
      }
      faces.append_range(codec.write(row));
    }
    return faces;
  }
};

}  // namespace

TextureData cut_into_layers(const Image& image, const TexelCodec& codec, TextureData::Kind kind) {
  const auto layered = [&](Size size, std::size_t depth, std::vector<std::byte> texels) {
    TextureData texture{kind, size, static_cast<std::uint32_t>(depth), codec.format()};
    texture.levels.push_back(std::move(texels));
    return texture;
  };
  const auto sheet = [&] { return Sheet{codec, image.size, codec.convert(image)}; };
  const auto [width, height] = image.size;

  if (kind == TextureData::Kind::cube && width == 2 * height) {
    const std::uint32_t side = (width + 3) / 4;
    return layered({side, side}, 6, sheet().project_onto_cube(side));
  }
  if (kind == TextureData::Kind::cube) {
    const auto [tiles, side] = cube_tiles(image.size);
    return layered({side, side}, 6, sheet().cut(tiles, side));
  }
  const std::vector<Tile> tiles = kind == TextureData::Kind::flat ? std::vector<Tile>() : strip_tiles(image.size);
  if (tiles.empty()) return layered(image.size, 1, codec.convert(image));
  const std::uint32_t side = std::min(width, height);
  return layered({side, side}, tiles.size(), sheet().cut(tiles, side));
}

}  // namespace lacquer
