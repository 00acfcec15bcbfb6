#pragma once

#include <lacquer/frame.h>

#include "graph/executor.h"
#include "layers/filter/stages.h"

namespace lacquer::filter {

/// Records one chain or morph at a time, from textures to a texture. It waits for compiles.
class Recorder {
 public:
  Recorder(const gpu::Context& context, Fusion fusion) : context_(context), fusion_(fusion) {}

  /// Both give the number of passes.
  std::size_t record_chain(WGPUCommandEncoder encoder, const Chain& chain, const FrameTexture& source,
                           const FrameTexture& target, const Canvas& canvas);
  std::size_t record_morph(WGPUCommandEncoder encoder, const Resolved& morph, const FrameTexture& from,
                           const FrameTexture& to, double progress, const FrameTexture& target, const Canvas& canvas);

  /// Lets go of the textures that it has been given, which it otherwise keeps until they have long been idle.
  void forget_textures() { executor_.emplace(context_); }

 private:
  using Declare = std::function<graph::Colored(Stages&, std::span<const graph::Colored> sources)>;
  std::size_t record(WGPUCommandEncoder encoder, std::span<const FrameTexture> sources, const FrameTexture& target,
                     const Declare& declare);

  const gpu::Context& context_;
  Fusion fusion_;
  graph::Scheduler scheduler_{context_, graph::profile_for(context_)};
  std::optional<graph::Executor> executor_{std::in_place, context_};
};

/// Fails for a time or a scale that makes no sense.
void check_canvas(const Canvas& canvas);

}  // namespace lacquer::filter
