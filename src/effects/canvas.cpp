#include <lacquer/canvas.h>

#include "base/failure.h"
#include "effects/offscreen.h"
#include "gpu/format.h"

namespace lacquer {

struct Canvas::State {
  State(Device on, PixelFormat stored) : device(std::move(on)), format(stored) {}

  Device device;
  PixelFormat format;
  Offscreen texture{device.context()};
  FrameTexture described;
};

Result<Canvas> Canvas::create(const Device& device, Size size, PixelFormat format) {
  const Encoding encoding{format == PixelFormat::rgba8 ? ColorSpace::srgb : ColorSpace::linear};
  return capture([&] {
    const auto state = std::make_shared<State>(device, format);
    state->described = state->texture.fit({size, format, encoding});
    return Canvas(state);
  });
}

Result<Canvas> Canvas::create(const Device& device, const Image& image) {
  return capture([&] {
    const auto state = std::make_shared<State>(device, image.format);
    state->described = state->texture.upload(image, gpu::texture_format(image.format));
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
    state_->texture.download(image);
    return image;
  });
}

}  // namespace lacquer
