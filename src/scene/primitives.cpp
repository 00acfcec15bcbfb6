#include <lacquer/mesh.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/failure.h"
#include "base/text.h"
#include "base/vectors.h"

namespace lacquer {
namespace {

constexpr std::string_view names[] = {"sphere", "cube", "plane", "quad", "cylinder", "cone", "capsule", "torus"};

/// The sine and cosine of so many whole turns. Exact at quarters, so that seams meet and poles close.
glm::vec2 on_circle(double turns) {
  const double quarters = std::round(turns * 4), angle = (turns - quarters / 4) * 2 * std::numbers::pi;
  glm::vec2 point(std::sin(angle), std::cos(angle));
  for (int quarter = 0; quarter < static_cast<int>(quarters); ++quarter) point = {point.y, -point.x};
  return point;
}

double ratio(int part, int whole) { return static_cast<double>(part) / whole; }

/// A point of an outline that is turned about y. Vectors are (away from the axis, up).
struct Ring {
  glm::vec2 position;
  glm::vec2 normal;
  double v = 0;
};

class Builder {
 public:
  explicit Builder(int segments) : segments_(segments) {}

  /// A unit square, `offset` along its normal.
  void add_square(glm::vec3 right, glm::vec3 up, float offset = 0) {
    const glm::vec3 normal = glm::cross(right, up);
    const auto from_middle = [&](int step) { return static_cast<float>(ratio(2 * step - segments_, 2 * segments_)); };
    add_grid(segments_, [&](int column, int row) {
      const glm::vec2 at(from_middle(column), from_middle(row));
      return vertex(normal * offset + right * at.x - up * at.y, normal, right, at + 0.5F);
    });
  }

  /// The picture goes once round, with its middle towards +z.
  void add_turned(const std::vector<Ring>& outline) {
    add_grid(static_cast<int>(outline.size()) - 1, [&](int column, int row) {
      const Ring& ring = outline[row];
      // Each triangle at a pole has a vertex of its own there, midway between its sides.
      const double shift = ring.position.x != 0 ? 0 : row == 0 ? 0.5 : -0.5;
      const double u = std::clamp((column + shift) / segments_, 0.0, 1.0);
      const glm::vec2 out = -on_circle(u);
      const auto turned = [&](glm::vec2 flat) { return glm::vec3(out.x * flat.x, flat.y, out.y * flat.x); };
      return vertex(turned(ring.position), turned(ring.normal), {out.y, 0, -out.x}, {u, ring.v});
    });
  }

  /// Closes the top (`side` 1) or the bottom (-1) with a disc that is cut from the picture.
  void add_cap(float side) {
    const std::size_t first = vertices_.size();
    const Ring centre{{0, side / 2}, {0, side}}, rim{{0.5F, side / 2}, {0, side}};
    add_turned(side > 0 ? std::vector{centre, rim} : std::vector{rim, centre});
    for (Vertex& each : std::span(vertices_).subspan(first)) {
      each.uv = each.uv_b = {each.position[0] + 0.5F, each.position[2] * side + 0.5F};
      each.tangent = {1, 0, 0, 1};
    }
  }

  MeshRef finish() { return unwrap(make_mesh(std::move(vertices_), std::move(indices_))); }

 private:
  static Vertex vertex(glm::vec3 position, glm::vec3 normal, glm::vec3 tangent, glm::vec2 uv) {
    return {to_array(position), to_array(normal), to_array(glm::vec4(tangent, 1)), to_array(uv), to_array(uv)};
  }

  /// From the front, columns go right and rows go down.
  void add_grid(int rows, const std::function<Vertex(int column, int row)>& vertex_at) {
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (int row = 0; row <= rows; ++row)
      for (int column = 0; column <= segments_; ++column) vertices_.push_back(vertex_at(column, row));

    const auto are_apart = [&](std::uint32_t left) { return vertices_[left].position != vertices_[left + 1].position; };
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < segments_; ++column) {
        const std::uint32_t above = first + row * (segments_ + 1) + column, below = above + segments_ + 1;
        if (are_apart(below)) indices_.insert(indices_.end(), {above, below, below + 1});
        if (are_apart(above)) indices_.insert(indices_.end(), {above, below + 1, above + 1});
      }
    }
  }

  int segments_;
  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
};

/// Two half balls, as far apart as makes a height of 1. With a radius of 0.5 it is a sphere.
std::vector<Ring> capsule_outline(float radius, int segments) {
  const int steps = (segments + 3) / 4;
  const float shaft = 1 - 2 * radius;
  const double half_circle = std::numbers::pi * radius;
  std::vector<Ring> outline;
  for (const int half : {0, 1}) {
    for (int step = half == 1 && shaft == 0 ? 1 : 0; step <= steps; ++step) {
      const double along = ratio(half * steps + step, 2 * steps);
      const glm::vec2 normal = on_circle(along / 2), centre(0, half == 0 ? shaft / 2 : -shaft / 2);
      outline.push_back(
          {centre + normal * radius, normal, (along * half_circle + (half == 0 ? 0 : shaft)) / (half_circle + shaft)});
    }
  }
  return outline;
}

/// Rings crowd towards the tip, where normals that are blended across a triangle are furthest from the truth.
std::vector<Ring> cone_outline() {
  std::vector<Ring> outline;
  for (const float v : {0.0F, 1.0F / 64, 1.0F / 16, 0.125F, 0.25F, 0.5F, 0.75F, 1.0F})
    outline.push_back({{v / 2, 0.5F - v}, glm::normalize(glm::vec2(2, 1)), v});
  return outline;
}

/// From inside the hole, over the top.
std::vector<Ring> torus_outline(int segments) {
  constexpr float tube = 0.15625F;
  const int steps = 4 * ((segments + 7) / 8);
  std::vector<Ring> outline;
  for (int step = 0; step <= steps; ++step) {
    const glm::vec2 normal = on_circle(0.75 + ratio(step, steps));
    outline.push_back({glm::vec2(0.5F - tube, 0) + normal * tube, normal, ratio(step, steps)});
  }
  return outline;
}

}  // namespace

std::string_view to_string(Primitive shape) { return names[std::to_underlying(shape)]; }

Result<Primitive> primitive_named(std::string_view name) {
  return capture([&] {
    const auto* found = std::ranges::find(names, to_lower(trim(name)));
    if (found == std::end(names))
      fail(Code::unknown_name, {}, fmt::format("there is no shape '{}'", name),
           suggest(name, std::vector<std::string>(std::begin(names), std::end(names))));
    return static_cast<Primitive>(found - names);
  });
}

MeshRef make_primitive(Primitive shape, std::optional<int> segments) {
  using enum Primitive;
  constexpr glm::vec3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
  const bool flat = shape == cube || shape == plane || shape == quad;
  const int count = std::clamp(segments.value_or(flat ? 1 : 64), flat ? 1 : 3, max_segments);
  Builder builder(count);
  switch (shape) {
    case plane: builder.add_square(x, -z); break;
    case quad: builder.add_square(x, y); break;
    case cube:
      for (const glm::vec3 right : {x, -z, -x, z}) builder.add_square(right, y, 0.5F);
      for (const glm::vec3 up : {-z, z}) builder.add_square(x, up, 0.5F);
      break;
    case sphere: builder.add_turned(capsule_outline(0.5F, count)); break;
    case capsule: builder.add_turned(capsule_outline(0.25F, count)); break;
    case torus: builder.add_turned(torus_outline(count)); break;
    case cylinder:
      builder.add_turned({{{0.5F, 0.5F}, {1, 0}, 0}, {{0.5F, -0.5F}, {1, 0}, 1}});
      builder.add_cap(1);
      builder.add_cap(-1);
      break;
    case cone:
      builder.add_turned(cone_outline());
      builder.add_cap(-1);
      break;
  }
  return builder.finish();
}

}  // namespace lacquer
