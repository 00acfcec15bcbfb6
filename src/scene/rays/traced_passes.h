#pragma once

#include "scene/forward/passes.h"
#include "scene/rays/tracer.h"

namespace lacquer::scene::rays {

/// Records the traced passes of a frame, among those of the forward renderer. Each comes after its prepass.
class TracedPasses {
 public:
  /// Unless the mode is `forward`, the tracer has prepared the view for it.
  TracedPasses(WGPUCommandEncoder encoder, Workshop& workshop, Tracer& tracer, TracedView& view, const Shot& shot,
               const ForwardPlan& plan, GiMode mode);

  /// For one sample of `ray_traced`. In `forward` it records nothing, and gives the last light that was traced for as
  /// long as the materials still ask for that.
  TracedLight light(const ForwardPasses& forward, Targets& targets) const;
  /// Makes `color` the picture of `path_traced`, with up to `wanted` paths to a pixel. Says how many it has.
  std::uint32_t reference(const ForwardPasses& forward, Targets& targets, std::uint32_t wanted) const;

 private:
  Resources resources_of(const ForwardPasses& forward, Targets& targets) const;

  WGPUCommandEncoder encoder_;
  const Workshop& workshop_;
  Tracer& tracer_;
  TracedView& view_;
  const Shot& shot_;
  bool has_prepass_;
  GiMode mode_;
  BeginPass begin_;
};

}  // namespace lacquer::scene::rays
