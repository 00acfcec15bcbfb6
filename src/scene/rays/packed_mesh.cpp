#include "scene/rays/packed_mesh.h"

#include <glm/packing.hpp>

namespace lacquer::scene::rays {
namespace {

/// As a point of the unfolded octahedron (Meyer et al. 2010).
std::uint32_t pack_direction(const glm::vec3& direction) {
  const glm::vec3 on = direction / std::max(glm::dot(glm::abs(direction), glm::vec3(1)), 1e-37F);
  const glm::vec2 side(on.x < 0 ? -1 : 1, on.y < 0 ? -1 : 1);
  return glm::packSnorm2x16(on.z < 0 ? (1.0F - glm::abs(glm::vec2(on.y, on.x))) * side : glm::vec2(on));
}

void append_vertex(const Vertex& vertex, std::vector<Word>& words) {
  const glm::vec4 tangent = to_glm(vertex.tangent);
  words.push_back({pack_direction(to_glm(vertex.normal)), (pack_direction(tangent) & ~1U) | (tangent.w < 0 ? 1U : 0U),
                   glm::packHalf2x16({vertex.color[0], vertex.color[1]}),
                   glm::packHalf2x16({vertex.color[2], vertex.color[3]})});
  words.push_back(std::bit_cast<Word>(std::array{vertex.uv, vertex.uv_b}));
}

struct Triangle {
  std::size_t first_index;
  double area;
};

}  // namespace

PackedMesh pack_mesh(const Mesh& mesh) {
  const auto corner = [&](std::size_t index) { return to_glm(mesh.vertices[mesh.indices[index]].position); };
  MeshLayout layout;
  std::vector<Triangle> triangles;
  std::vector<Bounds> boxes;
  double area = 0;
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const glm::dvec3 a = corner(first), b = corner(first + 1), c = corner(first + 2);
    const Bounds box{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
    const Triangle triangle{first, glm::length(glm::cross(b - a, c - a)) / 2};
    if (!(triangle.area > 0) || !box.is_usable()) continue;
    triangles.push_back(triangle);
    boxes.push_back(box);
    layout.bounds.add(box);
    area += triangle.area;
  }
  if (triangles.empty()) return {};

  auto [words, order, hull] = build_mesh_tree(boxes);
  layout.hull = std::move(hull);
  layout.triangle_count = static_cast<std::uint32_t>(order.size());
  layout.area = static_cast<float>(area);
  layout.triangles = static_cast<std::uint32_t>(words.size());
  layout.vertices = layout.triangles + triangle_words * layout.triangle_count;
  layout.areas = layout.vertices + 2 * static_cast<std::uint32_t>(mesh.vertices.size());
  layout.words = layout.areas + (layout.triangle_count + 3) / 4;

  words.reserve(layout.words);
  for (const std::uint32_t triangle : order)
    for (std::size_t first = triangles[triangle].first_index, index = first; index < first + 3; ++index)
      words.push_back(word_of(corner(index), mesh.indices[index]));
  for (const Vertex& vertex : mesh.vertices) append_vertex(vertex, words);
  words.resize(layout.words);
  double so_far = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    so_far += triangles[order[i]].area;
    words[layout.areas + i / 4][i % 4] = std::bit_cast<std::uint32_t>(static_cast<float>(so_far / area));
  }
  return {std::move(layout), std::move(words)};
}

}  // namespace lacquer::scene::rays
