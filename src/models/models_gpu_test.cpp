#include <lacquer/model_file.h>
#include <lacquer/scene_file.h>
#include <lacquer/scene_renderer.h>

#include "base/failure.h"
#include "models/models_test.h"
#include "testing/gpu.h"
#include "testing/pictures.h"

namespace lacquer {
namespace {

Image picture_of(const Scene& scene, Size size) {
  static SceneRenderer renderer(testing::shared_device(), {.offline = true});
  Image picture{size, PixelFormat::rgba16f, {.space = ColorSpace::linear}};
  renderer.forget_history();
  unwrap(renderer.render(scene, {.gi = GiMode::forward}, picture));
  return picture;
}

TEST(Models, OfManyMakersAreDrawnWhereTheyArePicked) {
  const std::vector<std::filesystem::path> paths = testing::outside_models();
  if (paths.empty()) GTEST_SKIP() << "Debian's assimp-testmodels is not installed";
  constexpr int side = 32;
  const MaterialLibrary materials;
  for (const std::filesystem::path& path : paths) {
    const Result<ModelRef> model = read_model(path, materials);
    if (!model) continue;
    Scene scene = model_scene(*model, materials.library());
    scene.environment.visible = false;
    const Image picture = picture_of(scene, {side, side});

    int covered = 0, agreed = 0, tried = 0;
    for (int y = 1; y < side; y += 3) {
      for (int x = 1; x < side; x += 3, ++tried) {
        const bool is_covered = testing::pixel_at(picture, x, y)[3] > 0.5;
        const Vec2 centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
        covered += is_covered ? 1 : 0;
        agreed += is_covered == pick(scene, scene.camera, {side, side}, centre).has_value() ? 1 : 0;
      }
    }
    EXPECT_GT(covered, 5) << path;
    EXPECT_GT(agreed, tried * 9 / 10) << path;
  }
}

TEST(NormalMaps, LeanRightWithRedAndUpWithGreen) {
  const auto leaning = [](int x, int) {
    return x == 0 ? testing::Rgba{0.8, 0.5, 0.9, 1} : testing::Rgba{0.5, 0.8, 0.9, 1};
  };
  const TextureRef map = unwrap(make_texture(testing::paint({2, 1}, PixelFormat::rgba8, leaning), TextureRole::data));
  const MaterialLibrary materials;
  const MaterialRef material =
      unwrap(materials.standard({.reflectance = 0, .normal_map = {.texture = {.data = map, .nearest = true}}}));
  Scene scene = unwrap(preview_scene(material, Primitive::quad, materials));
  scene.environment.intensity = 0;
  for (const bool from_above : {false, true}) {
    scene.lights = {{.direction = from_above ? Vec3{0, -4, -3} : Vec3{-4, 0, -3}, .shadows = false}};
    const Image picture = picture_of(scene, {32, 32});
    const double towards = testing::pixel_at(picture, from_above ? 24 : 8, 16)[0];
    const double aside = testing::pixel_at(picture, from_above ? 8 : 24, 16)[0];
    EXPECT_NEAR(towards / aside, 2, 0.2) << from_above;  // Cosines of 0.96 and 0.48.
  }
}

TEST(Previews, OfAnUnlitQuadHoldItsTextureExactly) {
  constexpr Size size{48, 20};
  const Image source = testing::noise(size, 1, /*opaque=*/true);
  const MaterialLibrary materials;
  const MaterialTexture texture{.data = unwrap(make_texture(source, TextureRole::color)), .nearest = true};
  const MaterialRef material = unwrap(materials.standard({.base_color_map = {texture}, .unlit = true}));
  EXPECT_TRUE(testing::same_picture(picture_of(unwrap(preview_scene(material, Primitive::quad, materials, size)), size),
                                    source));
}

}  // namespace
}  // namespace lacquer
