#pragma once

#include <lacquer/frame.h>

namespace lacquer {

/// The bytes of `View` in shaders/lib/view.wgsl.
struct ViewUniforms {
  Mat4 clip_from_world, world_from_clip, clip_from_view, view_from_clip;
  Mat4 unjittered_clip_from_world, previous_clip_from_world, world_from_view, view_from_world;
  Vec3 world_position;
  float exposure = 1;
  Vec4 viewport;
  Vec2 jitter;
  float far_depth;
  float orthographic;
  alignas(16) Vec3 to_sun;
  alignas(16) Vec3 sunlight;
  std::uint32_t buffers = 0;
};

/// The bytes of `Globals`.
struct alignas(16) GlobalUniforms {
  float time = 0;
  float delta_time = 0;
  std::uint32_t frame_count = 0;
};

/// Reads the camera and the sun. Fails for a matrix that has no inverse.
ViewUniforms view_uniforms(const SceneBuffers& scene, Size size);
GlobalUniforms global_uniforms(double time, double delta, std::uint32_t frame);

}  // namespace lacquer
