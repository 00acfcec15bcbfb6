#include <lacquer/image_renderer.h>

#include <cstring>

#include "base/failure.h"
#include "base/half.h"
#include "effects/compose.h"
#include "effects/offscreen.h"

namespace lacquer {
namespace {

/// Null if none is active.
const Effect* first_effect(const Stack& stack) {
  for (const auto& [entry, phase] : stack.order())
    if (entry->active()) return entry->effect().get();
  return nullptr;
}

template <class Channel>
bool has_alpha_of(Channel one, std::span<const std::byte> pixels) {
  for (std::size_t at = 3 * sizeof one; at + sizeof one <= pixels.size(); at += 4 * sizeof one)
    if (std::memcmp(&pixels[at], &one, sizeof one) != 0) return false;
  return true;
}

bool is_opaque(const Image& image) {
  if (image.format == PixelFormat::rgba8) return has_alpha_of(std::uint8_t{255}, image.pixels);
  return image.format == PixelFormat::rgba16f ? has_alpha_of(to_half(1), image.pixels)
                                              : has_alpha_of(std::bit_cast<std::uint32_t>(1.0f), image.pixels);
}

}  // namespace

struct ImageRenderer::State {
  Device device;
  Renderer renderer;
  Offscreen source{device.context()};
  Offscreen target{device.context()};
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
    result.size = source.size;
    const Effect* first = first_effect(stack);
    const Encoding wanted = first ? first->encoding : result.encoding;
    FrameTexture uploaded = state_->source.upload(source, format_for_reading(source, wanted.space));
    uploaded.opaque = wanted.alpha != source.encoding.alpha && is_opaque(source);
    return state_->target.render(result, [&](WGPUCommandEncoder encoder, const FrameTexture& target) {
      return unwrap(state_->renderer.record(encoder, stack, {.source = uploaded, .target = target, .time = time}));
    });
  });
}

}  // namespace lacquer
