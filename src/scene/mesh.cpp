#include <lacquer/mesh.h>

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "base/vectors.h"

namespace lacquer {
namespace {

bool is_finite(const Vertex& vertex) {
  const auto numbers = std::bit_cast<std::array<float, sizeof(Vertex) / sizeof(float)>>(vertex);
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

void check(const std::vector<Vertex>& vertices, const std::vector<std::uint32_t>& indices) {
  if (indices.empty() || indices.size() % 3 != 0)
    fail(Code::bad_value, {},
         fmt::format("a mesh needs one or more triangles of three indices each, not {} indices", indices.size()));
  if (const std::uint32_t highest = std::ranges::max(indices); highest >= vertices.size())
    fail(Code::bad_value, {}, fmt::format("index {} is past the mesh's {} vertices", highest, vertices.size()));
  if (const auto bad = std::ranges::find_if_not(vertices, is_finite); bad != vertices.end())
    fail(Code::bad_value, {}, fmt::format("vertex {} has a number that is not finite", bad - vertices.begin()));
}

}  // namespace

Result<MeshRef> make_mesh(std::vector<Vertex> vertices, std::vector<std::uint32_t> indices) {
  return capture([&] {
    check(vertices, indices);
    glm::vec3 min = to_glm(vertices.front().position), max = min;
    for (const Vertex& vertex : vertices) {
      min = glm::min(min, to_glm(vertex.position));
      max = glm::max(max, to_glm(vertex.position));
    }
    return std::make_shared<const Mesh>(std::move(vertices), std::move(indices), to_array(min), to_array(max));
  });
}

}  // namespace lacquer
