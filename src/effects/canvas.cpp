#include <lacquer/canvas.h>

#include "base/failure.h"
#include "gpu/format.h"
#include "gpu/texture.h"

namespace lacquer {

struct Canvas::State {
  State(Device on, Size size, PixelFormat stored, Encoding encoding)
      : device(std::move(on)),
        format(stored),
        texture(gpu::create_texture(device.context(), size, gpu::texture_format(stored))),
        described(texture.handle, texture.view) {
    described.space = encoding.space;
    described.alpha = encoding.alpha;
  }

  Device device;
  PixelFormat format;
  gpu::Texture texture;
  FrameTexture described;
};

Result<Canvas> Canvas::create(const Device& device, Size size, PixelFormat format) {
  const Encoding encoding{format == PixelFormat::rgba8 ? ColorSpace::srgb : ColorSpace::linear};
  return capture([&] { return Canvas(std::make_shared<State>(device, size, format, encoding)); });
}

Result<Canvas> Canvas::create(const Device& device, const Image& image) {
  return capture([&] {
    const auto state = std::make_shared<State>(device, image.size, image.format, image.encoding);
    gpu::upload(device.context(), state->texture, image.pixels);
    return Canvas(state);
  });
}

const FrameTexture& Canvas::texture() const { return state_->described; }

Result<> Canvas::draw(const Draw& record) const {
  return capture([&] {
    const gpu::Context& context = state_->device.context();
    const gpu::CommandEncoder encoder = context.create_encoder();
    unwrap(record(encoder, texture()));
    context.submit(encoder);
  });
}

Result<Image> Canvas::read() const {
  return capture([&] {
    const FrameTexture& from = texture();
    Image image{from.size, state_->format, {*from.space, from.alpha}};
    image.pixels.resize(from.size.area() * bytes_per_pixel(image.format));
    gpu::download(state_->device.context(), state_->texture, image.pixels);
    return image;
  });
}

}  // namespace lacquer
