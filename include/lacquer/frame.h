#pragma once

#include <lacquer/effect.h>
#include <lacquer/image.h>
#include <lacquer/space.h>
#include <webgpu.h>

#include <optional>

namespace lacquer {

/// A texture of the host's: two-dimensional, not multisampled, and of a colour format.
struct FrameTexture {
  FrameTexture() = default;
  /// For a view of the whole texture, in the texture's own format.
  FrameTexture(WGPUTexture texture, WGPUTextureView whole);

  WGPUTextureView view = nullptr;
  WGPUTextureFormat format = WGPUTextureFormat_Undefined;  ///< Of the view.
  Size size;
  /// A source needs TextureBinding and a target RenderAttachment. With StorageBinding, a target can be written by a
  /// compute pass, which is faster on some GPUs.
  WGPUTextureUsage usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment;
  /// What the stored numbers mean. By default float formats hold linear light, and the others sRGB.
  std::optional<ColorSpace> space;
  AlphaMode alpha = AlphaMode::straight;
  /// Of a source: promises that alpha is 1 everywhere, which saves a pass before blurs and the like.
  bool opaque = false;
};

/// A mouse or a finger, in pixels from the top left corner of the source.
struct Pointer {
  double x = 0;
  double y = 0;
  bool down = false;
};

/// The camera that a picture was drawn with. Any projection will do whose depth runs from 0 to 1, either way round.
struct CameraView {
  Mat4 view_from_world = identity_matrix;
  Mat4 clip_from_view = identity_matrix;  ///< Without the jitter.
  /// Of the frame before, also without jitter. By default the camera has not moved.
  std::optional<Mat4> previous_clip_from_world;
  Vec2 jitter{};  ///< How far the picture was moved for `taa`, in pixels to the right and down.
};

/// What a renderer knows of its picture besides the colour, for effects that ask. Each texture has the size of the
/// source, and any may be left out.
struct SceneBuffers {
  CameraView camera;
  FrameTexture depth;    ///< As the projection gives it, in a depth format or in the red of a float one.
  FrameTexture normals;  ///< Unit vectors in world space, and perceptual roughness in alpha.
  FrameTexture motion;   ///< A point's UV now, less that in the frame before. Jitter has no part in it.
  /// The parts of the source that are the environment's light: diffused, which `ssao` takes from, and reflected, which
  /// `ssr` replaces. Without them, those effects work on the whole colour.
  FrameTexture ambient;
  FrameTexture reflected;
  FrameTexture reflectance;  ///< How much of the light from its mirror direction each point passes on.
  Vec3 to_sun{0, 1, 0};      ///< A unit vector in world space.
  Vec3 sunlight{3, 3, 3};    ///< Irradiance, square on to the sun.
};

struct Frame {
  FrameTexture source;  ///< Effects run at its size.
  FrameTexture target;  ///< Another texture, all of which is overwritten.
  double time = 0;      ///< In seconds. Clock parameters follow it.
  Phase first = Phase::gi;
  Phase last = Phase::overlay;
  /// Give each camera or window that shares a Renderer a number of its own. Each has its own textures and history.
  std::uint32_t view = 0;
  /// By default, when a float source goes to a target that is not.
  std::optional<bool> dither;
  std::optional<Pointer> pointer;  ///< For `uniforms.mouse` and `iMouse`.
  std::optional<SceneBuffers> scene;
};

}  // namespace lacquer
