#pragma once

#include <lacquer/frame.h>

#include "gpu/texture.h"
#include "scene/rays/kernels.h"

namespace lacquer::scene::rays {

/// One view's path-traced picture, which gains paths for as long as nothing changes.
class Reference {
 public:
  static constexpr std::array steps{Step::reference};

  Reference(const gpu::Context& context, Size picture);

  /// Records up to `most` more paths for each pixel, and stops at `wanted` in all.
  /// `resources` has the world and the view.
  void record(const Kernels& kernels, const BeginPass& begin, Resources resources, const CameraView& camera,
              bool sky_is_visible, std::uint32_t wanted, std::uint32_t most);
  void forget() { samples_ = 0; }

  /// Premultiplied.
  const gpu::Texture& picture() const { return picture_; }
  std::uint32_t samples() const { return samples_; }

  const Size size;

 private:
  gpu::Texture picture_;
  gpu::TextureView mean_, spare_;
  GrowingBuffer frames_;
  CameraView camera_;
  std::uint32_t samples_ = 0;
};

}  // namespace lacquer::scene::rays
