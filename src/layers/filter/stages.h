#pragma once

#include <deque>

#include "effects/snapshot.h"
#include "graph/conversions.h"
#include "graph/scheduler.h"
#include "layers/filter/chain.h"

namespace lacquer::filter {

/// What shaders are told about the image that they run on.
struct Canvas {
  double scale = 1;         ///< Physical pixels for each logical one.
  std::uint32_t inset = 0;  ///< Physical pixels between the box and each edge of the image.
  double time = 0;          ///< In seconds.
};

/// Adds filters and morphs to a graph, where they fuse like any other stage. Images are exactly as large as the box
/// and its inset, and may be in any encoding; so may the results. Keep this until the graph has been recorded.
class Stages {
 public:
  explicit Stages(graph::Graph& graph, WGPUTextureFormat format = WGPUTextureFormat_RGBA16Float)
      : graph_(graph), format_(format), converter_(graph, format) {}

  /// An empty chain gives `source` back. Fails if a function that sizes a pass does.
  graph::Colored add_chain(const Chain& chain, graph::Colored source, const Canvas& canvas);
  /// The result has the size of `to`, onto which `from` is stretched.
  graph::Colored add_morph(const Resolved& morph, graph::Colored from, graph::Colored to, double progress,
                           const Canvas& canvas);

 private:
  /// `other` is the capture of a filter, or the target of a morph.
  graph::Colored add(const EffectRef& effect, std::vector<std::byte> settings, float weight, bool css,
                     graph::Colored source, graph::Colored other);
  /// Converts each image once, however many stages want it so.
  graph::ImageId converted(graph::Colored source, Encoding encoding);

  graph::Graph& graph_;
  WGPUTextureFormat format_;
  graph::Converter converter_;
  std::deque<Instant> instants_;
  std::map<std::tuple<graph::ImageId, ColorSpace, AlphaMode>, graph::ImageId> converted_;
};

/// Starts to compile the passes that Fusion::none makes of the filter, which serve for any values and any weight
/// until a fused pass is ready. They are remembered for as long as the caller holds them.
std::vector<graph::PipelineRef> precompile(const Filter& filter, graph::Scheduler& scheduler,
                                           WGPUTextureFormat format = WGPUTextureFormat_RGBA16Float);

}  // namespace lacquer::filter
