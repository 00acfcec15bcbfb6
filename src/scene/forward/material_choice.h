#pragma once

// A live frame never waits for a compile. This works out what it can draw with instead.

#include "scene/forward/uploads.h"
#include "scene/parts.h"

namespace lacquer::scene {

/// What a frame draws meshes for.
struct MeshPasses {
  Shading shading;
  bool shadows = false;
  bool prepass = false;

  bool operator==(const MeshPasses&) const = default;
};

/// A material's pipelines, by Pass. Null for a pass that it is not in.
using MaterialPipelines = std::array<PipelineRef, std::to_underlying(Pass::blend) + 1>;

/// Asks for them all. They may not be done yet.
MaterialPipelines pipelines_for(const GpuMaterial& material, const MeshPasses& passes, Pipelines& pipelines);

/// For one view, from frame to frame.
class MaterialChoice {
 public:
  /// Asks for the pipelines of the parts' materials. With `wait` it waits for them, and fails for one that is refused.
  void update(std::span<const Part> parts, const MeshPasses& wanted, bool wait, Uploads& uploads, Pipelines& pipelines);

  /// Those that were wanted, but with the shading of the frame before for as long as a change would hide something.
  MeshPasses passes;
  /// For each part: its own, or else the one that it last had, or else nothing.
  std::vector<std::optional<MaterialRef>> materials;
  bool compiling = false;
  std::optional<Diagnostic> error;  ///< Of the first material that was refused.

 private:
  enum class State { compiling, ready, refused };
  State state_of(const GpuMaterial& material, const MeshPasses& wanted, bool wait, Pipelines& pipelines);
};

}  // namespace lacquer::scene
