#include "models/shading_frames.h"

#include <algorithm>
#include <cmath>

#include "base/vectors.h"

namespace lacquer::models {
namespace {

/// Doubles hold the products of any floats, so that models of any scale give the same directions.
using Vector = glm::dvec3;

std::optional<Vector> unit(Vector vector) {
  const double length = glm::length(vector);
  return std::isnormal(length) ? std::optional(vector / length) : std::nullopt;
}

/// The direction of the part of `vector` that lies in the surface, unless that is only rounding.
std::optional<Vector> in_surface(Vector vector, const Vertex& vertex) {
  const Vector normal = to_glm(vertex.normal), flat = vector - normal * glm::dot(normal, vector);
  return glm::length(flat) > 1e-4 * glm::length(vector) ? unit(flat) : std::nullopt;
}

/// The two edges that leave a corner of a triangle, in any attribute.
template <class Attribute>
auto edges_from(std::size_t corner, std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                Attribute Vertex::* attribute) {
  const auto value = [&](std::size_t step) {
    const std::uint32_t index = indices[corner / 3 * 3 + (corner + step) % 3];
    return glm::vec<std::tuple_size_v<Attribute>, double>(to_glm(vertices[index].*attribute));
  };
  return std::pair(value(1) - value(0), value(2) - value(0));
}

}  // namespace

void fill_normals(std::vector<Vertex>& vertices, std::vector<std::uint32_t>& indices) {
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    std::optional<Vector> normal = unit(to_glm(vertices[indices[corner]].normal));
    if (!normal) {
      const auto [first, second] = edges_from(corner, vertices, indices, &Vertex::position);
      normal = unit(glm::cross(first, second));
      vertices.push_back(vertices[indices[corner]]);
      indices[corner] = vertices.size() - 1;
    }
    vertices[indices[corner]].normal = to_array(glm::vec3(normal.value_or(Vector(0, 1, 0))));
  }
}

// Corners are weighed by their angles, after Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008).
void fill_tangents(std::vector<Vertex>& vertices, std::vector<std::uint32_t>& indices, Vec2 Vertex::* uv) {
  // Vertex v has a sum at 2v for its plain corners, and one at 2v + 1 for its mirrored ones.
  std::vector<Vector> sums(2 * vertices.size(), Vector(0));
  std::vector<std::uint32_t> sides(indices.size());
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    const Vertex& vertex = vertices[indices[corner]];
    sides[corner] = 2 * indices[corner];
    if (in_surface(Vector(to_glm(vertex.tangent)), vertex)) continue;
    const auto [first, second] = edges_from(corner, vertices, indices, &Vertex::position);
    const auto [across, down] = edges_from(corner, vertices, indices, uv);
    const double area = across.x * down.y - across.y * down.x;
    const std::optional<Vector> along_u = in_surface((first * down.y - second * across.y) / area, vertex);
    if (!along_u) continue;
    const Vector along_v = (second * across.x - first * down.x) / area;
    sides[corner] += glm::dot(glm::cross(Vector(to_glm(vertex.normal)), *along_u), along_v) > 0 ? 1 : 0;
    sums[sides[corner]] += *along_u * std::atan2(glm::length(glm::cross(first, second)), glm::dot(first, second));
  }

  std::vector<Vertex> split;
  std::vector<std::uint32_t> made(sums.size(), UINT32_MAX);
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    const std::uint32_t side = sides[corner];
    if (made[side] == UINT32_MAX) {
      made[side] = split.size();
      Vertex& vertex = split.emplace_back(vertices[side / 2]);
      const std::optional<Vector> given = in_surface(Vector(to_glm(vertex.tangent)), vertex);
      const Vector any = in_surface({1, 0, 0}, vertex).value_or(Vector(0, 0, 1));
      const bool mirrored = given ? vertex.tangent[3] < 0 : side % 2 == 1;
      vertex.tangent = to_array(glm::vec4(given.value_or(unit(sums[side]).value_or(any)), mirrored ? -1 : 1));
    }
    indices[corner] = made[side];
  }
  vertices = std::move(split);
}

}  // namespace lacquer::models
