#include "scene/rays/traced_passes.h"

#include <algorithm>

namespace lacquer::scene::rays {
namespace {

/// The paths of one offline frame. They take a fraction of a second, far from where a driver would give up on it.
constexpr std::size_t paths_on_a_gpu = 8 << 20, paths_in_software = 1 << 19, most_for_a_pixel = 64;

gpu::ComputePass begin_timed(WGPUCommandEncoder encoder, Workshop& workshop, std::string_view name) {
  const auto times = workshop.timer ? workshop.timer->next<WGPUComputePassTimestampWrites>() : std::nullopt;
  if (times) workshop.timed.emplace_back(name);
  return begin_pass(encoder, times);
}

}  // namespace

TracedPasses::TracedPasses(WGPUCommandEncoder encoder, Workshop& workshop, Tracer& tracer, TracedView& view,
                           const Shot& shot, const ForwardPlan& plan, GiMode mode)
    : encoder_(encoder),
      workshop_(workshop),
      tracer_(tracer),
      view_(view),
      shot_(shot),
      has_prepass_(plan.prepass),
      mode_(mode),
      begin_([encoder, &workshop](std::string_view name) { return begin_timed(encoder, workshop, name); }) {
  const gpu::Context& context = workshop.factory.context;
  if (mode != GiMode::path_traced) view.reference.reset();
  if (!plan.shading.traced) view.real_time.reset();
  if (mode == GiMode::forward) return;

  const Change change = std::exchange(view.change, Change::none);
  if (mode == GiMode::path_traced) {
    if (!view.reference || view.reference->size != shot.size) view.reference.emplace(context, shot.size);
    if (change != Change::none) view.reference->forget();
  } else {
    if (!view.real_time || view.real_time->size != shot.size) view.real_time.emplace(context, shot.size);
    view.real_time->begin(shot.buffers.camera, change, shot.jitters.size());
  }
}

Resources TracedPasses::resources_of(const ForwardPasses& forward, Targets& targets) const {
  Resources resources;
  for (const auto& [name, entry] : forward.resources()) resources.set(std::string(name), entry);
  resources.set("color_buffer", workshop_.blank.view);
  if (!has_prepass_) return resources;
  resources.set("depth_buffer", targets[Target::depth].view);
  resources.set("normal_buffer", targets[Target::normals].view);
  resources.set("motion_buffer", targets[Target::motion].view);
  return resources;
}

TracedLight TracedPasses::light(const ForwardPasses& forward, Targets& targets) const {
  if (!view_.real_time) return {};
  if (mode_ == GiMode::ray_traced) {
    Resources resources = resources_of(forward, targets);
    const Kernels& kernels = tracer_.bind(begin_, resources);
    view_.real_time->record(encoder_, kernels, begin_, std::move(resources));
  }
  return {view_.real_time->diffuse(), view_.real_time->specular()};
}

std::uint32_t TracedPasses::reference(const ForwardPasses& forward, Targets& targets, std::uint32_t wanted) const {
  const bool is_software = workshop_.factory.context.adapter_type == WGPUAdapterType_CPU;
  const std::size_t affordable = (is_software ? paths_in_software : paths_on_a_gpu) / shot_.size.area();
  const std::size_t most = workshop_.offline ? std::clamp<std::size_t>(affordable, 1, most_for_a_pixel) : 1;
  Resources resources = resources_of(forward, targets);
  const Kernels& kernels = tracer_.bind(begin_, resources);
  Reference& reference = *view_.reference;
  reference.record(kernels, begin_, std::move(resources), shot_.buffers.camera, shot_.scene.environment.visible, wanted,
                   most);

  const WGPUTexelCopyTextureInfo source{.texture = reference.picture().handle, .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyTextureInfo destination{.texture = targets[Target::color].handle, .aspect = WGPUTextureAspect_All};
  const WGPUExtent3D extent{shot_.size.width, shot_.size.height, 1};
  wgpuCommandEncoderCopyTextureToTexture(encoder_, &source, &destination, &extent);
  return reference.samples();
}

}  // namespace lacquer::scene::rays
