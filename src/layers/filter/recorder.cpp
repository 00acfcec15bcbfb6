#include "layers/filter/recorder.h"

#include <cmath>

#include "base/failure.h"
#include "effects/compose.h"
#include "effects/recording.h"
#include "gpu/format.h"

namespace lacquer::filter {

void check_canvas(const Canvas& canvas) {
  if (!std::isfinite(canvas.time) || !std::isfinite(canvas.scale) || canvas.scale <= 0)
    fail(Code::bad_value, {}, "the time must be a finite number, and the scale one above 0");
}

std::size_t Recorder::record_chain(WGPUCommandEncoder encoder, const Chain& chain, const FrameTexture& source,
                                   const FrameTexture& target, const Canvas& canvas) {
  check_canvas(canvas);
  return record(encoder, {&source, 1}, target,
                [&](Stages& stages, auto images) { return stages.add_chain(chain, images[0], canvas); });
}

std::size_t Recorder::record_morph(WGPUCommandEncoder encoder, const Resolved& morph, const FrameTexture& from,
                                   const FrameTexture& to, double progress, const FrameTexture& target,
                                   const Canvas& canvas) {
  check_canvas(canvas);
  if (std::isnan(progress)) fail(Code::bad_value, {}, "the progress is not a number");
  return record(encoder, std::array{from, to}, target, [&](Stages& stages, auto images) {
    return stages.add_morph(morph, images[0], images[1], progress, canvas);
  });
}

std::size_t Recorder::record(WGPUCommandEncoder encoder, std::span<const FrameTexture> sources,
                             const FrameTexture& target, const Declare& declare) {
  const bool filters_floats = context_.has(WGPUFeatureName_Float32Filterable);
  const WGPUTextureFormat format = working_format({sources[0], target}, {.filters_full_precision = filters_floats});
  graph::Graph graph;
  graph::Converter converter(graph, format);
  std::vector<graph::Colored> images;
  bool dither = false;
  for (const FrameTexture& source : sources) {
    check_frame(context_, {source, target});
    check_views(encoder, {source, target});
    graph::ImageId image = graph.import(external(source));
    if (source.format == WGPUTextureFormat_RGBA32Float && !filters_floats)
      image = converter.add(graph::Conversion::copy, image);
    images.push_back({image, seen_in(source.format, source.space, source.alpha), source.opaque});
    dither = dither || gpu::format_info(source.format).highest_code == 0;
  }
  Stages stages(graph, format);
  converter.present(declare(stages, images), external(target), seen_in(target.format, target.space, target.alpha),
                    dither);

  const graph::ScheduleRef schedule = scheduler_.schedule(graph, fusion_, true);
  wait_for(*schedule);
  executor_->record(encoder, graph, *schedule, nullptr);
  return schedule->plan.passes.size();
}

}  // namespace lacquer::filter
