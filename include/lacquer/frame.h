#pragma once

#include <lacquer/effect.h>
#include <lacquer/image.h>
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
};

}  // namespace lacquer
