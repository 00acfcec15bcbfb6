#include <lacquer/filter_renderer.h>

#include <cmath>

#include "base/failure.h"
#include "effects/compose.h"
#include "gpu/format.h"
#include "gpu/texture.h"
#include "graph/executor.h"
#include "layers/filter/stages.h"

namespace lacquer {
namespace {

/// The picture in the middle of one of another size: cut down, or with transparent pixels around it.
Image centered(const Image& image, Size size) {
  const std::size_t pixel = bytes_per_pixel(image.format);
  if (image.pixels.size() != image.size.area() * pixel)
    fail(Code::bad_value, {}, "the image's size does not match its pixels");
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
      : device_(std::move(device)), registry_(std::move(registry)), fusion_(fusion) {}

  FrameReport render(const FilterChain& uses, const Image& source, Image& result, const FilterRun& run) {
    if (!std::isfinite(run.time) || !std::isfinite(run.scale) || run.scale <= 0)
      fail(Code::bad_value, {}, "the time must be a finite number, and the scale one above 0");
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
  FrameTexture reuse(gpu::Texture& texture, Size size, WGPUTextureFormat format) {
    if (!texture.handle || texture.size != size || texture.format != format) {
      texture = gpu::create_texture(context_, size, format);
      executor_.emplace(context_);
    }
    return {texture.handle, texture.view};
  }

  FrameReport paint(const filter::Chain& chain, const Image& source, Image& result, const filter::Canvas& canvas) {
    const bool wants_codes = chain.empty() ? result.encoding.space == ColorSpace::srgb : chain[0].css;
    const FrameTexture from =
        reuse(source_, source.size, format_for_reading(source, wants_codes ? ColorSpace::srgb : ColorSpace::linear));
    const FrameTexture to = reuse(target_, source.size, gpu::texture_format(result.format));
    const bool filters_floats = context_.has(WGPUFeatureName_Float32Filterable);
    const WGPUTextureFormat format = working_format({from, to}, {.filters_full_precision = filters_floats});
    graph::Graph graph;
    graph::Converter converter(graph, format);
    graph::Colored image{graph.import(external(from)),
                         seen_in(from.format, source.encoding.space, source.encoding.alpha)};
    if (source.format == PixelFormat::rgba32f && !filters_floats)
      image.image = converter.add(graph::Conversion::copy, image.image);
    filter::Stages stages(graph, format);
    converter.present(stages.add_chain(chain, image, canvas), external(to), result.encoding,
                      source.format != PixelFormat::rgba8);

    const graph::ScheduleRef schedule = scheduler_.schedule(graph, fusion_, true);
    schedule->wait();
    if (const Diagnostic* error = schedule->error()) throw Failure(*error);
    gpu::upload(context_, source_, source.pixels);
    const gpu::CommandEncoder encoder = context_.create_encoder();
    executor_->record(encoder, graph, *schedule, nullptr);
    context_.submit(encoder);
    result.size = source.size;
    result.pixels.resize(result.size.area() * bytes_per_pixel(result.format));
    gpu::download(context_, target_, result.pixels);
    return {.passes = schedule->plan.passes.size()};
  }

  Device device_;
  FilterRegistry registry_;
  Fusion fusion_;
  const gpu::Context& context_ = device_.context();
  graph::Scheduler scheduler_{context_, graph::profile_for(context_)};
  std::optional<graph::Executor> executor_;
  gpu::Texture source_;
  gpu::Texture target_;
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
