#include "layers/filter_runner.h"

#include "effects/compose.h"
#include "effects/recording.h"
#include "shader/wgsl/reader.h"

namespace lacquer::layers {
namespace {

const graph::KernelRef& over_scene_kernel() {
  static const graph::KernelRef kernel = [] {
    const ir::Module module = wgsl::read(embedded_source("layers/over_scene.wgsl")).module;
    return graph::make_kernel(
        {.name = "over_scene",
         .entry = graph::prepare(module.function("fragment")),
         .inputs = {{.variable = module.global("layers")}, {.variable = module.global("scene")}}});
  }();
  return kernel;
}

}  // namespace

FilterRunner::FilterRunner(const gpu::Context& context, Sheets& sheets, bool offline)
    : sheets_(sheets), offline_(offline), scheduler_(context, graph::profile_for(context)) {}

std::unique_ptr<GraphRun> FilterRunner::attempt(const Filtered& filtered, const filter::Chain& chain,
                                                const Declare& declare, Fusion fusion) {
  auto run = std::make_unique<GraphRun>();
  const Sheet& output = *run->sheets.emplace_back(filtered.output);
  graph::Converter(run->graph, picture_format).present(declare(*run, chain), output.external(), output.encoding, false);
  run->schedule = scheduler_.schedule(run->graph, fusion, fusion == Fusion::full);
  return run;
}

FilterRunner::Outcome FilterRunner::run(Filtered& filtered, const filter::Chain& chain, Size size,
                                        const Declare& declare) {
  sheets_.ensure_picture(filtered.output, size);
  Outcome outcome;
  const auto take_if_ready = [&](std::unique_ptr<GraphRun> run) {
    if (!is_ready(*run->schedule)) return false;
    filtered.last_schedule = run->schedule;
    outcome.run = std::move(run);
    return true;
  };
  const Result<> result = capture([&] {
    std::unique_ptr<GraphRun> fused = attempt(filtered, chain, declare, Fusion::full);
    filtered.wanted = fused->schedule;
    if (offline_) filtered.wanted->wait();
    if (const Diagnostic* error = filtered.wanted->error()) throw Failure(*error);
    if (take_if_ready(std::move(fused)) || take_if_ready(attempt(filtered, chain, declare, Fusion::none))) {
      filtered.last_good = chain;
      return;
    }
    outcome.compiling = true;
    if (!filtered.last_good.empty() && !take_if_ready(attempt(filtered, filtered.last_good, declare, Fusion::full)))
      take_if_ready(attempt(filtered, filtered.last_good, declare, Fusion::none));
  });
  if (!result && result.error().message != filtered.fault) outcome.error = result.error();
  filtered.fault = result ? "" : result.error().message;
  return outcome;
}

std::unique_ptr<GraphRun> FilterRunner::present(const graph::External& layers, const LayerFrame& frame) {
  auto run = std::make_unique<GraphRun>();
  graph::Graph& graph = run->graph;
  graph::Converter converter(graph, picture_format);
  graph::Colored picture{graph.import(layers), sheets_.picture_encoding};
  const Encoding wanted = seen_in(frame.target.format, frame.target.space, frame.target.alpha);
  if (frame.scene) {
    const Encoding opaque{picture.encoding.space, AlphaMode::straight};
    const Encoding stored = seen_in(frame.scene->format, frame.scene->space, AlphaMode::straight);
    graph::ImageId scene = converter.convert({graph.import(external(*frame.scene)), stored}, opaque);
    if (frame.scene->size != layers.desc.size) {
      // The copy fuses away unless a sampler needs it: the host's format may not be one that can be filtered.
      scene = graph.add(
          {graph::conversion_kernel(graph::Conversion::resize), {converter.add(graph::Conversion::copy, scene)}},
          layers.desc);
    }
    picture = {graph.add({over_scene_kernel(), {picture.image, scene}}, layers.desc), opaque};
  }
  converter.present(picture, external(frame.target), {wanted.space, frame.scene ? AlphaMode::straight : wanted.alpha},
                    false);

  presenting_ = run->schedule = scheduler_.schedule(graph, Fusion::full, true);
  wait_for(*presenting_);
  return run;
}

void FilterRunner::precompile(std::span<const FilterRef> filters) {
  if (offline_) return;
  std::vector<graph::PipelineRef> pipelines;
  for (const FilterRef& each : filters) pipelines.append_range(filter::precompile(*each, scheduler_));
  precompiled_ = std::move(pipelines);

  // The pass that ends every unfused chain.
  const graph::External picture{.desc = {{1, 1}, picture_format}, .storage = true};
  graph::Graph graph;
  graph::Converter(graph, picture_format).present({graph.import(picture), {}}, picture, {}, false);
  copying_ = scheduler_.schedule(graph, Fusion::none, true);
}

}  // namespace lacquer::layers
