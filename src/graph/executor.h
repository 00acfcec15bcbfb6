#pragma once

#include "gpu/timer.h"
#include "gpu/uniform_ring.h"
#include "graph/scheduler.h"

namespace lacquer::graph {

/// Records schedules. It keeps the textures, buffers and bind groups that they use, so that a frame like the one
/// before creates nothing. Bind groups hold on to external textures, so make a new one when those are resized.
class Executor {
 public:
  /// The schedule is done, has no error, and is for a graph of this shape.
  struct Run {
    const Graph* graph;
    const Schedule* schedule;
  };

  /// Keeps what is unused for `idle_frames`, and lets the host record `unsubmitted` frames before it submits one.
  explicit Executor(const gpu::Context& context, std::uint64_t idle_frames = gpu::Pool::idle_frames,
                    std::size_t unsubmitted = gpu::UniformRing::frames)
      : context_(context), idle_frames_(idle_frames), pool_(context, idle_frames), uniforms_(context, unsubmitted) {}

  /// A frame of one run. `timer` may be null.
  void record(WGPUCommandEncoder encoder, const Graph& graph, const Schedule& schedule, gpu::Timer* timer);

  /// Starts a frame of many runs, which share their temporaries and one write of uniforms.
  void begin_frame(std::span<const Run> runs);
  /// Records the next of them. The caller may record work of its own in between.
  void record_next(WGPUCommandEncoder encoder, const Run& run, gpu::Timer* timer = nullptr);

  /// GPU objects that it holds now, and that it has ever made.
  std::size_t objects() const { return pool_.count() + groups_.size() + samplers_.size(); }
  std::uint64_t created() const { return pool_.created() + created_; }
  std::size_t bytes() const { return pool_.bytes(); }

 private:
  /// Where an image is in this frame.
  struct Place {
    WGPUTextureView view = nullptr;
    WGPUBuffer buffer = nullptr;
  };

  /// Holds all that its key points at, so that no address in the key can be reused.
  struct Group {
    gpu::BindGroup handle;
    PipelineRef pipeline;
    std::vector<gpu::TextureView> views;
    std::vector<gpu::Buffer> buffers;
  };

  std::vector<Place> place_images(const Graph& graph, const Plan& plan);
  void write_uniforms(std::span<const Run> runs);
  WGPUBindGroup bind_group(const Graph& graph, const Pass& pass, const PipelineRef& pipeline,
                           std::span<const Place> places);
  WGPUSampler sampler_for(Sampling sampling);

  const gpu::Context& context_;
  std::uint64_t idle_frames_;
  gpu::Pool pool_;
  gpu::UniformRing uniforms_;
  std::vector<std::uint32_t> offsets_;  ///< Of the uniforms of each pass of the frame.
  std::size_t passes_recorded_ = 0;
  RecentCache<std::vector<const void*>, Group> groups_;
  std::map<Sampling, gpu::Sampler> samplers_;
  std::uint64_t created_ = 0;
};

}  // namespace lacquer::graph
