#include "editor/scene/outline.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

constexpr std::size_t most_triangles = 100'000;
constexpr std::size_t most_parts = 512;
constexpr std::size_t most_kept = 64;
/// Vertices closer than this share of the mesh's size are one, so that a seam in the UVs is not an open edge.
constexpr float weld = 1e-5F;

}  // namespace

const std::vector<Outliner::Edge>& Outliner::edges_of(const MeshRef& mesh) {
  const auto [known, is_new] = edges_.try_emplace(mesh);
  std::vector<Edge>& edges = known->second;
  if (!is_new) return edges;

  const float cell = std::max(glm::length(vector(mesh->max) - vector(mesh->min)) * weld, FLT_MIN);
  const auto welded = [&](glm::vec3 point) { return numbers(glm::round(point / cell)); };
  std::map<std::pair<Vec3, Vec3>, std::size_t> places;
  for (std::size_t first = 0; first + 2 < mesh->indices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return vector(mesh->vertices[mesh->indices[first + i % 3]].position); };
    const glm::vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    if (glm::length(normal) < cell * cell) continue;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 from = welded(corner(i)), to = welded(corner(i + 1));
      const auto [place, is_first] = places.try_emplace(std::minmax(from, to), edges.size());
      if (is_first)
        edges.push_back({corner(i), corner(i + 1), normal, -normal});
      else
        edges[place->second].other_normal = normal;
    }
  }
  return edges;
}

void Outliner::draw(const Lens& lens, std::span<const Object* const> objects) {
  std::size_t triangles = 0, parts = 0;
  std::vector<MeshRef> used;
  for (const Object* object : objects) {
    for (const Model::Part& part : object->model->parts) {
      if (++parts > most_parts) break;
      const glm::mat4 transform = matrix(object->transform) * matrix(part.transform);
      triangles += part.mesh->indices.size() / 3;
      if (triangles > most_triangles) {
        const glm::vec3 min = vector(part.mesh->min), max = vector(part.mesh->max);
        lens.box(glm::scale(glm::translate(transform, (min + max) / 2.0F), (max - min) / 2.0F), color::accent, px(1));
        continue;
      }
      used.push_back(part.mesh);
      const glm::mat3 to_mesh = glm::inverse(glm::mat3(transform));
      for (const Edge& edge : edges_of(part.mesh)) {
        const glm::vec3 from = transform * glm::vec4(edge.from, 1), sight = to_mesh * lens.sight_to(from);
        if ((glm::dot(edge.normal, sight) > 0) != (glm::dot(edge.other_normal, sight) > 0))
          lens.line(from, transform * glm::vec4(edge.to, 1), color::accent, px(2));
      }
    }
  }
  if (edges_.size() > most_kept)
    std::erase_if(edges_, [&](const auto& each) { return !std::ranges::contains(used, each.first); });
}

}  // namespace lacquer::editor
