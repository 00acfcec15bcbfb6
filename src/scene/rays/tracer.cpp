#include "scene/rays/tracer.h"

#include <algorithm>

#include "base/failure.h"

namespace lacquer::scene::rays {

bool TracedView::has_converged(const GiStatus& status, std::uint32_t paths) const {
  if (status.effective == GiMode::ray_traced) return real_time->settled();
  return status.effective == GiMode::forward || status.samples >= paths;
}

void TracedView::forget() {
  if (real_time) real_time->forget();
  if (reference) reference->forget();
}

std::string Tracer::try_prepare(TracedView& view, GiMode mode, Size size, bool may_wait) {
  if (mode == GiMode::ray_traced) RealTime::path_capacity(context_, size);
  const std::size_t lacking = world_.prepare(view.contents, may_wait);
  std::vector<Step> steps = world_.steps();
  if (mode == GiMode::path_traced)
    steps.append_range(Reference::steps);
  else
    steps.append_range(RealTime::steps);
  const std::uint64_t swaps = kernels_.swaps();
  const Kernels::State state = kernels_.request(steps, world_.cases(), world_.any_displaced(), may_wait);
  if (kernels_.swaps() != swaps) world_.forget_weights();

  const bool is_complete = state == Kernels::State::current && lacking == 0;
  if (!std::exchange(view.is_complete, is_complete)) view.change = Change::relit;
  if (state == Kernels::State::missing) return "the shaders that trace rays are being compiled";
  // A view that is already traced goes on without the new meshes, which is less of a jolt than other lighting.
  if (lacking > 0 && !view.real_time) return fmt::format("the trees of {} meshes are being built", lacking);
  world_.upload(kernels_);
  return {};
}

bool Tracer::prepare(TracedView& view, const Scene& scene, std::span<const Part> parts,
                     std::span<const GpuLight> lights, double time, Size size, bool may_wait, GiStatus& status) {
  view.change = std::max(view.change, update(view.contents, scene, parts, lights, time));
  if (refusal_ && (refusal_->mode != status.effective || refusal_->size != size ||
                   refusal_->contents.bodies != view.contents.bodies))
    refusal_.reset();
  if (!refusal_) {
    const Result<std::string> reason = capture([&] { return try_prepare(view, status.effective, size, may_wait); });
    if (reason)
      status.fallback_reason = *reason;
    else
      refusal_ = {view.contents, status.effective, size, reason.error().message};
  }
  if (refusal_) status.fallback_reason = refusal_->reason;

  if (status.fallback_reason.empty())
    world_.count(status);
  else
    status.effective = GiMode::forward;
  return !refusal_ && !view.is_complete;
}

void Tracer::abandon(TracedView& view) {
  world_.forget_weights();
  view.forget();
}

}  // namespace lacquer::scene::rays
