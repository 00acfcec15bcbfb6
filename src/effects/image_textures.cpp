#include "effects/image_textures.h"

namespace lacquer {

FrameTexture texture_for(const gpu::Context& context, gpu::Texture& texture, const Image& image,
                         WGPUTextureFormat format) {
  if (!texture.handle || texture.size != image.size || texture.format != format)
    texture = gpu::create_texture(context, image.size, format);
  FrameTexture described(texture.handle, texture.view);
  described.space = image.encoding.space;
  described.alpha = image.encoding.alpha;
  return described;
}

void submit_and_read(const gpu::Context& context, const gpu::CommandEncoder& encoder, const gpu::Texture& target,
                     Image& result) {
  context.submit(encoder);
  result.pixels.resize(result.size.area() * bytes_per_pixel(result.format));
  gpu::download(context, target, result.pixels);
}

}  // namespace lacquer
