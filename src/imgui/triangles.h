#pragma once

#include <lacquer/layer_tree.h>

#include "base/recent_cache.h"
#include "gpu/context.h"
#include "imgui/runs.h"

namespace lacquer::imgui {

/// Draws runs of Dear ImGui's commands, into canvases of a GpuPainter's default format.
class Triangles {
 public:
  explicit Triangles(const gpu::Context& context);

  /// Says what a view's numbers mean, until the end of the frame.
  void describe(WGPUTextureView view, Encoding encoding);
  /// Once in a frame, before `draw`.
  void upload(const ImDrawData& data, std::span<const Run> runs);
  void draw(const Run& run, const LayerCanvas& canvas);
  void end_frame();

 private:
  struct Described {
    gpu::TextureView view;
    Encoding encoding;
  };

  void set_up(const LayerCanvas& canvas) const;
  WGPUBindGroup bind(WGPUTextureView view, WGPUSampler sampler);

  const gpu::Context& context_;
  gpu::RenderPipeline pipeline_;
  gpu::BindGroupLayout layout_;
  gpu::Sampler linear_, nearest_;
  gpu::Buffer vertices_, indices_, instances_;
  std::map<WGPUTextureView, Described> described_;
  /// The view is held so that no other can come to have its address.
  RecentCache<std::pair<WGPUTextureView, WGPUSampler>, std::pair<gpu::TextureView, gpu::BindGroup>> groups_;
};

}  // namespace lacquer::imgui
