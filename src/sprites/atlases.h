#pragma once

#include <lacquer/library.h>

#include "base/recent_cache.h"
#include "gpu/texture.h"

namespace lacquer::sprites {

/// The atlases that are being drawn, on the GPU, and the bind groups that hold them.
class Atlases {
 public:
  /// The uniforms that a group binds beside its atlas.
  struct Uniforms {
    WGPUBuffer buffer = nullptr;
    std::uint32_t settings_bytes = 0;
    std::uint32_t view_bytes = 0;

    auto operator<=>(const Uniforms&) const = default;
  };

  Atlases(const gpu::Context& context, WGPUBindGroupLayout layout);

  /// A null atlas is white. The shader sees its colours in `space`, with straight alpha.
  WGPUBindGroup group(const ImageRef& atlas, ColorSpace space, const Uniforms& uniforms);
  /// Frees what has long been unused.
  void next_frame();

 private:
  /// Holds what its key points at, so that no address there can be reused.
  struct Group {
    gpu::BindGroup handle;
    gpu::TextureView view;
    gpu::Buffer buffer;
  };

  const gpu::Context& context_;
  WGPUBindGroupLayout layout_;
  gpu::Sampler nearest_;
  RecentCache<std::pair<ImageRef, ColorSpace>, gpu::Texture> textures_;
  RecentCache<std::pair<WGPUTextureView, Uniforms>, Group> groups_;
};

}  // namespace lacquer::sprites
