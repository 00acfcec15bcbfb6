#include "effects/offscreen.h"

#include "gpu/format.h"

namespace lacquer {

FrameTexture Offscreen::fit(const Image& like) { return fit(like, gpu::texture_format(like.format)); }

FrameTexture Offscreen::fit(const Image& like, WGPUTextureFormat format) {
  if (texture_.size != like.size || texture_.format != format)
    texture_ = gpu::create_texture(context_, like.size, format);
  FrameTexture described(texture_.handle, texture_.view);
  described.space = like.encoding.space;
  described.alpha = like.encoding.alpha;
  return described;
}

FrameTexture Offscreen::upload(const Image& image, WGPUTextureFormat format) {
  const FrameTexture described = fit(image, format);
  gpu::upload(context_, texture_, image.pixels);
  return described;
}

void Offscreen::download(Image& image) const {
  image.pixels.resize(image.size.area() * bytes_per_pixel(image.format));
  gpu::download(context_, texture_, image.pixels);
}

}  // namespace lacquer
