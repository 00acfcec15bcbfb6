#pragma once

#include <tuple>

#include "base/recent_cache.h"
#include "materials/texture_upload.h"

namespace lacquer::scene {

/// For how many frames a mesh, a texture or a material that nothing uses stays on the GPU.
inline constexpr std::uint64_t idle_frames = 256;

/// The textures of materials, each uploaded once. One stays for as long as it is asked for.
class TextureCache {
 public:
  explicit TextureCache(const gpu::Context& context) : context_(context) {}

  WGPUTextureView view(const TextureRef& data) {
    return views_.get(data, [&] { return counted(upload_texture(context_, *data)); });
  }
  WGPUSampler sampler(const MaterialTexture& texture) {
    return samplers_.get({texture.wrap_u, texture.wrap_v, texture.nearest},
                         [&] { return counted(make_sampler(context_, texture)); });
  }

  void next_frame() { views_.tick(idle_frames); }
  std::size_t objects() const { return views_.size() + samplers_.size(); }
  std::uint64_t created() const { return created_; }

 private:
  template <class Handle>
  Handle counted(Handle made) {
    ++created_;
    return made;
  }

  const gpu::Context& context_;
  RecentCache<TextureRef, gpu::TextureView> views_;
  RecentCache<std::tuple<WGPUAddressMode, WGPUAddressMode, bool>, gpu::Sampler> samplers_;
  std::uint64_t created_ = 0;
};

}  // namespace lacquer::scene
