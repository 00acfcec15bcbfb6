#include <lacquer/scene.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "base/vectors.h"
#include "testing/errors.h"

namespace lacquer {
namespace {

using enum Primitive;
using std::numbers::pi;
using testing::fails_with;

struct Solid {
  Primitive shape;
  double area, volume;
};
constexpr double tube = 0.15625, ring = 0.5 - tube;
const Solid solids[] = {{sphere, pi, pi / 6},
                        {cube, 6, 1},
                        {plane, 1, 0},
                        {quad, 1, 0},
                        {cylinder, 1.5 * pi, pi / 4},
                        {cone, pi / 4 + pi / 2 * std::sqrt(1.25), pi / 12},
                        {capsule, pi / 2, pi / 48 + pi / 32},
                        {torus, ring * tube * 4 * std::pow(pi, 2), ring * 2 * std::pow(pi * tube, 2)}};

std::vector<std::array<Vertex, 3>> triangles_of(const Mesh& mesh) {
  std::vector<std::array<Vertex, 3>> all(mesh.indices.size() / 3);
  for (std::size_t at = 0; at < mesh.indices.size(); ++at) all[at / 3][at % 3] = mesh.vertices[mesh.indices[at]];
  return all;
}

/// Twice its area, along its normal.
glm::vec3 face_of(const std::array<Vertex, 3>& corners) {
  const glm::vec3 first = to_glm(corners[0].position);
  return glm::cross(to_glm(corners[1].position) - first, to_glm(corners[2].position) - first);
}

TEST(Primitives, HaveTheAreaAndVolumeOfTheirShapes) {
  for (const auto& [shape, area, volume] : solids) {
    SCOPED_TRACE(to_string(shape));
    double found_area = 0, found_volume = 0;
    for (const auto& corners : triangles_of(*make_primitive(shape))) {
      found_area += glm::length(face_of(corners)) / 2;
      found_volume += glm::dot(face_of(corners), to_glm(corners[0].position)) / 6;
    }
    EXPECT_NEAR(found_area, area, area / 100);
    EXPECT_NEAR(found_volume, volume, volume / 100);
    EXPECT_EQ(primitive_named(to_string(shape)), shape);
  }
  EXPECT_TRUE(fails_with(primitive_named("shpere"), "did you mean 'sphere'"));
}

TEST(Primitives, AreClosedAndFitTheUnitCubeAtAnyDetail) {
  for (const auto& [shape, area, volume] : solids) {
    for (const int segments : {-1, 3, 5, 7, 12}) {
      SCOPED_TRACE(fmt::format("{} of {}", to_string(shape), segments));
      const MeshRef mesh = make_primitive(shape, segments);
      for (int axis = 0; axis < 3; ++axis) EXPECT_TRUE(mesh->min[axis] >= -0.5F && mesh->max[axis] <= 0.5F);
      std::map<std::pair<Vec3, Vec3>, int> edges;
      for (const auto& corners : triangles_of(*mesh)) {
        ASSERT_GT(glm::length(face_of(corners)), 1e-6F);
        for (int at = 0; at < 3; ++at) ++edges[{corners[at].position, corners[(at + 1) % 3].position}];
      }
      for (const auto& [edge, count] : edges)
        ASSERT_TRUE(count == 1 && (volume == 0 || edges.contains({edge.second, edge.first})));
    }
  }
}

TEST(Primitives, HaveNormalsAndTangentsThatAgreeWithTheirFacesAndUvs) {
  for (const auto& [shape, area, volume] : solids) {
    SCOPED_TRACE(to_string(shape));
    for (const auto& corners : triangles_of(*make_primitive(shape, 32))) {
      const auto edge = [&](int to) { return to_glm(corners[to].position) - to_glm(corners[0].position); };
      const auto step = [&](int to) { return to_glm(corners[to].uv) - to_glm(corners[0].uv); };
      const glm::mat2x3 slopes = glm::mat2x3(edge(1), edge(2)) * glm::inverse(glm::mat2(step(1), step(2)));
      for (const Vertex& corner : corners) {
        const glm::vec3 normal = to_glm(corner.normal), tangent = to_glm(corner.tangent);
        ASSERT_NEAR(glm::length(glm::cross(normal, tangent)), 1, 1e-5);
        ASSERT_GT(glm::dot(normal, glm::normalize(face_of(corners))), 0.96F);
        ASSERT_GT(glm::dot(tangent, glm::normalize(slopes[0])), 0.96F);
        ASSERT_LT(glm::dot(glm::cross(normal, tangent) * corner.tangent[3], glm::normalize(slopes[1])), -0.96F);
        ASSERT_EQ(to_glm(corner.uv), glm::clamp(to_glm(corner.uv), 0.0F, 1.0F));
      }
    }
  }
}

TEST(Primitives, ShowAPictureUprightFromTheFront) {
  for (const auto& corners : triangles_of(*make_primitive(quad)))
    for (const Vertex& each : corners) EXPECT_EQ(each.uv, (Vec2{each.position[0] + 0.5F, 0.5F - each.position[1]}));
  const MeshRef ball = make_primitive(sphere);
  EXPECT_EQ(std::ranges::find(ball->vertices, Vec2{0.5F, 0.5F}, &Vertex::uv)->position, (Vec3{0, 0, 0.5F}));
  EXPECT_EQ(std::ranges::find(ball->vertices, Vec3{0, 0.5F, 0}, &Vertex::position)->uv[1], 0);
}

TEST(Mesh, IsCheckedAndMeasured) {
  std::vector<Vertex> vertices{{.position = {1, 2, 3}}, {.position = {-1, 5, 3}}, {.position = {0, 4, 7}}};
  const MeshRef mesh = unwrap(make_mesh(vertices, {0, 1, 2}));
  EXPECT_EQ(mesh->min, (Vec3{-1, 2, 3}));
  EXPECT_EQ(mesh->max, (Vec3{1, 5, 7}));
  EXPECT_TRUE(fails_with(make_mesh(vertices, {}), "not 0 indices"));
  EXPECT_TRUE(fails_with(make_mesh(vertices, {0, 1}), "not 2 indices"));
  EXPECT_TRUE(fails_with(make_mesh(vertices, {0, 1, 3}), "index 3 is past"));
  vertices[1].color[3] = NAN;
  EXPECT_TRUE(fails_with(make_mesh(vertices, {0, 1, 2}), "vertex 1 has a number"));
}

Object object_of(Primitive shape, const Transform& transform) {
  return {.model = std::make_shared<const Model>(Model{{{make_primitive(shape)}}}), .transform = to_matrix(transform)};
}

TEST(Pick, FindsTheNearestSurfaceThatFacesTheCamera) {
  Scene scene;
  EXPECT_FALSE(bounds_of(scene));
  scene.objects = {object_of(cube, {.position = {0, 0, -2}, .scale = {4, 2, 2}}),
                   object_of(sphere, {.position = {1, 0.5F, 0}, .scale = {-1, 1, 1}}),
                   object_of(quad, {.position = {0, 0, 1}, .rotation = {0, 180, 0}}), Object()};
  EXPECT_EQ(bounds_of(scene).value_or(Bounds()).min, (Vec3{-2, -1, -3}));

  const Camera flat{.height = 4}, wide{.fov = 90};
  const auto expect = [&](const Camera& camera, Vec2 pixel, std::size_t object, glm::vec3 position) {
    const Pick picked = pick(scene, camera, {200, 100}, pixel).value_or(Pick{.object = 99});
    EXPECT_EQ(picked.object, object);
    EXPECT_LT(glm::distance(to_glm(picked.position), position), 1e-4F);
  };
  expect(flat, {100, 50}, 0, {0, 0, -1});
  expect(flat, {125, 37.5F}, 1, {1, 0.5F, 0.5F});
  expect(wide, {87.5F, 56.25F}, 0, {-1, -0.5F, -1});
  EXPECT_FALSE(pick(scene, wide, {200, 100}, {5, 5}));
  scene.objects[2].material = std::make_shared<const Material>(Material{.double_sided = true});
  expect(wide, {100, 50}, 2, {0, 0, 1});
}

}  // namespace
}  // namespace lacquer
