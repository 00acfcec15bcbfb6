#pragma once

#include "base/recent_cache.h"
#include "graph/pipeline.h"
#include "graph/plan.h"

namespace lacquer::graph {

/// A plan, and a pipeline for each of its passes, which may still be compiling.
struct Schedule {
  Plan plan;
  std::vector<PipelineRef> pipelines;

  bool done() const;
  void wait() const;
  /// Of the first pipeline that is done and has failed; null if none has.
  const Diagnostic* error() const;
};
using ScheduleRef = std::shared_ptr<const Schedule>;

/// The profile of the device's class, within its limits.
Profile profile_for(const gpu::Context& context);

/// Plans graphs and has their pipelines compiled in the background, remembering both.
class Scheduler {
 public:
  Scheduler(const gpu::Context& context, const Profile& profile) : context_(context), profile_(profile) {}

  /// Never waits. Pipelines that are not done go to the head of the queue if `urgent`.
  ScheduleRef schedule(const Graph& graph, Fusion fusion, bool urgent);
  /// Starts on the kernel's pass for Fusion::none. The pipeline is remembered for as long as the caller holds it.
  PipelineRef prefetch(const KernelRef& kernel, WGPUTextureFormat format);

  /// How many pipelines it has ever asked for.
  std::uint64_t compiles() const { return compiles_; }

 private:
  using Key = std::vector<std::uint64_t>;

  PipelineRef pipeline(const Program& program);

  const gpu::Context& context_;
  Profile profile_;
  RecentCache<Key, ScheduleRef> schedules_;
  std::map<Key, std::weak_ptr<Pipeline>> pipelines_;
  std::uint64_t compiles_ = 0;
  gpu::CompileQueue queue_;
};

}  // namespace lacquer::graph
