#include <lacquer/filter_renderer.h>

#include "base/failure.h"
#include "base/pixels.h"
#include "effects/compose.h"
#include "effects/offscreen.h"
#include "layers/filter/recorder.h"

namespace lacquer {
namespace {

/// The picture in the middle of one of another size: cut down, or with transparent pixels around it.
Image centered(const Image& image, Size size) {
  const std::size_t pixel = bytes_per_pixel(image.format);
  check_pixels(image);
  Image result{size, image.format, image.encoding, std::vector<std::byte>(size.area() * pixel)};
  const Size shared{std::min(size.width, image.size.width), std::min(size.height, image.size.height)};
  const auto row = [&](auto& in, std::size_t y) {
    const std::size_t start =
        (y + (in.size.height - shared.height) / 2) * in.size.width + (in.size.width - shared.width) / 2;
    return std::span(in.pixels).subspan(start * pixel, shared.width * pixel);
  };
  for (std::size_t y = 0; y < shared.height; ++y) std::ranges::copy(row(image, y), row(result, y).begin());
  return result;
}

}  // namespace

class FilterRenderer::State {
 public:
  State(Device device, FilterRegistry registry, Fusion fusion)
      : device_(std::move(device)), registry_(std::move(registry)), recorder_(context_, fusion) {}

  FrameReport render(const FilterChain& uses, const Image& source, Image& result, const FilterRun& run) {
    filter::check_canvas({.scale = run.scale, .time = run.time});
    const filter::Chain chain = filter::resolve_strictly(registry_, uses);
    const std::uint32_t margin = run.edges == FilterEdges::extend ? 0 : filter::margin_of(chain, run.scale);
    const Size size{source.size.width + 2 * margin, source.size.height + 2 * margin};
    gpu::check_size(context_, source.size);
    gpu::check_size(context_, size);

    const FrameReport report = paint(chain, centered(source, size), result, {run.scale, margin, run.time});
    if (margin > 0) result = centered(result, source.size);
    return report;
  }

 private:
  FrameReport paint(const filter::Chain& chain, const Image& source, Image& result, const filter::Canvas& canvas) {
    const bool wants_codes = chain.empty() ? result.encoding.space == ColorSpace::srgb : chain[0].css;
    result.size = source.size;
    if (source.size != source_.size()) recorder_.forget_textures();
    const FrameTexture from =
        source_.upload(source, format_for_reading(source, wants_codes ? ColorSpace::srgb : ColorSpace::linear));
    return target_.render(result, [&](WGPUCommandEncoder encoder, const FrameTexture& to) {
      return FrameReport{.passes = recorder_.record_chain(encoder, chain, from, to, canvas)};
    });
  }

  Device device_;
  FilterRegistry registry_;
  const gpu::Context& context_ = device_.context();
  filter::Recorder recorder_;
  Offscreen source_{context_};
  Offscreen target_{context_};
};

FilterRenderer::FilterRenderer(const Device& device, FilterRegistry registry, Fusion fusion)
    : state_(std::make_unique<State>(device, std::move(registry), fusion)) {}
FilterRenderer::~FilterRenderer() = default;
FilterRenderer::FilterRenderer(FilterRenderer&&) noexcept = default;
FilterRenderer& FilterRenderer::operator=(FilterRenderer&&) noexcept = default;

Result<FrameReport> FilterRenderer::render(const FilterChain& chain, const Image& source, Image& result,
                                           const FilterRun& run) {
  return capture([&] { return state_->render(chain, source, result, run); });
}

}  // namespace lacquer
