// The effects that read a scene, against geometry, optics and integrals worked out on the CPU.

#include <lacquer/scene_needs.h>

#include <numbers>

#include "effects/scene_test.h"

namespace lacquer::testing {
namespace {

constexpr double code = 1.0 / 255;
const std::vector<std::string> scene_effects{"ssao", "ssr", "atmosphere",     "skybox",
                                             "fog",  "taa", "depth_of_field", "motion_blur"};

/// One for all tests, so that each effect is compiled once.
Host& host() {
  static Host shared;
  return shared;
}

Image run(const std::string& spec, const Shot& shot) { return host().still(stack_of({spec}), shot); }
Image run(const std::string& spec, const World& world) { return run(spec, shoot(world)); }

/// What the world gives for the ray through each pixel's centre.
Image expected_of(const World& world, const std::function<Point(const Ray&)>& color) {
  return paint(world.size, PixelFormat::rgba16f,
               [&](int x, int y) { return rgba(color(world.ray_at(x + 0.5, y + 0.5))); });
}

double sum_over(Size size, const std::function<double(int x, int y)>& value) {
  double sum = 0;
  for (std::size_t i = 0; i < size.area(); ++i) sum += value(i % size.width, i / size.width);
  return sum;
}

double rms_difference(const Image& a, const Image& b) {
  const auto squared = [&](int x, int y) { return std::pow(distance(rgb_at(a, x, y), rgb_at(b, x, y)), 2) / 3; };
  return std::sqrt(sum_over(a.size, squared) / a.size.area());
}

Shape ground(Point color = Point(0.5)) { return {{0, -1, 0}, {500, 1, 500}, color}; }
Shape ball(Point center, double radius, Point color) { return {center, Point(radius), color, true}; }
/// Faces a camera at the origin. Its place and size are in pixels from the middle of a picture 64 high.
Shape card(glm::dvec2 center, glm::dvec2 half_size, double z, Point color) {
  return {{center * z / 64.0, -z}, {half_size * z / 64.0, 1e-6}, color};
}

/// Balls and a box on a shiny floor.
World still_life() {
  World world{.shapes = {ground(Point(0.1)),
                         ball({-1, 0.8, 0}, 0.8, {0.9, 0.2, 0.1}),
                         {{1.2, 0.6, -0.5}, {0.5, 0.6, 0.5}, {0.1, 0.8, 0.3}}},
              .eye{0, 1.5, 5},
              .target{0, 0.3, 0},
              .to_sun = {0, 0.28F, -0.96F}};
  world.shapes[0].roughness = 0;
  world.shapes[0].reflectance = 0.6;
  return world;
}

/// The same, with something for every effect to do.
World busy_scene() {
  World world = still_life();
  world.shapes[0].roughness = 0.2;
  world.shapes[1].moved = {0.4, 0, 0};
  world.eye_moved = {0.05, 0, 0};
  world.jitter = jitter_for(3);
  return world;
}

TEST(SceneEffects, LeaveAPlainPictureAsItIs) {
  ImageRenderer renderer(shared_device());
  for (const std::string& name : scene_effects) {
    const Stack stack = stack_of({name});
    for (const unsigned seed : {1, 2})
      EXPECT_TRUE(alike(render(renderer, stack, noise({13, 7}, seed)), noise({13, 7}, seed), 0)) << name;
  }
}

TEST(SceneEffects, AskOnlyForWhatTheyRead) {
  EXPECT_EQ(scene_needs(stack_of({"fog", "skybox", "atmosphere", "depth_of_field"})), SceneNeeds{.depth = true});
  EXPECT_EQ(scene_needs(stack_of({"taa"})), (SceneNeeds{.depth = true, .motion = true, .jitter = true}));
  EXPECT_EQ(scene_needs(stack_of({"ssao"})), (SceneNeeds{.depth = true, .normals = true, .ambient = true}));
}

TEST(SceneEffects, GiveOnePictureUnderEveryDepthConvention) {
  World world = busy_scene();
  for (const std::string& name : scene_effects) {
    const Stack stack = stack_of({name == "depth_of_field" ? name + ":aperture=1,max_radius=0.1" : name});
    std::optional<Image> first;
    for (const Projection projection : perspectives) {
      world.projection = projection;
      const Image result = host().still(stack, shoot(world));
      EXPECT_TRUE(alike(result, first.value_or(result), 2 * code, 0.998)) << name;
      first = result;
    }
  }
}

TEST(SceneEffects, FuseWithoutChangingThePicture) {
  std::vector<std::string> specs = scene_effects;
  specs.emplace_back("tonemap");
  const Stack stack = stack_of(specs);
  Host fused, unfused(Fusion::per_effect);
  World world = busy_scene();
  for (int frame = 0; frame < 3; ++frame) {
    world.jitter = jitter_for(frame);
    EXPECT_TRUE(same_picture(unwrap(fused.next(stack, shoot(world))), unwrap(unfused.next(stack, shoot(world)))));
  }
  EXPECT_EQ(unwrap(explain(stack_of({"skybox", "fog", "tonemap"}))).size(), 1);
}

TEST(SceneEffects, AreFiniteAtAnySizeAndPastTheEndsOfTheirRanges) {
  const auto check = [](const Stack& stack, const Shot& shot) {
    const Image result = host().still(stack, shot);
    return std::isfinite(
        sum_over(result.size, [&](int x, int y) { return length(rgb_at(result, x, y)) + pixel_at(result, x, y)[3]; }));
  };
  World world = busy_scene();
  for (const std::string& name : scene_effects) {
    for (const Size size : {Size{1, 1}, Size{1, 19}, Size{19, 1}, Size{21, 13}}) {
      world.size = size;
      for (const Projection projection : {Projection::orthographic, Projection::infinite}) {
        world.projection = projection;
        const Shot shot = shoot(world);
        EXPECT_TRUE(check(stack_of({name}), shot)) << name << " at " << size.width << "x" << size.height;
        EXPECT_TRUE(check(stack_of({name}), {shot.scene, shot.color, shot.depth})) << name << " with depth alone";
      }
    }
    const Shot shot = shoot(world);
    for (const Param& param : unwrap(shared_library().find(name))->params) {
      if (!param.max) continue;
      for (const double value : {-*param.max, 0.0, *param.max, param.step == 1 ? 1e9 : 10 * *param.max}) {
        const std::string spec = fmt::format("{}:{}={}", name, param.name, value);
        EXPECT_TRUE(check(stack_of({spec}), shot)) << spec;
      }
    }
  }
}

TEST(SceneEffects, KeepAnEvenAlpha) {
  Shot shot = shoot(busy_scene());
  shot.color =
      paint(shot.color.size, PixelFormat::rgba16f, [&](int x, int y) { return rgba(rgb_at(shot.color, x, y), 0.5); });
  for (const char* spec : {"ssao", "ssr", "fog", "taa", "depth_of_field:aperture=1,max_radius=0.1", "motion_blur"}) {
    const Stack stack = stack_of({spec});
    host().still(stack, shot);
    const Image result = unwrap(host().next(stack, shot));
    EXPECT_EQ(sum_over(result.size, [&](int x, int y) { return std::abs(pixel_at(result, x, y)[3] - 0.5) > 1e-3; }), 0)
        << spec;
  }
}

TEST(SceneEffects, BlurAnAntiAliasedEdgeWithTheThingThatItBelongsTo) {
  World world{.shapes = {card({0, 0}, {12, 12}, 2, Point(1)), card({0, 0}, {99, 99}, 5, Point(0))}};
  world.shapes[0].moved = {1, 0, 0};
  Shot shot = shoot(world);
  world.shapes[0] = card({0, 0}, {13, 13}, 2, Point(1));
  shot.color = shoot(world).color;
  for (const char* spec : {"depth_of_field:aperture=1,max_radius=0.2", "motion_blur:max_length=0.5"}) {
    const Image result = run(spec, shot);
    for (int x = 54; x < 70; ++x) EXPECT_NEAR(pixel_at(result, x, 32)[0], pixel_at(result, x + 1, 32)[0], 0.15) << spec;
  }
}

class Taa : public ::testing::Test {
 protected:
  /// Moves the world on, and gives the last frame.
  Image film(int frames, const std::function<void(Shot&)>& change = {}) {
    Image result;
    while (frames-- > 0) {
      for (Shape& shape : world_.shapes) shape.center += shape.moved;
      world_.eye += world_.eye_moved;
      world_.target += world_.eye_moved;
      world_.jitter = jitter_for(frame_++);
      Shot shot = shoot(world_);
      if (change) change(shot);
      result = unwrap(host().next(stack_, shot));
    }
    return result;
  }

  Image supersampled() const {
    return paint(world_.size, PixelFormat::rgba16f, [&](int x, int y) {
      Point sum(0);
      for (int i = 0; i < 55; ++i)
        sum += world_.color_along(world_.ray_at(x + (i + 0.5) / 55, y + (i * 34 % 55 + 0.5) / 55));
      return rgba(sum / 55.0);
    });
  }

  Image aliased() const {
    return expected_of(world_, [&](const Ray& ray) { return world_.color_along(ray); });
  }

  /// A ball, a box whose edges slant, and a post thinner than a pixel.
  World world_{.shapes = {ball({-1, 0, 0}, 0.9, {1, 0.8, 0.1}),
                          {{1.2, 0, -0.5}, Point(0.6), {0, 0.1, 0}},
                          {{0.3, 0, 0}, {0.02, 2, 0.02}, Point(1)}},
               .eye{2, 2, 4},
               .target{0},
               .size = {64, 48}};
  Stack stack_ = stack_of({"taa"});
  int frame_ = 0;
};

TEST_F(Taa, ConvergesOnASupersampledPicture) {
  const Image result = film(48), expected = supersampled();
  EXPECT_LT(rms_difference(result, expected), 0.15 * rms_difference(aliased(), expected));
  EXPECT_TRUE(alike(result, expected, 0.05, 0.995));
  EXPECT_LT(rms_difference(film(1), result), code) << "it flickers";
}

TEST_F(Taa, FollowsTheCameraWithOrWithoutMotionVectors) {
  world_.shapes.pop_back();  // What is thinner than a pixel is kept only while it is still.
  world_.eye_moved = {0.03, 0.01, -0.02};
  for (const bool depth_alone : {false, true}) {
    const Image result = film(20, [&](Shot& shot) { shot.motion = depth_alone ? Image() : shot.motion; });
    const Image expected = supersampled();
    EXPECT_LT(rms_difference(result, expected), 0.6 * rms_difference(aliased(), expected));
  }
}

TEST_F(Taa, LeavesNoTrailEvenOnABusyBackground) {
  // Every 3x3 pixels of it span the card's grey, so clipping alone would let that through.
  const auto background = [](int x, int y) { return rgba(Point((x + y) % 2)); };
  for (const double speed : {0.4, 1.3, 5.0}) {
    stack_ = stack_of({"taa"});
    world_ = {.shapes = {card({-20, 0}, {6, 10}, 2, Point(0.5)), card({0, 0}, {99, 99}, 8, Point(0))},
              .size = {64, 64}};
    const auto decorate = [&](Shot& shot) {
      shot.color = paint(world_.size, PixelFormat::rgba16f, [&](int x, int y) {
        return rgb_at(shot.color, x, y).x > 0 ? pixel_at(shot.color, x, y) : background(x, y);
      });
    };
    film(8, decorate);
    world_.shapes[0].moved = {speed * 2 / 64, 0, 0};
    const Image result = film(8, decorate);
    // A ghost of the card would lower the contrast. So does a fresh pixel's unjittering, for the first few frames.
    const int settled = static_cast<int>(6 + 8 * speed - 2 - 4 * speed);
    for (int x = 6; x < settled; ++x)
      for (int y = 20; y < 44; ++y)
        ASSERT_NEAR(pixel_at(result, x, y)[0], background(x, y)[0], 0.15) << speed << " at " << x;
  }
}

TEST_F(Taa, LeavesNothingBehindOnAPlainBackground) {
  world_ = {.shapes = {card({-20, 0}, {6, 10}, 2, {50, 0, 0})}, .size = {64, 64}};
  world_.shapes[0].moved = {2.3 * 2 / 64, 0, 0};
  const Image result = film(12);
  const double left_edge = 6 + 12 * 2.3;
  for (int x = 0; x < left_edge - 2.5; ++x)
    for (int y = 18; y < 46; ++y) ASSERT_LT(distance(rgb_at(result, x, y), world_.sky), code) << x;
}

TEST_F(Taa, ForgetsBadNumbers) {
  film(8);
  film(1, [&](Shot& shot) {
    shot.color = shot.motion =
        paint(world_.size, PixelFormat::rgba16f, [](int x, int) { return rgba(Point(x % 2 ? NAN : INFINITY)); });
  });
  const Image expected = supersampled();
  EXPECT_LT(rms_difference(film(32), expected), 0.5 * rms_difference(aliased(), expected));
}

TEST(Ssao, LeavesPlanesAndLoneBallsAlone) {
  for (const Projection projection : {Projection::normal, Projection::reversed_infinite, Projection::orthographic}) {
    for (const Shape& shape : {ground(), ball({0, 0, 0}, 1, Point(0.5))}) {
      const Shot shot =
          shoot({.shapes = {shape}, .eye{1, 1.5, 3}, .target{0}, .projection = projection, .half_height = 0.8});
      EXPECT_TRUE(alike(run("ssao", shot), shot.color, 0.25 * code));
      if (!shape.round) {
        EXPECT_TRUE(alike(run("ssao", {shot.scene, shot.color, shot.depth}), shot.color, 0.25 * code));
      }
    }
  }
}

TEST(Ssao, DarkensACornerAsRaysWould) {
  constexpr double radius = 1;
  const World world{
      .shapes = {ground(Point(1)), {{0, 0, -1}, {50, 50, 1}}}, .eye{0, 3, 3}, .target{0}, .size = {96, 96}};
  const Image result = run("ssao:radius=1,steps=8", world);
  // A wall at `gap` hides, of the cosine-weighted sky within `reach`, the unit disc's segment beyond gap / reach.
  const auto open = [](double gap, double reach) {
    const double chord = std::min(gap / reach, 1.0);
    return 1 - (std::acos(chord) - chord * std::sqrt(1 - chord * chord)) / std::numbers::pi;
  };
  for (int y = 20; y < 76; ++y) {
    const Ray ray = world.ray_at(48, y + 0.5);
    const Point point = ray.at(world.cast(ray).distance);
    // Things count fully up to 0.6 of the radius, and not at all beyond it. The blur spans 0.07 or so.
    EXPECT_GT(pixel_at(result, 48, y)[0], open(point.y + point.z, radius) - 0.04) << y;
    EXPECT_LT(pixel_at(result, 48, y)[0], open(point.y + point.z + 0.07, 0.6 * radius) + 0.04) << y;
    if (point.y + point.z > 1.2 * radius) {
      EXPECT_EQ(pixel_at(result, 48, y)[0], 1);
    }
  }
}

TEST(Ssao, TakesOnlyFromTheAmbientLightAndCastsNothingFarBehind) {
  Shot shot = shoot(still_life());
  const Image whole = run("ssao", shot);
  shot.ambient = paint(shot.color.size, PixelFormat::rgba16f, [](int, int) { return Rgba{}; });
  EXPECT_TRUE(alike(run("ssao", shot), shot.color, 0));
  EXPECT_FALSE(alike(whole, shot.color, 4 * code));

  const Shot apart = shoot({.shapes = {card({0, 0}, {10, 10}, 2, Point(1)), card({0, 0}, {99, 99}, 4, Point(1))}});
  EXPECT_TRUE(alike(run("ssao", apart), apart.color, 0));
}

/// Two panels that stand on a mirror, so that all that it shows is on the screen.
World mirror_world() {
  World world = still_life();
  world.shapes.resize(1);
  world.shapes.push_back({{-1, 0.7, 0}, {0.7, 0.7, 1e-3}, {0.9, 0.2, 0.1}});
  world.shapes.push_back({{1.2, 0.5, -1}, {0.6, 0.5, 1e-3}, {0.1, 0.8, 0.3}});
  world.size = {128, 96};
  return world;
}

TEST(Ssr, ShowsTheMirroredSceneInAMirrorFloor) {
  World world = mirror_world();
  for (const Projection projection : {Projection::reversed_infinite, Projection::orthographic}) {
    world.projection = projection;
    world.half_height = projection == Projection::orthographic ? 2.5 : 0.5;
    world.eye.y = 3;
    const Image expected = expected_of(world, [&](const Ray& ray) {
      const Hit hit = world.cast(ray);
      if (!hit.shape) return world.sky;
      const Ray mirrored{ray.at(hit.distance) + 1e-9 * hit.normal, reflect(ray.direction, hit.normal)};
      return hit.shape->color + hit.shape->reflectance * world.color_along(mirrored);
    });
    const Shot shot = shoot(world);
    EXPECT_FALSE(alike(shot.color, expected, 0.1, 0.97));
    EXPECT_TRUE(alike(run("ssr", shot), expected, code, 0.993));
  }
}

TEST(Ssr, BlursWithRoughnessAndThenGivesWay) {
  World world = mirror_world();
  const auto is_partial = [&](double roughness) {
    world.shapes[0].roughness = roughness;
    const Image result = run("ssr", world);
    return sum_over(world.size, [&](int x, int y) { return std::abs(pixel_at(result, x, y)[0] - 0.43) < 0.12; });
  };
  EXPECT_GT(is_partial(0.3), 50 + is_partial(0));
  world.shapes[0].roughness = 0.7;
  EXPECT_TRUE(alike(run("ssr", world), shoot(world).color, 0));
}

TEST(Ssr, LeavesNoBrightLineWhereAMattThingStands) {
  World world = mirror_world();
  world.shapes[0].roughness = 0.2;
  world.shapes[1] = {{0, 1, 0}, {9, 1, 1e-3}, Point(0)};
  const Shot shot = shoot(world);
  int foot = 48;
  while (pixel_at(shot.color, 64, foot)[2] == 0) ++foot;
  EXPECT_NEAR(pixel_at(run("ssr", shot), 64, foot)[2], world.shapes[0].color.z, code);
}

/// The light in the picture, and the radius of the even disc that has its spread about the middle.
std::pair<double, double> light_and_radius(const Image& image) {
  const auto light = [&](int x, int y) { return pixel_at(image, x, y)[0]; };
  const auto moment = [&](int x, int y) {
    return light(x, y) *
           (std::pow(x + 0.5 - image.size.width / 2.0, 2) + std::pow(y + 0.5 - image.size.height / 2.0, 2));
  };
  const double total = sum_over(image.size, light);
  return {total, std::sqrt(2 * sum_over(image.size, moment) / total)};
}

TEST(DepthOfField, SpreadsAPointOverTheThinLensCircle) {
  // An 0.5 m lens, focused at 4 m, makes its image 1 / (1 / f - 1 / z) behind it. The picture spans 1 unit at 1.
  constexpr double focal_length = 0.5, aperture = 2, focus = 4;
  const auto image_distance = [&](double z) { return 1 / (1 / focal_length - 1 / z); };
  for (const double z : {2.0, 3.0, 4.0, 6.0, 40.0}) {
    const double sensor = image_distance(focus);
    const double circle = 0.5 * aperture * std::abs(image_distance(z) - sensor) / image_distance(z) * 64 / sensor;
    // The lamp is on a wall at its own distance, and then before one that is in focus.
    for (const double wall : {z * 1.001, std::max(z * 1.001, focus)}) {
      const Shot shot = shoot({.shapes = {card({0, 0}, {4, 4}, z, Point(1)), card({0, 0}, {99, 99}, wall, Point(0))}});
      const auto [light, radius] =
          light_and_radius(run("depth_of_field:focus_distance=4,aperture=2,max_radius=0.5", shot));
      const auto [given, own_radius] = light_and_radius(shot.color);
      EXPECT_NEAR(light, given, 0.1 * given) << z << " before " << wall;
      EXPECT_NEAR(radius, std::hypot(circle, own_radius), 0.06 * radius) << z << " before " << wall;
    }
  }
}

TEST(DepthOfField, KeepsWhatIsInFocusSharpAndFreeOfAHalo) {
  Shot shot = shoot({.shapes = {card({1, 0}, {12, 9}, 4, {20, 0, 0})}});
  const Image speckle = noise(shot.color.size, 5);
  shot.color = paint(shot.color.size, PixelFormat::rgba16f, [&](int x, int y) {
    const Point color = rgb_at(shot.color, x, y);
    return rgba(color.x > 1 ? color * rgb_at(speckle, x, y) : color);
  });
  EXPECT_TRUE(alike(run("depth_of_field:focus_distance=4,aperture=1,max_radius=0.2", shot), shot.color, code));
}

TEST(MotionBlur, IsTheMeanOverTheTimeThatTheShutterIsOpen) {
  for (const glm::dvec2 velocity : {glm::dvec2(8, 0), glm::dvec2(24, 0), glm::dvec2(-30, 20)}) {
    World world{.shapes = {card({0, 0}, {14, 12}, 2, {1, 0.5, 0})}};
    world.shapes[0].moved = Point(velocity * 2.0 / 64.0, 0);
    const Image expected = expected_of(world, [&](const Ray& ray) {
      Point sum(0);
      for (int i = 0; i < 64; ++i)
        sum += world.color_along({ray.origin + 0.5 * ((i + 0.5) / 64 - 0.5) * world.shapes[0].moved, ray.direction});
      return sum / 64.0;
    });
    const Image result = run("motion_blur:max_length=0.5", world);
    EXPECT_LT(rms_difference(result, expected), 0.15 * rms_difference(shoot(world).color, expected)) << velocity.x;
    EXPECT_TRUE(alike(result, expected, 0.15)) << velocity.x;
  }
}

TEST(MotionBlur, LeavesAStillThingSharpBeforeAMovingOne) {
  World world{.shapes = {card({0, 0}, {10, 10}, 2, {9, 0, 0}), card({0, 0}, {99, 99}, 8, Point(0.5))}};
  world.shapes[1].moved = {3, 1, 0};
  EXPECT_TRUE(alike(run("motion_blur:max_length=0.5", world), shoot(world).color, code));
}

TEST(Fog, IsTheIntegralOfItsDensity) {
  World world = still_life();
  world.shapes[0].reflectance = 0;
  for (const auto& [falloff, projection] : {std::pair{0.5, Projection::reversed_infinite},
                                            {0.0, Projection::reversed},
                                            {2.0, Projection::reversed_orthographic}}) {
    world.projection = projection;
    const Image expected = expected_of(world, [&](const Ray& ray) {
      // In steps that grow, from where it starts.
      const double span = std::min(world.cast(ray).distance, 1e6) - 2;
      double depth = 0, to = 0;
      while (to < span) {
        const double from = std::exchange(to, std::min(1.02 * to + 0.01, span));
        depth += 0.1 * std::exp(-falloff * (ray.at(2 + (from + to) / 2).y - 0.5)) * (to - from);
      }
      const double cosine = dot(ray.direction, Point(to_glm(world.to_sun)));
      const double glow = 0.2 * 3 * 0.75 / (4 * std::numbers::pi * std::pow(1.25 - cosine, 1.5));
      return mix(Point(0.5, 0.6, 0.7) + glow, world.color_along(ray), std::exp(-depth));
    });
    const auto spec =
        fmt::format("fog:density=0.1,height=0.5,start=2,color=0.5,0.6,0.7,glow=0.2,anisotropy=0.5,falloff={}", falloff);
    EXPECT_TRUE(alike(run(spec, world), expected, code)) << falloff;
  }
}

TEST(Atmosphere, DrawsTheSkyThatLightsScenes) {
  const Stack exact = stack_with("return vec4(sky_light(view_ray(uv), view.to_sun, view.sunlight, 1.0), 1.0);",
                                 "#import lacquer::sky::sky_light\n#import lacquer::scene::view_ray\n"
                                 "#import bevy_pbr::mesh_view_bindings::view");
  for (const Point sun : {Point(0.3, 0.1, -1), Point(-1, 1, 0.4), Point(0, 1, 0)}) {
    const Shot shot = shoot({.target{0.2, 0.5, -1}, .half_height = 1.5, .to_sun = to_array(glm::vec3(normalize(sun)))});
    EXPECT_LT(rms_difference(run("atmosphere:sun=0", shot), host().still(exact, shot)), 0.01) << sun.y;
  }
}

TEST(Atmosphere, TurnsDistantThingsBlueAndLeavesNearOnes) {
  const World world{.shapes = {card({-20, 4}, {9, 9}, 2, Point(0.02)), card({20, 4}, {9, 9}, 8000, Point(0.02))}};
  const Image result = run("atmosphere", world);
  EXPECT_LT(distance(rgb_at(result, 28, 28), Point(0.02)), 0.1 * code);
  EXPECT_GT(rgb_at(result, 68, 28).z, std::max(0.1, 1.5 * rgb_at(result, 68, 28).x));
}

TEST(Skybox, ShowsEachDirectionOfItsPanoramaWhereThereIsSky) {
  using std::numbers::pi;
  const Image directions = paint({256, 128}, PixelFormat::rgba16f, [](int x, int y) {
    const double longitude = 2 * pi * ((x + 0.5) / 256 - 0.5), from_top = pi * (y + 0.5) / 128;
    return rgba(0.5 + 0.5 * Point(std::sin(from_top) * std::sin(longitude), std::cos(from_top),
                                  -std::sin(from_top) * std::cos(longitude)));
  });
  Stack stack = stack_of({"skybox"});
  unwrap(stack.find("skybox")->set_image("panorama", std::make_shared<Image>(directions)));
  // Across the seam and the pole.
  const World world{.shapes = {ball({1, 2, 3}, 1, {1, 0, 0})}, .target{0, 1, 1}, .half_height = 1.5};
  const Image expected = expected_of(
      world, [&](const Ray& ray) { return world.cast(ray).shape ? Point(1, 0, 0) : 0.5 + 0.5 * ray.direction; });
  EXPECT_TRUE(alike(host().still(stack, shoot(world)), expected, 2 * code));

  const Image gradient = run("skybox:zenith=0,0,1,horizon=0,1,0,ground=1,0,0", World{.half_height = 4});
  EXPECT_GT(pixel_at(gradient, 48, 0)[2], 0.99);
  EXPECT_GT(pixel_at(gradient, 48, 31)[1], 0.7);
  EXPECT_EQ(pixel_at(gradient, 48, 63), (Rgba{1, 0, 0, 1}));
}

}  // namespace
}  // namespace lacquer::testing
