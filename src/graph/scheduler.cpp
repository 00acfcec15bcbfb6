#include "graph/scheduler.h"

#include <algorithm>

namespace lacquer::graph {
namespace {

/// A pipeline lives as long as one of these uses it.
constexpr std::size_t schedules_kept = 128;

}  // namespace

bool Schedule::done() const { return std::ranges::all_of(pipelines, &Pipeline::done); }

void Schedule::wait() const { std::ranges::for_each(pipelines, &Pipeline::wait); }

const Diagnostic* Schedule::error() const {
  for (const PipelineRef& pipeline : pipelines)
    if (pipeline->done() && pipeline->error) return &*pipeline->error;
  return nullptr;
}

Profile profile_for(const gpu::Context& context) {
  Profile profile = profile_for(adapter_class(context.adapter_type));
  profile.max_textures = context.limits.maxSampledTexturesPerShaderStage;
  profile.max_buffers = context.limits.maxStorageBuffersPerShaderStage;
  profile.max_uniform_bytes =
      std::min<std::uint64_t>(context.limits.maxUniformBufferBindingSize, profile.max_uniform_bytes);
  return profile;
}

ScheduleRef Scheduler::schedule(const Graph& graph, Fusion fusion, bool urgent) {
  Key key = graph.shape();
  key.push_back(std::to_underlying(fusion));
  ScheduleRef found = schedules_.get(key, [&] {
    Schedule made{.plan = make_plan(graph, profile_, fusion)};
    for (const Pass& pass : made.plan.passes) made.pipelines.push_back(pipeline(pass.program));
    return std::make_shared<const Schedule>(std::move(made));
  });
  schedules_.keep_latest(schedules_kept);
  for (const PipelineRef& each : found->pipelines)
    if (urgent && !each->done()) queue_.push_front(each);
  return found;
}

PipelineRef Scheduler::prefetch(const KernelRef& kernel, WGPUTextureFormat format) {
  return pipeline(lone_program(kernel, format, profile_));
}

PipelineRef Scheduler::pipeline(const Program& program) {
  const Key key = program.key();
  if (PipelineRef known = pipelines_[key].lock()) return known;

  auto made = std::make_shared<Pipeline>(context_, program);
  pipelines_[key] = made;
  std::erase_if(pipelines_, [](const auto& entry) { return entry.second.expired(); });
  ++compiles_;
  queue_.push_back(made);
  return made;
}

}  // namespace lacquer::graph
