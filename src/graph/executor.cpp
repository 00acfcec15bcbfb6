#include "graph/executor.h"

#include <cstring>

namespace lacquer::graph {
namespace {

/// As shaders/graph/pass.wgsl declares it.
struct Extent {
  explicit Extent(Size of, bool is_upward = false)
      : size{static_cast<float>(of.width), static_cast<float>(of.height)},
        texel{1 / size[0], 1 / size[1]},
        last{of.width - 1, of.height - 1},
        upward(is_upward) {}

  float size[2];
  float texel[2];
  std::uint32_t last[2];
  float one = 1;
  std::uint32_t upward;
};

std::uint32_t divide_up(std::uint32_t amount, std::uint32_t unit) { return (amount + unit - 1) / unit; }

void write_uniform(const Graph& graph, const Pass& pass, const Assembly::Uniform& uniform, std::byte* out) {
  const Graph::Node& node = graph[pass.nodes[uniform.step]];
  const auto write = [&](const auto& value) { std::memcpy(out, &value, sizeof value); };
  switch (uniform.kind) {
    case Assembly::Uniform::Kind::output_extent: return write(Extent(node.desc.size, pass.upward));
    case Assembly::Uniform::Kind::input_extent: return write(Extent(graph[node.stage.inputs[uniform.input]].desc.size));
    case Assembly::Uniform::Kind::weight: return write(node.stage.weight);
    case Assembly::Uniform::Kind::settings: std::ranges::copy(node.stage.settings, out);
  }
}

struct Work {
  const Pipeline& pipeline;
  WGPUBindGroup group;
  std::uint32_t uniform_offset;
};

/// Dispatches in a row share one WebGPU pass, which spares the GPU a pause between them, unless each is timed.
class Recorder {
 public:
  Recorder(WGPUCommandEncoder encoder, gpu::Timer* timer) : encoder_(encoder), timer_(timer) {}
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() { end_compute(); }

  void clear(WGPUBuffer buffer) {
    end_compute();
    wgpuCommandEncoderClearBuffer(encoder_, buffer, 0, wgpuBufferGetSize(buffer));
  }

  void dispatch(const Work& work, Size size) {
    if (!compute_) {
      const auto times = timer_ ? timer_->next<WGPUComputePassTimestampWrites>() : std::nullopt;
      const WGPUComputePassDescriptor desc{.label = gpu::label, .timestampWrites = times ? &*times : nullptr};
      compute_ = gpu::ComputePass(wgpuCommandEncoderBeginComputePass(encoder_, &desc));
    }
    wgpuComputePassEncoderSetPipeline(compute_, work.pipeline.compute);
    wgpuComputePassEncoderSetBindGroup(compute_, 0, work.group, 1, &work.uniform_offset);
    const auto [across, down] = work.pipeline.assembly.pixels_per_group;
    wgpuComputePassEncoderDispatchWorkgroups(compute_, divide_up(size.width, across), divide_up(size.height, down), 1);
    if (timer_) end_compute();
  }

  void draw(const Work& work, WGPUTextureView target) {
    end_compute();
    const auto times = timer_ ? timer_->next<WGPURenderPassTimestampWrites>() : std::nullopt;
    // Every pixel is overwritten. Clearing is free on most GPUs, and saves tiled ones a load.
    const WGPURenderPassColorAttachment attachment{.view = target,
                                                   .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                   .loadOp = WGPULoadOp_Clear,
                                                   .storeOp = WGPUStoreOp_Store};
    const WGPURenderPassDescriptor desc{.label = gpu::label,
                                        .colorAttachmentCount = 1,
                                        .colorAttachments = &attachment,
                                        .timestampWrites = times ? &*times : nullptr};
    const gpu::RenderPass pass(wgpuCommandEncoderBeginRenderPass(encoder_, &desc));
    wgpuRenderPassEncoderSetPipeline(pass, work.pipeline.render);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, work.group, 1, &work.uniform_offset);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    wgpuRenderPassEncoderEnd(pass);
  }

  void resolve_times() {
    if (timer_) timer_->resolve(encoder_);
  }

 private:
  void end_compute() {
    if (compute_) wgpuComputePassEncoderEnd(std::exchange(compute_, {}));
  }

  WGPUCommandEncoder encoder_;
  gpu::Timer* timer_;
  gpu::ComputePass compute_;
};

}  // namespace

void Executor::record(WGPUCommandEncoder encoder, const Graph& graph, const Schedule& schedule, gpu::Timer* timer) {
  const Run run{&graph, &schedule};
  begin_frame({&run, 1});
  record_next(encoder, run, timer);
}

void Executor::begin_frame(std::span<const Run> runs) {
  pool_.next_frame();
  groups_.tick(idle_frames_);
  write_uniforms(runs);
  passes_recorded_ = 0;
}

void Executor::record_next(WGPUCommandEncoder encoder, const Run& run, gpu::Timer* timer) {
  const Graph& graph = *run.graph;
  const Schedule& schedule = *run.schedule;
  pool_.take_back();
  const std::vector<Place> places = place_images(graph, schedule.plan);

  Recorder recorder(encoder, timer);
  for (std::size_t i = 0; i < schedule.pipelines.size(); ++i) {
    const Pass& pass = schedule.plan.passes[i];
    const Work work{*schedule.pipelines[i], bind_group(graph, pass, schedule.pipelines[i], places),
                    offsets_[passes_recorded_++]};
    const Place& output = places[std::to_underlying(pass.nodes.back())];
    if (output.buffer) recorder.clear(output.buffer);
    if (work.pipeline.compute)
      recorder.dispatch(work, graph[pass.nodes.back()].desc.size);
    else
      recorder.draw(work, output.view);
  }
  recorder.resolve_times();
}

std::vector<Executor::Place> Executor::place_images(const Graph& graph, const Plan& plan) {
  std::vector<Place> temporaries;
  for (const gpu::ResourceDesc& desc : plan.temporaries) {
    const gpu::Pool::Resource& resource = pool_.acquire(desc);
    temporaries.push_back({resource.view, resource.buffer});
  }
  std::vector<Place> places;
  for (const Graph::Node& node : graph.nodes()) places.push_back({node.external ? node.external->view : nullptr});
  for (const Pass& pass : plan.passes) {
    const auto node = std::to_underlying(pass.nodes.back());
    if (!places[node].view) places[node] = temporaries[plan.temporary_of[node]];
  }
  return places;
}

void Executor::write_uniforms(std::span<const Run> runs) {
  const std::uint32_t alignment = context_.limits.minUniformBufferOffsetAlignment;
  offsets_.clear();
  std::vector<std::byte> bytes;
  for (const auto& [graph, schedule] : runs) {
    for (std::size_t i = 0; i < schedule->pipelines.size(); ++i) {
      const Assembly& assembly = schedule->pipelines[i]->assembly;
      const std::uint32_t start = offsets_.emplace_back(bytes.size());
      bytes.resize(start + divide_up(assembly.uniform_bytes, alignment) * alignment);
      for (const Assembly::Uniform& uniform : assembly.uniforms)
        write_uniform(*graph, schedule->plan.passes[i], uniform, &bytes[start + uniform.offset]);
    }
  }
  const WGPUBuffer before = uniforms_.buffer();
  const std::uint32_t base = uniforms_.write(bytes);
  created_ += uniforms_.buffer() != before;
  for (std::uint32_t& offset : offsets_) offset += base;
}

WGPUBindGroup Executor::bind_group(const Graph& graph, const Pass& pass, const PipelineRef& pipeline,
                                   std::span<const Place> places) {
  std::vector<WGPUBindGroupEntry> entries{{.buffer = uniforms_.buffer(), .size = pipeline->assembly.uniform_bytes}};
  for (const Assembly::Binding& binding : pipeline->assembly.bindings) {
    using enum Assembly::Binding::Kind;
    WGPUBindGroupEntry& entry =
        entries.emplace_back(WGPUBindGroupEntry{.binding = static_cast<std::uint32_t>(entries.size())});
    if (binding.kind == sampler) {
      entry.sampler = sampler_for(binding.sampling);
      continue;
    }
    const bool is_output = binding.kind == output_texture || binding.kind == output_buffer;
    const ImageId image = is_output ? pass.nodes.back() : graph[pass.nodes[binding.step]].stage.inputs[binding.input];
    entry.textureView = places[std::to_underlying(image)].view;
    entry.buffer = places[std::to_underlying(image)].buffer;
    entry.size = graph[image].desc.buffer_bytes;
  }

  std::vector<const void*> key{pipeline.get()};
  for (const WGPUBindGroupEntry& entry : entries)
    key.push_back(entry.buffer ? static_cast<const void*>(entry.buffer) : entry.textureView);
  const auto make = [&] {
    const WGPUBindGroupDescriptor desc{
        .label = gpu::label, .layout = pipeline->layout, .entryCount = entries.size(), .entries = entries.data()};
    Group group{.handle = gpu::BindGroup(wgpuDeviceCreateBindGroup(context_.device, &desc)), .pipeline = pipeline};
    context_.check();
    for (const WGPUBindGroupEntry& entry : entries) {
      group.views.push_back(gpu::TextureView::share(entry.textureView));
      group.buffers.push_back(gpu::Buffer::share(entry.buffer));
    }
    ++created_;
    return group;
  };
  return groups_.get(key, make).handle;
}

WGPUSampler Executor::sampler_for(Sampling sampling) {
  gpu::Sampler& found = samplers_[sampling];
  if (found) return found;
  constexpr WGPUAddressMode wraps[] = {WGPUAddressMode_ClampToEdge, WGPUAddressMode_Repeat,
                                       WGPUAddressMode_MirrorRepeat};
  const WGPUAddressMode wrap = wraps[std::to_underlying(sampling.wrap)];
  const WGPUFilterMode filter =
      sampling.filter == Sampling::Filter::linear ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest;
  const WGPUSamplerDescriptor desc{.label = gpu::label,
                                   .addressModeU = wrap,
                                   .addressModeV = wrap,
                                   .addressModeW = wrap,
                                   .magFilter = filter,
                                   .minFilter = filter,
                                   .mipmapFilter = WGPUMipmapFilterMode_Nearest,
                                   .maxAnisotropy = 1};
  ++created_;
  return found = gpu::Sampler(wgpuDeviceCreateSampler(context_.device, &desc));
}

}  // namespace lacquer::graph
