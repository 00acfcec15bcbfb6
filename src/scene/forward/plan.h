#pragma once

#include <lacquer/renderer.h>
#include <lacquer/scene_needs.h>

#include "effects/feed.h"
#include "gpu/timer.h"
#include "scene/environment.h"
#include "scene/forward/batches.h"
#include "scene/forward/material_choice.h"
#include "scene/forward/targets.h"

namespace lacquer::scene {

/// What all the views of a renderer share.
struct Workshop {
  Workshop(const gpu::Context& context, const RendererDesc& desc);

  void next_frame();

  bool offline;
  Factory factory;
  TextureCache textures;
  Uploads uploads{factory};
  Pipelines pipelines;
  std::optional<EnvironmentMaps> environment;  ///< Made by the first frame.
  gpu::Sampler smooth_sampler, shadow_sampler;
  gpu::Texture blank;  ///< For a material that reads the opaque scene before there is one.

  std::optional<gpu::Timer> timer;
  std::vector<std::string> timed;  ///< The names of the passes since it was last read.
};

/// What a view keeps from one frame to the next.
struct ForwardView {
  std::optional<Targets> targets;
  MaterialChoice choice;
  Interval cascade_depths;
  Batches batches;
  /// The revision of the parts that they are of, if each has its own material, with all its pipelines.
  std::optional<std::uint64_t> batched;
  std::map<std::string_view, gpu::Buffer> buffers;  ///< By their names in the shaders.
};

/// A frame to draw.
struct Shot {
  const PartList& parts;
  const Scene& scene;
  std::span<const GpuLight> lights;  ///< Packed from the scene's.
  Camera camera;
  SceneBuffers buffers;  ///< Only its camera and its sun count.
  Size size;
  std::vector<Vec2> jitters;  ///< One for each sample.
  FeedState clock, previous_clock;
  std::optional<Pointer> pointer;
  SceneNeeds needs;
  bool traced = false;  ///< Whether the opaque scene is to be lit by rays.
};

/// A frame that is planned, and whose data is on the GPU. Making one records nothing.
struct ForwardPlan {
  /// A batch, with all that draws it.
  struct Kit {
    const GpuMesh* mesh;
    const GpuMaterial* material;
    MaterialPipelines pipelines;  ///< Those that are not ready are null.
    WGPUBindGroup group = nullptr;
  };

  ForwardPlan(Workshop& workshop, ForwardView& view, const Shot& shot);

  /// Whether a material in view has that layer, or makes that use.
  bool has(Layer layer) const;
  bool has(bool MaterialProgram::Uses::* use) const;

  std::vector<Kit> kits;  ///< One for each batch.
  std::vector<Draw> seen;
  std::size_t parts_seen = 0;
  ShadowPlan shadows;
  std::vector<std::vector<Draw>> casters;  ///< For each of its tiles.
  Shading shading;
  bool prepass = false;

 private:
  void choose_materials(Workshop& workshop, ForwardView& view, const Shot& shot);
  void gather_kits(Workshop& workshop, const ForwardView& view);
};

/// What frames of that scene, with those needs, draw meshes for.
MeshPasses passes_for(const Scene& scene, std::span<const Part> parts, const SceneNeeds& needs, bool traced);

}  // namespace lacquer::scene
