#pragma once

#include <lacquer/material.h>

namespace lacquer {

struct Vertex {
  Vec3 position{};
  Vec3 normal{0, 1, 0};
  Vec4 tangent{1, 0, 0, 1};  ///< Along u. As in glTF, `cross(normal, xyz) * w` is up the picture, against v.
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

/// Fails if there is no triangle, an index is out of range, or a number is not finite.
[[nodiscard]] Result<MeshRef> make_mesh(std::vector<Vertex> vertices, std::vector<std::uint32_t> indices);

/// Each is centred on the origin, and fits a cube of side 1. A `plane` faces +y, and a `quad` +z.
enum class Primitive { sphere, cube, plane, quad, cylinder, cone, capsule, torus };
/// As a scene file spells it.
[[nodiscard]] std::string_view to_string(Primitive shape);
/// In any letter case.
[[nodiscard]] Result<Primitive> primitive_named(std::string_view name);

inline constexpr int max_segments = 512;
/// `segments` go round a round shape, or along each edge of a flat one, and are brought into the range that makes the
/// shape. By default a round shape has 64 and a flat one has 1.
[[nodiscard]] MeshRef make_primitive(Primitive shape, std::optional<int> segments = std::nullopt);

/// Meshes with their materials and places.
struct Model {
  struct Part {
    MeshRef mesh;
    MaterialRef material;  ///< Null for plain white.
    Mat4 transform = identity_matrix;
  };

  std::vector<Part> parts;
  std::vector<std::string> files;     ///< That it was read from, for a Watcher to follow.
  std::vector<std::string> warnings;  ///< What those hold and `parts` do not, such as animation.
};
using ModelRef = std::shared_ptr<const Model>;

}  // namespace lacquer
