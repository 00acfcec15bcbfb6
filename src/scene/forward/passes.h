#pragma once

#include "scene/forward/plan.h"

namespace lacquer::scene {

/// What rays have found for each pixel of the prepass. They take the place of lights, shadow maps and the environment.
struct TracedLight {
  WGPUTextureView diffuse = nullptr;   ///< Irradiance over pi.
  WGPUTextureView specular = nullptr;  ///< The mean radiance over the specular lobe.
};

/// Records the passes of a plan, which are listed in their order. Each does nothing if the frame has no need of it.
class ForwardPasses {
 public:
  /// The workshop's environment must be up to date.
  ForwardPasses(WGPUCommandEncoder encoder, Workshop& workshop, ForwardView& view, const ForwardPlan& plan);

  void shadows();
  /// Moves the camera by that sample's jitter. It and those below can be repeated.
  void begin_sample(std::size_t sample);
  /// Writes `depth`, `normals` and `motion`.
  void prepass();
  /// Writes `color` and `depth`, and if the shading is split, `ambient`, `reflected` and `reflectance`.
  /// It needs the `light` only if the plan's shading is traced.
  void opaque(bool with_background, const TracedLight& light = {});
  /// Draws transmissive and then blended materials over the opaque `picture`.
  void see_through(Target picture);
  /// Makes `mean` the mean of this and the samples before it.
  void accumulate(Target picture, std::size_t sample);

  std::size_t draws() const { return draws_; }
  /// By their names in the shaders.
  const std::map<std::string_view, WGPUBindGroupEntry>& resources() const { return resources_; }

 private:
  struct Attachment {
    WGPUTextureView view = nullptr;
    WGPULoadOp load = WGPULoadOp_Load;
  };
  /// Ends when it goes out of scope.
  struct OpenPass {
    ~OpenPass() { wgpuRenderPassEncoderEnd(handle); }

    gpu::RenderPass handle;
    const Pipeline* pipeline = nullptr;
  };

  Attachment cleared(Target target) { return {targets_[target].view, WGPULoadOp_Clear}; }
  Attachment kept(Target target) { return {targets_[target].view}; }
  void provide(std::string_view name, WGPUTextureView view) { resources_[name] = gpu::bind(0, view); }
  void provide(std::string_view name, Target target) { provide(name, targets_[target].view); }

  OpenPass open(std::string_view name, const std::vector<Attachment>& colors, Attachment depth);
  void use(OpenPass& pass, const Pipeline& pipeline);
  void draw_meshes(OpenPass& pass, Pass kind, std::span<const Draw> draws, std::optional<Layer> layer);
  void draw_screen(OpenPass& pass, Pass kind, Shading shading = {});
  void copy(Target from, Target to);

  void share_opaque_scene(Target picture);
  void transmissive(Target picture);
  void blended(Target picture);

  WGPUCommandEncoder encoder_;
  Workshop& workshop_;
  ForwardView& view_;
  Targets& targets_;
  const ForwardPlan& plan_;
  std::map<std::string_view, WGPUBindGroupEntry> resources_;  ///< By their names in the shaders.
  std::size_t draws_ = 0;
};

}  // namespace lacquer::scene
