#pragma once

// A camera, a clock and textures whose every value is known, for nodes to read.

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "base/half.h"
#include "base/vectors.h"
#include "materials/node_rig_test.h"
#include "materials/texture_levels.h"
#include "testing/pictures.h"

namespace lacquer::testing {

using std::numbers::pi;

inline constexpr Size screen_size{16, 8};
inline constexpr double now = 1.7, near_plane = 0.1;
inline constexpr dvec3 eye{1, 2, 4}, up{0, 1, 0};

inline dvec3 to_eye(At at) { return normalize(eye - at.position); }
inline double pixel_depth(At at) { return dot(at.position - eye, normalize(-eye)); }
inline double device_depth(dvec2 pixel) {
  return pixel.x == 3 ? 0 : from_half(to_half(near_plane / (3.5 + 0.2 * pixel.x)));
}
inline double scene_depth(At at) { return at.pixel.x == 3 ? 1e6 : near_plane / device_depth(at.pixel); }

/// Unrelated from one texel to the next, and exact in a half float.
inline dvec4 texel(int x, int y, int layer = 0, int level = 0) {
  std::minstd_rand random(((level * 4 + layer) * 16 + y) * 16 + x + 1);
  random.discard(3);
  return dvec4{random() % 251, random() % 241, random() % 239, random() % 233} / 256.0;
}
inline dvec4 texel(At at) { return texel(static_cast<int>(at.pixel.x), static_cast<int>(at.pixel.y)); }

inline TextureRef texture_of(TextureData texture, std::size_t levels,
                             const std::function<dvec4(int, int, int, int)>& color) {
  texture.format = WGPUTextureFormat_RGBA16Float;
  for (std::size_t level = 0; level < levels; ++level) {
    const auto [width, height, depth] = level_layout(texture, level).extent;
    const auto at = [&](int x, int y) {
      const auto rows = static_cast<int>(height);
      return std::bit_cast<Rgba>(color(x, y % rows, y / rows, static_cast<int>(level)));
    };
    texture.levels.push_back(paint({width, height * depth}, PixelFormat::rgba16f, at).pixels);
  }
  return std::make_shared<const TextureData>(std::move(texture));
}

/// From a panorama whose colour is its direction. Alpha is the level.
inline TextureRef direction_cube() {
  const Image panorama = paint({256, 128}, PixelFormat::rgba32f, [](int x, int y) {
    const double east = 2 * pi * ((x + 0.5) / 256 - 0.5), down = pi * (y + 0.5) / 128;
    return Rgba{std::sin(down) * std::sin(east), std::cos(down), -std::sin(down) * std::cos(east), 0};
  });
  TextureData cube = *unwrap(make_texture(panorama, TextureRole::data, TextureData::Kind::cube));
  for (std::size_t level = 0; level < cube.levels.size(); ++level) {
    const std::uint16_t alpha = to_half(static_cast<double>(level));
    for (std::size_t at = 6; at < cube.levels[level].size(); at += 8) std::memcpy(&cube.levels[level][at], &alpha, 2);
  }
  return std::make_shared<const TextureData>(std::move(cube));
}

inline NodeRig make_rig() {
  using Kind = TextureData::Kind;
  NodeRig rig(screen_size);
  rig.time = now;
  rig.scene.camera.view_from_world = to_array(glm::mat4(glm::lookAt(eye, dvec3(0), up)));
  rig.scene.camera.clip_from_view = {1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, -1, 0, 0, near_plane, 0};
  const auto random = [](int x, int y, int layer, int level) { return texel(x, y, layer, level); };
  const TextureRef screen = texture_of({Kind::flat, screen_size}, 1, random), cube = direction_cube();
  rig.textures = {
      {"flat", texture_of({Kind::flat, {4, 4}}, 3, random)},
      {"layers", texture_of({Kind::array, {4, 4}, 4}, 3, random)},
      {"volume", texture_of({Kind::volume, {4, 4}, 4}, 3, random)},
      {"cube", cube},
      {"environment_map", cube},
      {"normal_buffer", screen},
      {"motion_buffer", screen},
      {"color_buffer", screen},
      {"depth_buffer",
       texture_of({Kind::flat, screen_size}, 1, [](int x, int y, int, int) { return dvec4(device_depth({x, y})); })},
  };
  return rig;
}

}  // namespace lacquer::testing
