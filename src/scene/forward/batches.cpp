#include "scene/forward/batches.h"

#include <algorithm>

namespace lacquer::scene {
namespace {

/// In double precision, where the cube of a tiny scale does not vanish.
bool mirrors(const glm::mat4& matrix) { return glm::determinant(glm::dmat3(glm::mat3(matrix))) < 0; }

const MaterialProgram* program_of(const MaterialRef& material) { return material ? material->program.get() : nullptr; }

}  // namespace

Batches make_batches(std::span<const Part> parts, std::span<const std::optional<MaterialRef>> materials) {
  Batches made;
  made.instances.reserve(parts.size());
  made.bodies.reserve(parts.size());
  std::map<std::tuple<const Mesh*, const Material*, bool>, std::size_t> places;
  for (std::uint32_t i = 0; i < parts.size(); ++i) {
    const Part& part = parts[i];
    const glm::mat4 world = to_glm(part.world);
    Instance& instance = made.instances.emplace_back(part.world, part.previous);
    Body& body = made.bodies.emplace_back(transformed(box_of(*part.mesh), world));
    if (!materials[i]) continue;

    const MaterialRef& material = *materials[i];
    if (material) instance.cutoff = material->cutoff;
    body.casts_shadow = part.casts_shadow;
    body.displaced = program_of(material) && program_of(material)->vertex_offset;
    const bool mirrored = mirrors(world);
    const auto [place, is_new] = places.try_emplace({part.mesh.get(), material.get(), mirrored}, made.list.size());
    if (is_new) made.list.push_back({part.mesh, material, mirrored});
    made.list[place->second].parts.push_back(i);
  }
  std::ranges::stable_sort(made.list, {}, [](const Batch& batch) {
    return program_of(batch.material) ? program_of(batch.material)->id : 0;
  });
  return made;
}

std::vector<Draw> cull(const Batches& batches, const Frustum& frustum, std::optional<std::uint32_t> shadow_tile,
                       std::vector<Drawn>& drawn) {
  std::vector<Draw> draws;
  for (std::uint32_t batch = 0; batch < batches.list.size(); ++batch) {
    const auto first = static_cast<std::uint32_t>(drawn.size());
    for (const std::uint32_t part : batches.list[batch].parts) {
      const Body& body = batches.bodies[part];
      if ((body.casts_shadow || !shadow_tile) && (body.displaced || frustum.meets(body.box)))
        drawn.push_back({part, shadow_tile.value_or(0)});
    }
    if (drawn.size() > first) draws.push_back({batch, first, static_cast<std::uint32_t>(drawn.size()) - first});
  }
  return draws;
}

}  // namespace lacquer::scene
