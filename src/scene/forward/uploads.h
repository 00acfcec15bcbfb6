#pragma once

#include <lacquer/mesh.h>

#include "scene/forward/factory.h"
#include "scene/forward/pipelines.h"
#include "scene/texture_cache.h"

namespace lacquer::scene {

struct GpuMesh {
  gpu::Buffer vertices;
  /// As they are, and wound the other way for mirrored parts. Each is made when it is first wanted.
  std::array<gpu::Buffer, 2> indices;
};

/// When in a frame a material is drawn.
enum class Layer {
  opaque,
  transmissive,  ///< It reads the opaque scene, so it follows that.
  blended,
};

class GpuMaterial {
 public:
  /// Fails if the material does not fit its program.
  explicit GpuMaterial(MaterialRef material);

  Variant variant(Pass pass, Shading shading = {}) const;

  const Material& material() const { return *material_; }
  const MaterialProgram::Uses& uses() const { return uses_; }
  Layer layer() const;
  bool displaces() const { return material_->program && material_->program->vertex_offset; }

  /// `layout` is that of any of its pipelines. Asking keeps its textures.
  WGPUBindGroup group(Factory& factory, TextureCache& textures, WGPUBindGroupLayout layout);

 private:
  MaterialRef material_;
  MaterialProgram::Uses uses_;
  bool has_own_shadow_ = false;  ///< Otherwise it casts as plain white does.
  gpu::BindGroup group_;
};

/// Meshes and materials, each sent to the GPU once. One stays for as long as it is asked for.
class Uploads {
 public:
  explicit Uploads(Factory& factory) : factory_(factory) {}

  const GpuMesh& mesh(const MeshRef& mesh, bool mirrored);
  /// Null is plain white.
  GpuMaterial& material(const MaterialRef& material);

  void next_frame();
  std::size_t objects() const { return 2 * (meshes_.size() + materials_.size()); }

 private:
  Factory& factory_;
  RecentCache<MeshRef, GpuMesh> meshes_;
  RecentCache<MaterialRef, GpuMaterial> materials_;
};

}  // namespace lacquer::scene
