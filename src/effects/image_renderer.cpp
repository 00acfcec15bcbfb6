#include <lacquer/image_renderer.h>

#include "base/failure.h"
#include "effects/compose.h"
#include "gpu/format.h"

namespace lacquer {
namespace {

/// The space that the source is first wanted in.
ColorSpace first_space(const Stack& stack, const Image& result) {
  for (const auto& [entry, phase] : stack.order())
    if (entry->active()) return entry->effect()->encoding.space;
  return result.encoding.space;
}

}  // namespace

struct ImageRenderer::State {
  FrameTexture reuse(gpu::Texture& texture, const Image& image, WGPUTextureFormat format) const {
    if (!texture.handle || texture.size != image.size || texture.format != format)
      texture = gpu::create_texture(device.context(), image.size, format);
    FrameTexture described(texture.handle, texture.view);
    described.space = image.encoding.space;
    described.alpha = image.encoding.alpha;
    return described;
  }

  Device device;
  Renderer renderer;
  gpu::Texture source;
  gpu::Texture target;
};

ImageRenderer::ImageRenderer(const Device& device, RendererDesc desc) {
  desc.offline = true;
  state_ = std::make_unique<State>(device, Renderer(device, desc));
}

ImageRenderer::~ImageRenderer() = default;
ImageRenderer::ImageRenderer(ImageRenderer&&) noexcept = default;
ImageRenderer& ImageRenderer::operator=(ImageRenderer&&) noexcept = default;

void ImageRenderer::forget_history() { state_->renderer.forget_history(); }

Result<FrameReport> ImageRenderer::render(const Stack& stack, const Image& source, Image& result, double time) {
  return capture([&] {
    const gpu::Context& context = state_->device.context();
    result.size = source.size;
    const Frame frame{
        .source = state_->reuse(state_->source, source, format_for_reading(source, first_space(stack, result))),
        .target = state_->reuse(state_->target, result, gpu::texture_format(result.format)),
        .time = time};
    gpu::upload(context, state_->source, source.pixels);
    const gpu::CommandEncoder encoder = context.create_encoder();
    FrameReport report = unwrap(state_->renderer.record(encoder, stack, frame));
    context.submit(encoder);
    result.pixels.resize(result.size.area() * bytes_per_pixel(result.format));
    gpu::download(context, state_->target, result.pixels);
    return report;
  });
}

}  // namespace lacquer
