#pragma once

#include <lacquer/material.h>

namespace lacquer {

struct Vertex {
  Vec3 position{};
  Vec3 normal{0, 1, 0};
  Vec4 tangent{1, 0, 0, 1};  ///< As in glTF: w is the sign of the bitangent.
  Vec2 uv{};                 ///< From the top left.
  Vec2 uv_b{};
  Vec4 color{1, 1, 1, 1};  ///< Linear.
};

/// Triangles that are anticlockwise from the front. It never changes: make one with `make_mesh`.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  Vec3 min{}, max{};  ///< Of the positions.
};
using MeshRef = std::shared_ptr<const Mesh>;

/// Fails if an index is out of range, or a number is not finite.
[[nodiscard]] Result<MeshRef> make_mesh(std::vector<Vertex> vertices, std::vector<std::uint32_t> indices);

/// Each is centred on the origin, and fits a cube of side 1. A `plane` faces +y, and a `quad` +z.
enum class Primitive { sphere, cube, plane, quad, cylinder, cone, capsule, torus };
/// With no `segments`, as many as suit the shape.
[[nodiscard]] MeshRef make_primitive(Primitive shape, std::optional<int> segments = std::nullopt);

/// Meshes with their materials and places.
struct Model {
  struct Part {
    MeshRef mesh;
    MaterialRef material;  ///< Null for plain white.
    Mat4 transform = identity_matrix;
  };

  std::vector<Part> parts;
};
using ModelRef = std::shared_ptr<const Model>;

}  // namespace lacquer
