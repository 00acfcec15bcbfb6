#pragma once

#include "effects/program.h"
#include "effects/snapshot.h"
#include "graph/conversions.h"
#include "graph/plan.h"

namespace lacquer {

/// The textures that outlive a frame. These stand-ins have no views, which is enough for planning.
class LastingTextures {
 public:
  struct History {
    graph::External previous;
    graph::External next;
  };

  virtual ~LastingTextures() = default;

  /// `image` is null for a parameter that is not set, which is one transparent pixel.
  virtual graph::External image(const ImageRef& image, const gpu::ResourceDesc& desc);
  virtual History history(const Instant& instant, std::size_t pass, const gpu::ResourceDesc& desc);
};

struct ComposeOptions {
  bool filters_full_precision = true;  ///< Whether the device's linear samplers can read rgba32float.
  bool always_fade = false;            ///< Use each effect's weighted kernel, which serves for any weight.
};

/// What a shader sees when it reads a texture.
Encoding seen_in(WGPUTextureFormat format, std::optional<ColorSpace> stored, AlphaMode alpha);

graph::External external(const FrameTexture& texture);

/// The format of the images between effects.
WGPUTextureFormat working_format(const Frame& frame, const ComposeOptions& options);

/// The format in which a shader that wants `space` reads an image at the least cost.
WGPUTextureFormat format_for_reading(const Image& image, ColorSpace space);

/// Declares the passes of one effect, which runs. `outside` gives each image that is not `input` or one of the passes'
/// own. Gives the result of each pass; the last of all is the effect's.
std::vector<graph::ImageId> add_passes(graph::Graph& graph, const Instant& instant, graph::ImageId input,
                                       WGPUTextureFormat format, bool fades,
                                       const std::function<graph::ImageId(const PassInput&)>& outside);

/// Declares the snapshot's effects, and the conversions around them. The graph refers to the snapshot.
graph::Graph compose(const Snapshot& snapshot, const Frame& frame, LastingTextures& textures,
                     const ComposeOptions& options);

/// The same for an image in a larger graph, with nothing around them. Gives the last one's result.
graph::Colored add_effects(graph::Graph& graph, std::span<const Instant> instants, graph::Colored input,
                           const Frame& frame, LastingTextures& textures, const ComposeOptions& options);

/// The names of the effects that have a part in the pass, in order.
std::vector<std::string> effects_in(const graph::Graph& graph, const graph::Pass& pass);

}  // namespace lacquer
