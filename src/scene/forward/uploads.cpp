#include "scene/forward/uploads.h"

#include <algorithm>

#include "base/failure.h"

namespace lacquer::scene {

GpuMaterial::GpuMaterial(MaterialRef material)
    : material_(material ? std::move(material) : std::make_shared<const Material>()) {
  if (const auto& program = material_->program) {
    const auto fits = [](const MaterialTexture& given, const MaterialProgram::Texture& wanted) {
      return given.data && given.data->kind == wanted.kind;
    };
    if (!program->surface || !std::ranges::equal(material_->textures, program->textures, fits))
      fail_in(Code::bad_value, material_->path,
              fmt::format("material '{}' does not have the textures that its program needs", material_->name));
    uses_ = program->uses;
  }
  has_own_shadow_ = displaces() || has_holes(variant(Pass::solid));
}

Layer GpuMaterial::layer() const {
  if (material_->coverage == Coverage::blend) return Layer::blended;
  return uses_.specular_transmission || uses_.scene_buffers || uses_.scene_color ? Layer::transmissive : Layer::opaque;
}

Variant GpuMaterial::variant(Pass pass, Shading shading) const {
  if (pass == Pass::shadow && !has_own_shadow_) return {.pass = pass, .double_sided = true};
  return {pass,
          pass == Pass::solid && layer() == Layer::opaque ? shading : Shading{},
          material_->program,
          material_->coverage,
          pass != Pass::shadow && material_->domain == MaterialDomain::unlit,
          pass == Pass::shadow || material_->double_sided};
}

WGPUBindGroup GpuMaterial::group(Factory& factory, TextureCache& textures, WGPUBindGroupLayout layout) {
  const MaterialProgram& program = *material_->program;
  std::vector<WGPUBindGroupEntry> entries;
  for (std::size_t i = 0; i < program.textures.size(); ++i) {
    const MaterialTexture& texture = material_->textures[i];
    entries.push_back(gpu::bind(program.textures[i].texture->binding->binding, textures.view(texture.data)));
    entries.push_back(gpu::bind(program.textures[i].sampler->binding->binding, textures.sampler(texture)));
  }
  if (group_) return group_;
  gpu::Buffer values;
  if (program.values) {
    factory.fill(values, WGPUBufferUsage_Uniform, pack_values(*material_));
    entries.push_back(gpu::bind(program.values->binding->binding, values));
  }
  return group_ = factory.group(layout, entries);
}

const GpuMesh& Uploads::mesh(const MeshRef& mesh, bool mirrored) {
  GpuMesh& held = meshes_.get(mesh, [] { return GpuMesh(); });
  if (!held.vertices) factory_.fill(held.vertices, WGPUBufferUsage_Vertex, bytes_of(mesh->vertices));
  if (!held.indices[mirrored]) {
    std::vector<std::uint32_t> indices = mesh->indices;
    if (mirrored) std::ranges::reverse(indices);
    factory_.fill(held.indices[mirrored], WGPUBufferUsage_Index, bytes_of(indices));
  }
  return held;
}

GpuMaterial& Uploads::material(const MaterialRef& material) {
  return materials_.get(material, [&] { return GpuMaterial(material); });
}

void Uploads::next_frame() {
  meshes_.tick(idle_frames);
  materials_.tick(idle_frames);
}

}  // namespace lacquer::scene
