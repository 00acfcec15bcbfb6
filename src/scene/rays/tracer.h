#pragma once

#include "scene/rays/real_time.h"
#include "scene/rays/reference.h"
#include "scene/rays/world.h"

namespace lacquer::scene::rays {

/// What a view keeps from one traced frame to the next. It has textures only for the mode that it is in.
struct TracedView {
  /// For a cut.
  void forget();
  /// After a frame with that status.
  bool has_converged(const GiStatus& status, std::uint32_t paths) const;

  Contents contents;
  Change change = Change::relit;  ///< Since it was last drawn.
  bool is_complete = false;       ///< Whether rays meet all of its contents, as they are.
  std::optional<RealTime> real_time;
  std::optional<Reference> reference;
};

/// The traced modes of a SceneRenderer.
class Tracer {
 public:
  Tracer(const gpu::Context& context, TextureCache& textures)
      : context_(context), world_(context, textures), kernels_(context) {}

  /// Readies the world for a frame in `status.effective`, and fills in the counters. If rays cannot draw that frame,
  /// the mode becomes `forward`, with a reason. Says whether something is being built or compiled.
  bool prepare(TracedView& view, const Scene& scene, std::span<const Part> parts, std::span<const GpuLight> lights,
               double time, Size size, bool may_wait, GiStatus& status);

  /// For a frame that is prepared: adds the world's bindings to the renderer's, and may record passes that it needs.
  const Kernels& bind(const BeginPass& begin, Resources& resources) {
    world_.weigh(kernels_, begin, resources);
    return kernels_;
  }
  /// For a frame that may never be submitted.
  void abandon(TracedView& view);
  /// How many kernels, trees and uploads it has ever made.
  std::uint64_t created() const { return kernels_.compiles() + world_.work(); }

 private:
  /// Why it cannot draw yet; empty if it can.
  std::string try_prepare(TracedView& view, GiMode mode, Size size, bool may_wait);

  const gpu::Context& context_;
  World world_;
  Kernels kernels_;
  /// The last that could not be traced, so that each frame does not try again.
  struct Refusal {
    Contents contents;
    GiMode mode;
    Size size;
    std::string reason;
  };
  std::optional<Refusal> refusal_;
};

}  // namespace lacquer::scene::rays
