#include <numbers>
#include <random>

#include "scene/forward/shadow_plan.h"
#include "scene/forward/studio_test.h"

namespace lacquer::testing {
namespace {

using Kind = Light::Kind;
constexpr float pi = std::numbers::pi_v<float>;

using Lighting = Studio;
using Shadows = Studio;
using Transparency = Studio;

/// What matt white that faces up shows at a point.
double lambert(const Light& light, glm::vec3 point) {
  if (light.kind == Kind::directional) return light.intensity / pi * -glm::normalize(to_glm(light.direction)).y;
  const glm::vec3 offset = to_glm(light.position) - point;
  const double distance = glm::length(offset);
  double level = light.intensity / pi * offset.y / std::pow(distance, 3);
  if (light.range > 0) level *= std::max(1 - std::pow(distance / light.range, 4), 0.0);
  if (light.kind == Kind::point) return level;
  const double cosine = -glm::dot(glm::normalize(to_glm(light.direction)), offset) / distance;
  const double edge = std::cos(glm::radians(light.outer_angle)), core = std::cos(glm::radians(light.inner_angle));
  return level * std::pow(std::clamp((cosine - edge) / (core - edge), 0.0, 1.0), 2);
}

const Light lights_of_each_kind[] = {
    {.direction = {1, -2, 0.5F}},
    {.kind = Kind::point, .position = {-0.5F, 2, 0.3F}, .intensity = 10},
    {.kind = Kind::spot, .position = {-1, 3, 0}, .direction = {0.3F, -1, 0}, .intensity = 20, .outer_angle = 40},
    {.kind = Kind::spot, .position = {0.4F, 2, 0}, .intensity = 10, .outer_angle = 80},
};

TEST_F(Lighting, AWhiteFurnaceHidesWhiteSpheres) {
  scene.environment.color = {1, 1, 1};
  for (int i = 0; i < 16; ++i) {
    const StandardMaterial white{.metallic = i < 8 ? 0.0F : 1.0F, .roughness = static_cast<float>(i % 8) / 7};
    add(Primitive::sphere, standard(white), {.position = {i % 4 - 1.5F, 0, std::floor(i / 4.0F) - 1.5F}});
  }
  EXPECT_TRUE(alike(shoot(), painted([](glm::vec3) { return 0.986; }), 0.016));
  EXPECT_EQ(report.drawn, 16);
}

TEST_F(Lighting, FollowsLambertUnderEachKindOfLight) {
  add_floor();
  add(Primitive::cube, matt(), {.position = {0, -2, 0}});  // So that the floor is in the shadow maps.
  for (const Light& light : lights_of_each_kind) {
    scene.lights = {light};
    EXPECT_TRUE(alike(shoot(), painted([&](glm::vec3 point) { return lambert(light, point); }), 2e-3));
  }
}

TEST_F(Lighting, HundredsOfLightsAddUp) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> across(-3, 3), reach(0.4F, 1.5F);
  for (int i = 0; i < 300; ++i)
    scene.lights.push_back({.kind = Kind::point,
                            .position = {across(random), 0.3F, across(random)},
                            .intensity = 0.03F,
                            .range = reach(random),
                            .shadows = false});
  add_floor();
  const Image wanted = painted([&](glm::vec3 point) {
    double sum = 0;
    for (const Light& light : scene.lights) sum += lambert(light, point);
    return sum;
  });
  EXPECT_TRUE(alike(shoot(), wanted, 2e-3));
  scene.camera = {.position = {0, 2, 0}, .fov = 90};
  EXPECT_TRUE(alike(shoot(), wanted, 2e-3));

  for (Light& light : scene.lights) light.shadows = true;
  EXPECT_TRUE(alike(shoot(), wanted, 2e-3));
  EXPECT_GT(report.lights_without_shadows, 100);
}

TEST_F(Lighting, NormalsSurviveMirrorsStretchesAndBackFaces) {
  scene.lights = {{.direction = {-1, -1, 0}, .intensity = pi, .shadows = false}};
  const glm::vec3 point = under(44, 36), radii(1.5F, 0.5F, 1);
  const float height = radii.y * std::sqrt(1 - glm::dot(point / radii, point / radii));
  const glm::vec3 normal = glm::normalize(glm::vec3(point.x, height, point.z) / (radii * radii));
  for (const Vec3 scale : {Vec3{3, 1, 2}, {-3, 1, 2}, {-3, -1, 2}, {-3, -1, -2}}) {
    scene.objects.clear();
    add(Primitive::sphere, matt(), {.scale = scale});
    EXPECT_NEAR(pixel_at(shoot(), 44, 36)[0], (normal.x + normal.y) / std::sqrt(2), 5e-3);
  }
  for (const bool double_sided : {false, true}) {
    scene.objects.clear();
    add(Primitive::plane, standard({.reflectance = 0, .double_sided = double_sided}), {.rotation = {180, 0, 0}});
    EXPECT_NEAR(pixel_at(shoot(), 32, 32)[0], double_sided ? std::sqrt(0.5) : 0, 2e-3);
  }
}

TEST_F(Lighting, EmitsOccludesAndLetsLightThrough) {
  scene.environment.color = {1, 1, 1};
  scene.lights = {{.direction = {0, 1, 0}, .color = {0, 0, 1}, .intensity = pi}};
  add_floor(coded("s.reflectance = vec3(0.0); s.ao = 0.25; s.emissive.x = 2.0; s.diffuse_transmission = 0.4;", {},
                  {.diffuse_transmission = true, .emissive = true}));
  EXPECT_TRUE(is_near(pixel_at(shoot(), 20, 40), {2.25, 0.25, 0.65, 1}));
}

/// Whether the unit square at a height of 1 is in the way, by how far from its edge the ray passes.
float depth_in_shadow(const Light& light, glm::vec3 point) {
  const glm::vec3 to_light =
      light.kind == Kind::directional ? -to_glm(light.direction) : to_glm(light.position) - point;
  const glm::vec3 crossing = point + to_light / to_light.y;
  return 0.5F - std::max(std::abs(crossing.x), std::abs(crossing.z));
}

TEST_F(Shadows, FallWhereGeometrySaysAtAnyScale) {
  for (const float scale : {1e-3F, 1.0F, 1e3F}) {
    // The caster is behind the camera.
    scene.camera = {
        .position = {0, 0.5F * scale, 0}, .fov = glm::degrees(2 * std::atan(4.0F)), .near_distance = 0.01F * scale};
    scene.objects.clear();
    add(Primitive::plane, matt(), {.scale = {8 * scale, 1, 8 * scale}});
    add(Primitive::plane, matt(), {.position = {0, scale, 0}, .scale = {scale, 1, scale}});
    for (const Light& light : lights_of_each_kind) {
      scene.lights = {light};
      scene.lights[0].position = to_array(to_glm(light.position) * scale);
      if (light.kind != Kind::directional) scene.lights[0].intensity *= scale * scale;
      shoot();
      EXPECT_EQ(report.culled, 1);
      int wrong = 0, shaded = 0;
      for (int i = 0; i < side * side; ++i) {
        const glm::vec3 point = under(i % side, i / side);
        const float depth = depth_in_shadow(light, point);
        if (std::abs(depth) < 0.04F) continue;
        shaded += depth > 0;
        wrong += std::abs(pixel_at(picture, i % side, i / side)[0] - (depth > 0 ? 0 : lambert(light, point))) > 3e-3;
      }
      EXPECT_EQ(wrong, 0) << scale << ' ' << &light - lights_of_each_kind;
      EXPECT_GT(shaded, 100);
    }
  }
}

TEST_F(Shadows, LeaveNoAcneAndStayAttached) {
  picture.size = {128, 128};
  scene.camera = {.position = {0, 2, 6}};
  add(Primitive::cube, matt(), {.position = {0, -0.5F, 0}, .scale = {200, 1, 200}});
  add(Primitive::sphere, matt(), {.position = {0, 1, -300}});
  for (const float rise : {0.05F, 0.3F, 3.0F}) {
    scene.lights = {{.direction = {1, -rise, 0.2F}, .shadows = false}};
    const Image unshadowed = shoot();
    scene.lights[0].shadows = true;
    EXPECT_TRUE(alike(shoot(), unshadowed, 2e-3)) << rise;
  }
  scene.lights = {{.direction = {1, -1, 0}}};
  add(Primitive::cube, matt(), {.position = {-1.5F, 0.5F, 0}, .scale = {0.02F, 1, 2}});
  shoot();
  EXPECT_EQ(at({-1.38F, 0, 0})[0], 0);
}

TEST_F(Shadows, HoldStillAsTheCameraMovesAndTurns) {
  const std::vector<scene::Body> bodies{{{{}, {500, 1, 500}}, true}};
  scene::Interval held;
  std::vector<glm::vec2> first;
  for (int step = 0; step < 20; ++step) {
    const glm::vec3 eye(0.37F * step, 3, 0), ahead(std::sin(0.3F * step), -0.2F, std::cos(0.3F * step));
    const Camera camera{.position = to_array(eye), .look_at = to_array(eye + 5.0F * ahead)};
    scene::GpuLight sun = scene::pack_lights(std::span(lights_of_each_kind, 1))[0];
    const scene::ShadowPlan plan =
        scene::plan_shadows({&sun}, bodies, {camera, unwrap(view_of(camera, picture.size)), picture.size}, held);
    ASSERT_EQ(plan.tiles.size(), 4);
    for (std::size_t i = 0; const scene::ShadowTile& tile : plan.tiles) {
      const glm::vec2 texel = glm::vec2(to_glm(tile.clip_from_world) * glm::vec4(3, 1, 2, 1)) * tile.side / 2.0F;
      if (step == 0) first.push_back(texel);
      const glm::vec2 moved = texel - first[i++];
      EXPECT_LT(glm::distance(moved, glm::round(moved)), 0.01) << step << ' ' << i;
    }
  }
}

TEST_F(Shadows, AreCutByMasksThinnedByAlphaAndMovedByOffsets) {
  scene.camera.position[1] = 0.5F;
  scene.lights = {{.intensity = pi}};
  add_floor();
  add(Primitive::plane, coded("s.alpha = point.uv.x;", {.coverage = Coverage::mask, .cutoff = 0.25F}),
      {.position = {-1, 1, -1}});
  add(Primitive::plane, unlit({1, 1, 1, 1 / 3.0F}, Coverage::blend), {.position = {1, 1, -1}});
  add(Primitive::plane, coded("", {}, {}, "vec3(-50.0, 0.0, 0.0)"), {.position = {51, 1, 1}});
  add(Primitive::plane, matt(), {.position = {-1, 1, 1}}).casts_shadow = false;
  shoot();
  EXPECT_NEAR(at({-1.37F, 0, -1})[0], 1, 2e-3);
  EXPECT_NEAR(at({-1.13F, 0, -1})[0], 0, 2e-3);
  EXPECT_NEAR(at({1, 0, -1})[0], 2 / 3.0, 5e-3);
  EXPECT_NEAR(at({1, 0, 1})[0], 0, 2e-3);
  EXPECT_NEAR(at({-1, 0, 1})[0], 1, 2e-3);
}

TEST_F(Shadows, SoftenWithTheSizeOfTheSource) {
  scene.camera = {.position = {4, 0.5F, 0}, .look_at = {4, 0, 0}, .height = 1};
  scene.lights = {{.intensity = pi, .radius = 2}};
  add(Primitive::plane, matt(), {.scale = {20, 1, 20}});
  add(Primitive::plane, matt(), {.position = {0, 1, 0}, .scale = {8, 1, 8}});
  frame.samples = 5;
  shoot();
  // The share of a disc that lies to one side of a chord.
  for (int x = 27; x < 37; ++x) {
    const double chord = std::clamp((x + 0.5 - 32) / side / std::tan(glm::radians(2.0)), -1.0, 1.0);
    double mean = 0;
    for (int y = 0; y < side; ++y) mean += pixel_at(picture, x, y)[0] / side;
    EXPECT_NEAR(mean, 0.5 + (std::asin(chord) + chord * std::sqrt(1 - chord * chord)) / pi, 0.1) << x;
  }
}

TEST_F(Transparency, IsSourceOverInAnyOrder) {
  const Vec4 colors[] = {{1, 0, 0, 0.5F}, {0, 2, 0, 0.25F}, {0, 0, 1, 0.75F}, {1, 1, 0, 0.4F}};
  add_floor(unlit({0.2F, 0.3F, 0.4F, 1}));
  add_floor(unlit({1, 1, 1, 0.5F}, Coverage::blend), -1);
  Rgba wanted{0.2, 0.3, 0.4, 1};
  for (int layer = 0; layer < 4; ++layer) {
    add_floor(unlit(colors[layer], Coverage::blend), layer + 1.0F);
    for (int i = 0; i < 3; ++i) wanted[i] = std::lerp(wanted[i], colors[layer][i], colors[layer][3]);
    // Past two layers, the order of those behind the first is estimated.
    EXPECT_TRUE(is_near(pixel_at(shoot(), 9, 9), wanted, layer < 2 ? 2e-3 : 0.1)) << layer;
  }
  const Image in_order = picture;
  std::mt19937 random(2);
  for (int round = 0; round < 4; ++round) {
    std::ranges::shuffle(scene.objects, random);
    EXPECT_TRUE(alike(shoot(), in_order, 2e-3));
  }
}

TEST_F(Transparency, AttenuatesByBeerAndLambert) {
  add_floor(unlit({1, 1, 1, 1}));
  add(Primitive::cube,
      standard({.roughness = 0,
                .specular_transmission = 1,
                .thickness = 1,
                .attenuation_distance = 0.5F,
                .attenuation_color = {1, 0.5F, 0.8F}}),
      {.position = {0, 2, 0}, .scale = {1, 1.5F, 1}});
  EXPECT_TRUE(is_near(pixel_at(shoot(), 32, 32), {0.96, 0.96 * std::pow(0.5, 3), 0.96 * std::pow(0.8, 3), 1}, 3e-3));
}

TEST_F(Transparency, RefractsBySnellAndBlursByRoughness) {
  add_floor(coded("s.base_color = vec3(point.position.x + 2.0, f32(point.position.z > 0.0), 1.0);",
                  {.domain = MaterialDomain::unlit}));
  Object& pane = add(Primitive::plane, nullptr, {.position = {0, 3, 0}, .rotation = {0, 0, 40}, .scale = {3, 1, 3}});
  pane.material = standard({.roughness = 0, .specular_transmission = 1, .thickness = 1, .ior = 1.5F});
  const Rgba sharp = pixel_at(shoot(), 32, 35);
  const double incident = glm::radians(40.0), bend = incident - std::asin(std::sin(incident) / 1.5);
  EXPECT_NEAR(sharp[0] / sharp[2] - 2, under(32, 35).x + std::sin(bend), 0.01);
  EXPECT_NEAR(sharp[1] / sharp[2], 1, 0.01);

  pane.material = standard({.roughness = 0.7F, .specular_transmission = 1, .thickness = 1, .ior = 1.5F});
  const Rgba frosted = pixel_at(shoot(), 32, 35);
  EXPECT_NEAR(frosted[1] / frosted[2], 0.7, 0.15);
}

}  // namespace
}  // namespace lacquer::testing
