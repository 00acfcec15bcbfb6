#pragma once

#include <lacquer/space.h>

#include <cstdint>

namespace lacquer::scene::rays {

/// How a scene differs from the frame before.
enum class Change {
  none,
  moved,  ///< Only places have changed, or the time for materials that give no light.
  relit,
};

/// The bytes of `Frame` in shaders/lib/rays/screen.wgsl. Any device can bind each one of an array of them.
struct alignas(256) FrameUniforms {
  Mat4 previous_view_from_world = identity_matrix;
  Mat4 previous_clip_from_world = identity_matrix;
  std::uint32_t index = 0;
  float memory = 0;
  std::uint32_t is_changing = 0;
  std::uint32_t light_is_steady = 0;
  std::uint32_t camera_moved = 0;
  float motion_scale = 0;
  std::uint32_t sky_is_visible = 0;
};

}  // namespace lacquer::scene::rays
