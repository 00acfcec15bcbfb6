#pragma once

#include <lacquer/mesh.h>

namespace lacquer::models {

// Each fills in only the vectors that cannot be used, such as those of length 0, and may add vertices to do so.

/// Flat ones, as glTF asks.
void fill_normals(std::vector<Vertex>& vertices, std::vector<std::uint32_t>& indices);

/// For a normal map that is laid out by `uv`. A vertex that mirrored triangles share is split, and one that
/// no triangle uses is dropped.
void fill_tangents(std::vector<Vertex>& vertices, std::vector<std::uint32_t>& indices, Vec2 Vertex::* uv);

}  // namespace lacquer::models
