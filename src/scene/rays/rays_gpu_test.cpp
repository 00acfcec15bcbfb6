#include <embree4/rtcore.h>

#include <numbers>
#include <random>
#include <thread>

#include <lacquer/scene_file.h>

#include "scene/forward/studio_test.h"
#include "scene/rays/cast_test.h"
#include "shader/wgsl/writer.h"
#include "testing/dawn.h"
#include "testing/files.h"

namespace lacquer::testing {
namespace {

constexpr double pi = std::numbers::pi;
constexpr std::array traced_modes{GiMode::ray_traced, GiMode::path_traced};

ModelRef model_of(MeshRef mesh) { return std::make_shared<Model>(Model{{{std::move(mesh)}}}); }

class Traversal : public ::testing::Test {
 protected:
  float random(float low, float high) { return std::uniform_real_distribution(low, high)(engine_); }
  glm::vec3 within(float reach) { return {random(-reach, reach), random(-reach, reach), random(-reach, reach)}; }

  /// Loose triangles of very different sizes.
  MeshRef shards(std::uint32_t count) {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    while (indices.size() < 3 * count) {
      const glm::vec3 centre = within(0.5);
      const float size = std::exp2(random(-8, -2));
      for (int corner = 0; corner < 3; ++corner) {
        indices.push_back(vertices.size());
        vertices.push_back({to_array(centre + within(size))});
      }
    }
    return unwrap(make_mesh(vertices, indices));
  }

  Scene scene;

 private:
  std::mt19937 engine_{7};
};

class EmbreeScene {
 public:
  explicit EmbreeScene(const Scene& scene) {
    for (const Object& object : scene.objects) {
      const Mesh& mesh = *object.model->parts[0].mesh;
      RTCGeometry triangles = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
      rtcSetSharedGeometryBuffer(triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh.vertices.data(), 0,
                                 sizeof(Vertex), mesh.vertices.size());
      std::ranges::copy(mesh.indices,
                        static_cast<std::uint32_t*>(rtcSetNewGeometryBuffer(
                            triangles, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, mesh.indices.size() / 3)));
      RTCScene inner = rtcNewScene(device_);
      rtcSetSceneFlags(inner, RTC_SCENE_FLAG_ROBUST);
      attach(inner, triangles);
      rtcCommitScene(inner);
      RTCGeometry instance = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_INSTANCE);
      rtcSetGeometryInstancedScene(instance, inner);
      rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, object.transform.data());
      attach(scene_, instance);
      rtcReleaseScene(inner);
    }
    rtcCommitScene(scene_);
  }
  ~EmbreeScene() {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
  }

  RTCRayHit cast(const Caster::Ray& ray) const {
    const glm::vec3 from = ray.origin, along = ray.direction;
    RTCRayHit found{{from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, ray.reach, ~0U},
                    {.geomID = RTC_INVALID_GEOMETRY_ID, .instID = {RTC_INVALID_GEOMETRY_ID}}};
    rtcIntersect1(scene_, &found);
    return found;
  }

 private:
  static void attach(RTCScene scene, RTCGeometry geometry) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
  }

  RTCDevice device_ = rtcNewDevice("threads=1");
  RTCScene scene_ = rtcNewScene(device_);
};

TEST_F(Traversal, HitsWhatEmbreeHits) {
  const std::array models{model_of(make_primitive(Primitive::torus)), model_of(make_primitive(Primitive::cube)),
                          model_of(make_primitive(Primitive::quad)), model_of(shards(3000)), model_of(shards(1))};
  for (std::size_t i = 0; i < 80; ++i) {
    const glm::vec3 scale = glm::exp2(within(1.5) + 0.5F) * glm::sign(within(1));
    const Transform transform{to_array(within(5)), i % 3 ? to_array(within(180)) : Vec3{}, to_array(scale)};
    scene.objects.push_back({.model = models[i % models.size()], .transform = to_matrix(transform)});
  }
  std::vector<Caster::Ray> rays;
  for (int i = 0; i < 20'000; ++i) {
    glm::vec3 direction = within(1);
    if (i % 8 < 2) direction[i % 3] = 0;
    if (i % 8 == 0) direction[(i + 1) % 3] = -0.0F;
    rays.push_back({within(6), i % 5 ? 1e30F : random(0, 4), glm::normalize(direction)});
  }

  Caster caster(shared_gpu(), scene);
  const std::vector<Caster::Hit> nearest = caster.nearest(rays), any = caster.any(rays);
  const EmbreeScene judge(scene);
  std::size_t hits = 0;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const auto [ray, hit] = judge.cast(rays[i]);
    ASSERT_EQ(nearest[i].instance, hit.instID[0]) << "ray " << i;
    ASSERT_EQ(any[i].instance == Caster::none, hit.instID[0] == Caster::none) << "ray " << i;
    if (hit.instID[0] == Caster::none) continue;
    ++hits;
    const glm::mat3 axes = to_glm(scene.objects[hit.instID[0]].transform);
    const glm::vec3 normal = glm::normalize(glm::vec3(hit.Ng_x, hit.Ng_y, hit.Ng_z) * glm::inverse(axes));
    ASSERT_NEAR(std::abs(glm::dot(normal, nearest[i].normal)), 1, 1e-5) << "ray " << i;
    ASSERT_NEAR(nearest[i].distance, ray.tfar, 1e-5 / std::abs(glm::dot(normal, rays[i].direction))) << "ray " << i;
  }
  EXPECT_GT(hits, rays.size() / 5);
}

TEST_F(Traversal, NoRayLeavesAClosedMeshOrHitsWhereItStarts) {
  const MeshRef ball = make_primitive(Primitive::sphere, 24);
  std::vector<Caster::Ray> rays;
  for (const float scale : {1e-4F, 1.0F, 1e5F}) {
    const Transform transform{{30 * scale, 0, 0}, {10, 20, 30}, {scale, -2 * scale, scale}};
    const glm::mat4 world = to_glm(to_matrix(transform));
    scene.objects.push_back({.model = model_of(ball), .transform = to_array(world)});
    // At its corners and its edges.
    for (std::size_t i = 0; i < ball->indices.size(); ++i) {
      const auto corner = [&](std::size_t at) { return to_glm(ball->vertices[ball->indices[at]].position); };
      const glm::vec3 aim = glm::mix(corner(i), corner(i / 3 * 3 + (i + 1) % 3), i % 2 ? random(0, 1) : 0);
      const glm::vec3 from = world * glm::vec4(within(0.2), 1), to = world * glm::vec4(aim, 1);
      rays.push_back({.origin = from, .direction = glm::normalize(to - from)});
    }
  }
  Caster caster(shared_gpu(), scene);
  const std::vector<Caster::Hit> hits = caster.nearest(rays);
  std::vector<Caster::Ray> back;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    ASSERT_EQ(hits[i].instance, i / ball->indices.size()) << "ray " << i;
    back.push_back({.origin = hits[i].start, .reach = hits[i].distance / 2, .direction = -rays[i].direction});
  }
  EXPECT_EQ(std::ranges::count(caster.any(back), Caster::none, &Caster::Hit::instance), std::ssize(back));
}

TEST(ChooseGi, TakesRaysOnlyWhereTheyAreQuickOrAskedFor) {
  using enum GiMode;
  const GiCapabilities gpu{true, true}, software{false, true}, weak{true, false, "limit is low"};
  EXPECT_EQ(choose_gi(automatic, gpu).effective, ray_traced);
  EXPECT_EQ(choose_gi(forward, gpu).effective, forward);
  EXPECT_EQ(choose_gi(forward, weak).fallback_reason, "");
  EXPECT_EQ(choose_gi(automatic, software).effective, forward);
  EXPECT_TRUE(choose_gi(automatic, software).fallback_reason.contains("software"));
  EXPECT_EQ(choose_gi(ray_traced, software).effective, ray_traced);
  EXPECT_EQ(choose_gi(path_traced, weak).effective, forward);
  EXPECT_TRUE(choose_gi(path_traced, weak).fallback_reason.contains("limit is low"));
  EXPECT_TRUE(gi_capabilities(shared_device()).can_trace);
}

/// A studio whose kernels have every material of these tests from the start, so that they are compiled once.
class Rays : public Studio {
 protected:
  static MaterialRef dull(Vec3 color, Vec3 emissive = {}) {
    return standard({.base_color = {color[0], color[1], color[2], 1},
                     .roughness = 1,
                     .emissive = emissive,
                     .reflectance = 0,
                     .double_sided = true});
  }
  static MaterialRef grey(float albedo, float emissive = 0) {
    return dull({albedo, albedo, albedo}, {emissive, emissive, emissive});
  }
  static MaterialRef glass(Vec4 color, float thickness) {
    return standard({.base_color = color, .roughness = 0, .specular_transmission = 1, .thickness = thickness});
  }
  /// Its left half is cut away.
  static MaterialRef half_cut() {
    const Image image = paint({2, 1}, PixelFormat::rgba8, [](int x, int) { return Rgba{1, 1, 1, 1.0 * x}; });
    static const TextureRef texture = unwrap(make_texture(image, TextureRole::color));
    return standard({.base_color_map = {{.data = texture, .nearest = true}}, .coverage = Coverage::mask});
  }
  /// The colour of a point is its place in the world.
  static MaterialRef graph() {
    static const MaterialRef material =
        unwrap(MaterialLibrary().find(project_path("src/scene/rays/testdata/place.material")));
    return material;
  }
  /// The same, by `discard`.
  static MaterialRef half_discarded() {
    static const MaterialRef material = coded("if point.uv.x < 0.5 { discard; }", {});
    return material;
  }
  static MaterialRef sunken() {
    static const MaterialRef material = coded("s.reflectance = vec3(0.0);", {}, {}, "vec3(0.0, -0.3, 0.0)");
    return material;
  }

  Rays() {
    scene.gi = GiMode::ray_traced;
    for (const MaterialRef& material :
         {grey(1), grey(1, 1), glass({}, 0), half_cut(), half_discarded(), graph(), sunken()})
      add(Primitive::cube, material);
    unwrap(renderer().prepare(scene, {.target = sized_target()}));
    scene.objects.clear();
  }

  static FrameTexture sized_target() {
    static const gpu::Texture texture = gpu::create_texture(shared_gpu(), {side, side}, WGPUTextureFormat_RGBA32Float);
    return {texture.handle, texture.view};
  }

  /// So many frames of `ray_traced`, or paths of `path_traced`.
  const Image& shoot_for(std::uint32_t count) {
    const bool is_reference = scene.gi == GiMode::path_traced;
    frame.samples = is_reference ? count : 1;
    for (std::uint32_t i = 0; i < count && (i == 0 || !is_reference || !report.settled); ++i) shoot();
    EXPECT_EQ(report.gi.effective, scene.gi) << report.gi.fallback_reason;
    return picture;
  }

  /// Over the pixels that show a box.
  glm::dvec3 mean(glm::vec3 one, glm::vec3 other) const {
    const glm::vec2 size(picture.size.width, picture.size.height), a = uv_of(one) * size, b = uv_of(other) * size;
    return mean_of_pixels(glm::round(glm::min(a, b)), glm::round(glm::max(a, b)));
  }
  glm::dvec3 mean() const { return mean_of_pixels({0, 0}, {picture.size.width, picture.size.height}); }
  glm::dvec3 mean_of_pixels(glm::ivec2 first, glm::ivec2 end) const {
    glm::dvec4 sum(0);
    for (int y = first.y; y < end.y; ++y)
      for (int x = first.x; x < end.x; ++x) sum += std::bit_cast<glm::dvec4>(pixel_at(picture, x, y));
    return sum / static_cast<double>((end.x - first.x) * (end.y - first.y));
  }

  void load_cornell_box() { scene = unwrap(SceneFile::load(project_path("examples/cornell.scene.toml"))).scene(); }
  Object& object(std::string_view name) { return *std::ranges::find(scene.objects, name, &Object::name); }
  void look_from_inside() {
    picture.size = {32, 32};
    scene.camera = {.position = {0.1, 0.2, 0.9}, .look_at = {0, 0, 0}, .fov = 90};
  }
};

double luma(const Rgba& light) { return 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]; }

::testing::AssertionResult is_within(double share, const glm::dvec3& seen, const glm::dvec3& wanted) {
  if (glm::all(glm::lessThanEqual(glm::abs(seen - wanted), share * wanted + 1e-4)))
    return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << fmt::format("({:.4f} {:.4f} {:.4f}) is not ({:.4f} {:.4f} {:.4f})", seen.x,
                                                      seen.y, seen.z, wanted.x, wanted.y, wanted.z);
}

TEST_F(Rays, AClosedGlowingBoxHoldsTheSumOfAllItsBounces) {
  look_from_inside();
  add(Primitive::cube, dull({0.2, 0.5, 0.75}, {1, 1, 1}), {.rotation = {10, 20, 0}, .scale = {2, 3, -4}});
  const glm::dvec3 wanted = 1.0 / (1.0 - glm::dvec3(0.2, 0.5, 0.75));
  scene.gi = GiMode::path_traced;
  shoot_for(64);
  EXPECT_TRUE(is_within(0.005, mean(), wanted));
  scene.gi = GiMode::ray_traced;
  shoot_for(32);
  EXPECT_TRUE(is_within(0.04, mean(), wanted));
}

TEST_F(Rays, WhatAbsorbsNothingCannotBeSeenAgainstAnEvenSky) {
  scene.gi = GiMode::path_traced;
  scene.environment.color = {1, 1, 1};
  picture.size = {24, 24};
  for (const MaterialRef& material :
       {standard({}), standard({.metallic = 1, .roughness = 0.6}), glass({1, 1, 1, 1}, 0), glass({1, 1, 1, 1}, 1)}) {
    scene.objects.clear();
    add(Primitive::torus, material, {.rotation = {30, 0, 0}, .scale = {4, 4, 4}});
    shoot_for(32);
    EXPECT_TRUE(is_within(0.005, mean(), glm::dvec3(1)));
  }
}

TEST_F(Rays, TheCornellBoxIsWithinFivePercentOfTheReferenceAfter32Frames) {
  load_cornell_box();
  picture.size = {80, 80};
  scene.gi = GiMode::path_traced;
  const Image reference = shoot_for(48);
  scene.gi = GiMode::ray_traced;
  shoot_for(31);
  EXPECT_FALSE(report.settled);
  shoot();
  EXPECT_TRUE(report.settled);

  // Over the pixels that show nothing else, since only the reference smooths edges.
  std::map<std::string, glm::dvec2> sums;
  const auto name_at = [&](int x, int y) {
    const std::optional<Pick> found = pick(scene, scene.camera, picture.size, {1.0F * x, 1.0F * y});
    return found ? scene.objects[found->object].name : "";
  };
  std::vector<std::string> names(81 * 81);
  for (int corner = 0; corner < 81 * 81; ++corner) names[corner] = name_at(corner % 81, corner / 81);
  for (int y = 0; y < 80; ++y)
    for (int x = 0; x < 80; ++x) {
      const std::string* name = &names[81 * y + x];
      if (name[0] == name[1] && name[0] == name[81] && name[0] == name[82])
        sums[*name] += glm::dvec2(luma(pixel_at(picture, x, y)), luma(pixel_at(reference, x, y)));
    }
  for (const char* name : {"left", "right", "back", "floor", "ceiling"})
    EXPECT_NEAR(sums[name].x / sums[name].y, 1, 0.05) << name;

  const glm::dvec3 by_red = mean({-0.95, 2, -0.3}, {-0.6, 2, 0.5}), by_green = mean({0.95, 2, -0.3}, {0.6, 2, 0.5});
  EXPECT_GT(by_red.r / by_red.g, 1.4 * by_green.r / by_green.g) << "the walls colour the ceiling";

  // The ball is left out: its highlight is a pixel or two, which come and go as it moves.
  const auto level = [&] { return mean({-1, 0, 1}, {0, 1.5, 1}).g; };
  const double lit = level();
  for (int step = 0; step < 24; ++step) {
    object("ball").transform[12] += 1e-3F;
    shoot();
  }
  EXPECT_NEAR(level(), lit, 0.03 * lit) << "while something moves";
  object("panel").material = grey(0);
  shoot_for(16);
  EXPECT_LT(mean({-1, 0, 1}, {1, 1.5, 1}).g, 0.02 * lit) << "after the light is switched off";
  object("panel").material = dull({}, {20, 17, 13});
  shoot_for(16);
  EXPECT_NEAR(level(), lit, 0.05 * lit) << "after it is switched on again";
}

TEST_F(Rays, NoLightCrossesAWallOfNoThicknessAndNoSkyShowsInAClosedRoom) {
  look_from_inside();
  scene.environment = {};
  scene.lights = {{.direction = {-1, -1, 0.2}},
                  {.kind = Light::Kind::point, .position = {0.52, -0.9, 0}, .intensity = 9}};
  add(Primitive::cube, grey(0.8), {.scale = {2, 2, 2}});
  add(Primitive::quad, grey(0.8), {.position = {0.5, 0, 0}, .rotation = {0, 90, 0}, .scale = {2, 2, 2}});
  add(Primitive::sphere, standard({.metallic = 1, .roughness = 0.1}), {.scale = {0.5, 0.5, 0.5}});
  add(Primitive::sphere, grey(0, 100), {.position = {0.75, 0, 0}, .scale = {0.4, 0.4, 0.4}});
  for (const GiMode mode : traced_modes) {
    scene.gi = mode;
    EXPECT_TRUE(alike(shoot_for(16), painted([](glm::vec3) { return 0; }), 1e-6)) << to_string(mode);
  }
}

TEST_F(Rays, LampsFollowTheirFormulasAndHardShadowsAreExactAtOnce) {
  add_floor();
  // From above it cannot be seen, and it is black.
  const MaterialRef black = standard({.base_color = {0, 0, 0, 1}, .reflectance = 0});
  add(Primitive::plane, black, {.position = {0, 0.5, 0}, .rotation = {180, 0, 0}});
  scene.lights = {
      {.direction = {1, -1, 0}, .intensity = 1},
      {.kind = Light::Kind::point, .position = {0, 1, 0}, .intensity = 2},
      {.kind = Light::Kind::spot, .position = {-1, 2, 1}, .inner_angle = 10, .outer_angle = 25, .shadows = false}};
  const Image wanted = painted([](glm::vec3 at) {
    const double sun = std::abs(at.x - 0.5) < 0.5 && std::abs(at.z) < 0.5 ? 0 : std::sqrt(0.5);
    const double point = std::abs(at.x) < 1 && std::abs(at.z) < 1 ? 0 : 2 / std::pow(glm::distance(at, {0, 1, 0}), 3);
    const double far = glm::distance(at, {-1, 2, 1}), edge = std::cos(glm::radians(25.0));
    const double cone = std::clamp((2 / far - edge) / (std::cos(glm::radians(10.0)) - edge), 0.0, 1.0);
    return (sun + point + 3 * cone * cone * 2 / std::pow(far, 3)) / pi;
  });
  EXPECT_TRUE(alike(shoot_for(1), wanted, 3e-3));
  scene.gi = GiMode::path_traced;
  EXPECT_TRUE(alike(shoot_for(64), wanted, 0.02));
}

TEST_F(Rays, ManyLampsAddUp) {
  add_floor();
  for (int i = 0; i < 100; ++i)
    scene.lights.push_back({.kind = Light::Kind::point,
                            .position = {0.4F * static_cast<float>(i % 10) - 2, 0.5, 0.04F * static_cast<float>(i) - 2},
                            .intensity = 0.02F * static_cast<float>(1 + i % 7),
                            .range = 100});
  const Image wanted = painted([&](glm::vec3 at) {
    double sum = 0;
    for (const Light& lamp : scene.lights)
      sum += lamp.intensity * 0.5 / std::pow(glm::distance(at, to_glm(lamp.position)), 3);
    return sum / pi;
  });
  for (const GiMode mode : traced_modes) {
    scene.gi = mode;
    EXPECT_TRUE(alike(shoot_for(32), wanted, 0.07, 0.99)) << to_string(mode);
    const glm::dvec3 seen = mean();
    picture = wanted;
    EXPECT_TRUE(is_within(0.01, seen, mean())) << to_string(mode);
    EXPECT_EQ(report.gi.lights, 100);
  }
}

TEST_F(Rays, ASmallSunInAPictureLightsAsMuchAsItShould) {
  // The rows within 11.25 degrees of the zenith.
  const auto cap = [](int, int y) { return y < 4 ? Rgba{50, 50, 50, 1} : Rgba{0.1, 0.1, 0.1, 1}; };
  scene.environment = {.kind = Environment::Kind::image,
                       .image = std::make_shared<Image>(paint({128, 64}, PixelFormat::rgba16f, cap))};
  add_floor();
  picture.size = {32, 32};
  for (const GiMode mode : traced_modes) {
    scene.gi = mode;
    const double wanted = 0.1 + 49.9 * std::pow(std::sin(pi / 16), 2);
    EXPECT_TRUE(alike(shoot_for(32), painted([&](glm::vec3) { return wanted; }), 0.25 * wanted)) << to_string(mode);
    EXPECT_TRUE(is_within(0.03, mean(), glm::dvec3(wanted))) << to_string(mode);
  }
}

TEST_F(Rays, MasksBlendsAndGlassLetLightThrough) {
  add_floor();
  scene.lights = {{.direction = {0, -1, 1}, .intensity = std::numbers::sqrt2 * pi}};
  const auto hang = [&](float x, const MaterialRef& material) {
    return &add(Primitive::plane, material, {.position = {x, 50, -50}});
  };
  hang(-1.5, half_cut());
  hang(-0.5, standard({.base_color = {1, 1, 1, 0.25}, .coverage = Coverage::blend}));
  hang(0.5, glass({1, 0.5, 0, 1}, 0));
  hang(1.5, matt())->casts_shadow = false;
  add(Primitive::plane, half_discarded(), {.position = {0, 50, -48.5}});
  for (const GiMode mode : traced_modes) {
    scene.gi = mode;
    shoot_for(2);
    EXPECT_TRUE(is_near(at({-1.75, 0, 0}), {1, 1, 1, 1}));
    EXPECT_TRUE(is_near(at({-1.25, 0, 0}), {0, 0, 0, 1}));
    EXPECT_TRUE(is_near(at({-0.25, 0, 1.5}), {1, 1, 1, 1}));
    EXPECT_TRUE(is_near(at({0.25, 0, 1.5}), {0, 0, 0, 1}));
    EXPECT_TRUE(is_near(at({-0.5, 0, 0}), {0.75, 0.75, 0.75, 1}));
    EXPECT_TRUE(is_near(at({0.5, 0, 0}), {0.96, 0.48, 0, 1}));
    EXPECT_TRUE(is_near(at({1.5, 0, 0}), {1, 1, 1, 1}));
  }
}

TEST_F(Rays, AMirrorShowsAGraphMaterialThatIsBehindTheCamera) {
  add_floor(standard({.metallic = 1, .roughness = 0}));
  add(Primitive::plane, graph(), {.position = {0, 11, 0}, .rotation = {180, 0, 0}, .scale = {8, 1, 8}});
  for (const GiMode mode : traced_modes) {
    scene.gi = mode;
    shoot_for(8);
    EXPECT_TRUE(is_within(0.02, mean({0.5, 0, 1}, {1.5, 0, 2}), {1, 11, 1.5})) << to_string(mode);
  }
}

TEST_F(Rays, ASurfaceThatItsMaterialMovesIsNotInItsOwnShadow) {
  add_floor(sunken());
  scene.lights = {{.intensity = pi}};
  EXPECT_TRUE(alike(shoot_for(1), painted([](glm::vec3) { return 1; }), 2e-3));
}

TEST_F(Rays, OnlyWhatChangesIsBuiltOrUploaded) {
  load_cornell_box();
  picture.size = {16, 16};
  shoot_for(2);
  EXPECT_EQ(report.gi.meshes_built, 4);
  EXPECT_EQ(report.gi.instances, 9);
  EXPECT_EQ(report.gi.lights, 2);
  const std::uint64_t before = renderer().stats().created;
  scene.camera.position[0] += 0.1F;
  shoot();
  EXPECT_EQ(renderer().stats().created, before);
  object("ball").transform[12] -= 0.1F;
  object("tall").transform = {};
  shoot();
  EXPECT_EQ(renderer().stats().created, before + 1) << "one upload, and no tree";
  EXPECT_EQ(report.gi.instances, 8);
}

TEST_F(Rays, ModesSwitchWhileRunningAndTheReferenceRestartsOnAnyChange) {
  picture.size = {16, 16};
  scene.lights = {{.intensity = pi}};
  scene.environment.visible = false;
  for (const GiMode mode : traced_modes) {
    frame.gi = mode;
    EXPECT_TRUE(is_near(pixel_at(shoot(), 8, 8), {0, 0, 0, 0})) << "an empty scene";
  }
  add_floor(grey(0.5));
  for (const GiMode mode : {GiMode::forward, GiMode::ray_traced, GiMode::path_traced, GiMode::forward,
                            GiMode::path_traced, GiMode::ray_traced, GiMode::forward}) {
    frame.gi = mode;
    EXPECT_TRUE(is_near(pixel_at(shoot(), 8, 8), {0.5, 0.5, 0.5, 1})) << to_string(mode);
    EXPECT_EQ(report.gi.effective, mode);
    EXPECT_EQ(report.gi.instances, mode == GiMode::forward ? 0 : 1);
  }

  frame = {.gi = GiMode::path_traced, .samples = 100};
  const std::function<void()> changes[] = {[] {},
                                           [&] { scene.camera.position[1] += 1; },
                                           [&] { scene.lights[0].intensity = 1; },
                                           [&] { scene.lights[0].shadows = false; },
                                           [&] { scene.environment.intensity = 2; },
                                           [&] { scene.objects[0].material = grey(0.2); },
                                           [&] { picture.size = {8, 8}; }};
  for (const auto& change : changes) {
    change();
    shoot();
    EXPECT_FALSE(report.settled);
    frame.time += 1;
    shoot();
    EXPECT_EQ(report.gi.samples, 100);
    EXPECT_TRUE(report.settled);
  }
}

TEST_F(Rays, ALiveFrameOnThePlainestDeviceIsForwardUntilItIsReadyOrPastALimit) {
  const Device device = plainest_device();
  SceneRenderer live(device);
  picture.size = {16, 16};
  scene.lights = {{.intensity = pi}};
  add_floor(nullptr).model = model_of(make_primitive(Primitive::plane, 128));
  draw_live(live, device);
  EXPECT_EQ(report.gi.effective, GiMode::forward);
  EXPECT_TRUE(report.gi.fallback_reason.contains("compiled"));
  while (!report.settled) {
    if (report.gi.effective == GiMode::forward) std::this_thread::sleep_for(std::chrono::milliseconds(100));
    draw_live(live, device);
  }
  EXPECT_EQ(report.gi.effective, GiMode::ray_traced) << report.gi.fallback_reason;
  EXPECT_EQ(report.gi.meshes_built, 1);
  EXPECT_GT(pixel_at(picture, 8, 8)[0], 0.9);

  for (unsigned seed = 0; seed <= 256; ++seed)
    add(Primitive::quad,
        standard({.base_color_map = {{unwrap(make_texture(noise({1, 1}, seed), TextureRole::color))}}}));
  draw_live(live, device);
  EXPECT_EQ(report.gi.effective, GiMode::forward);
  EXPECT_TRUE(report.gi.fallback_reason.contains("257 textures")) << report.gi.fallback_reason;
}

TEST_F(Rays, HaveShadersThatDawnAccepts) {
  SKIP_WITHOUT_DAWN();
  std::vector<scene::rays::MaterialCase> cases;
  for (const MaterialRef& material : {half_cut(), half_discarded(), graph()})
    cases.push_back({scene::rays::trace_program(*material->program), true});
  std::vector<std::string> texts;
  for (const char* name : {"survey", "direct", "launch", "trace", "bounce", "land", "accumulate", "reference"}) {
    const ir::FunctionRef entry = scene::rays::read_entry(name, name, {"SEE_THROUGH", "DISPLACED"});
    texts.push_back(wgsl::write({.functions = {scene::rays::link_materials(entry, cases)}}));
  }
  EXPECT_TRUE(dawn_accepts(texts));
}

}  // namespace
}  // namespace lacquer::testing
