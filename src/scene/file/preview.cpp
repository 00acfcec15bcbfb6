// The stage that a material is shown on. Its pictures and meshes are made once, so that a renderer keeps its copies of
// them while the material changes.

#include <lacquer/scene_file.h>

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "base/vectors.h"
#include "scene/file/staging.h"

namespace lacquer {
namespace {

constexpr glm::vec3 to_key_light(-0.55F, 0.7F, 0.5F);

/// `shade(uv)` gives linear light.
Image paint(Size size, glm::vec3 (*shade)(glm::vec2 uv)) {
  Image image{size, PixelFormat::rgba32f, {.space = ColorSpace::linear}};
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) {
      const glm::vec4 pixel(shade((glm::vec2(x, y) + 0.5F) / glm::vec2(size.width, size.height)), 1);
      image.pixels.append_range(std::bit_cast<std::array<std::byte, sizeof pixel>>(pixel));
    }
  }
  return image;
}

/// A grey room with three soft boxes, whose edges show how rough a reflection is.
glm::vec3 studio(glm::vec2 uv) {
  const auto soft_box = [&](glm::vec2 middle, glm::vec2 half) {
    const glm::vec2 inside = glm::smoothstep(0.0F, 0.012F, half - glm::abs(uv - middle));
    return inside.x * inside.y;
  };
  const float room = glm::mix(0.42F, 0.14F, glm::smoothstep(0.25F, 0.6F, uv.y));
  return room + soft_box({0.13F, 0.27F}, {0.065F, 0.1F}) * glm::vec3(3.6F, 3.5F, 3.3F) +
         soft_box({0.8F, 0.38F}, {0.03F, 0.13F}) * glm::vec3(2.0F, 2.2F, 2.5F) +
         soft_box({0.58F, 0.17F}, {0.1F, 0.05F}) * glm::vec3(2.5F);
}

glm::vec3 checks(glm::vec2 uv) { return glm::vec3((uv.x < 0.5F) == (uv.y < 0.5F) ? 0.2F : 0.1F); }

bool sways(const MaterialRef& material) { return material && material->domain == MaterialDomain::vegetation; }

/// Flat shapes are divided, for a material that moves vertices.
const ModelRef& model_of(Primitive shape, bool divided = false) {
  static const auto models = [] {
    std::array<std::array<ModelRef, 2>, std::to_underlying(Primitive::torus) + 1> all;
    for (std::size_t index = 0; index < all.size(); ++index)
      for (const bool fine : {false, true})
        all[index][fine] = std::make_shared<const Model>(
            Model{.parts = {{make_primitive(static_cast<Primitive>(index), fine ? std::optional(48) : std::nullopt)}}});
    return all;
  }();
  return models[std::to_underlying(shape)][divided];
}

Object checked_board(const Transform& transform, const MaterialLibrary& materials) {
  static const TextureRef texture = unwrap(make_texture(paint({64, 64}, checks), TextureRole::color));
  const Vec2 repeats{transform.scale[0] * 2.5F, transform.scale[1] * 2.5F};
  const StandardMaterial material{
      .name = "backdrop", .roughness = 0.8F, .base_color_map = {.texture = {texture}, .scale = repeats}};
  return {.name = "backdrop",
          .model = model_of(Primitive::quad),
          .material = unwrap(materials.standard(material)),
          .transform = to_matrix(transform),
          .casts_shadow = false};
}

void light_studio(Scene& stage) {
  static const ImageRef room = std::make_shared<const Image>(paint({256, 128}, studio));
  stage.environment = {.kind = Environment::Kind::image, .image = room};
  stage.lights = {{.direction = to_array(-to_key_light), .intensity = 1.8F, .radius = 3}};
}

void fill_picture(Scene& stage, const MaterialLibrary& materials, Size size) {
  const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
  Object& subject = stage.objects.front();
  subject.transform = to_matrix({.scale = {aspect, 1, 1}});
  subject.casts_shadow = false;
  stage.camera = {.position = {0, 0, 2}, .height = 1};
  if (!stage.tonemap) {
    stage.environment = {.kind = Environment::Kind::color, .color = {}, .visible = false};
    return;
  }
  light_studio(stage);
  stage.objects.push_back(checked_board({.position = {0, 0, -0.25F}, .scale = {aspect + 1, 2, 1}}, materials));
}

/// The subject dips into the floor, or a ball into it, for materials that fade near what is behind them.
void stand_on_floor(Scene& stage, Primitive shape, const MaterialLibrary& materials, Size size) {
  const Mesh& mesh = *stage.objects.front().model->parts.front().mesh;
  const bool is_plane = shape == Primitive::plane, lies_flat = is_plane || shape == Primitive::torus;
  // Round shapes keep clear of the corners of their boxes, and plants sway out of them.
  const float filled = shape == Primitive::sphere ? 0.75F : shape == Primitive::torus ? 0.85F : 1;
  const float reach = filled * (sways(stage.objects.front().material) ? 1.4F : 1);
  stage.camera.fov = 30;
  scene::frame_box(stage.camera, {to_array(to_glm(mesh.min) * reach), to_array(to_glm(mesh.max) * reach)}, size,
                   {shape == Primitive::cube ? 0.6F : 0.25F, lies_flat ? 1 : 0.35F, 1});
  light_studio(stage);

  const float floor = is_plane ? -0.45F : mesh.min[1] + 0.02F;
  stage.objects.push_back(checked_board({{0, floor, 0}, {-90, 0, 0}, {40, 40, 1}}, materials));
  stage.objects.push_back(checked_board({{0, floor + 4, -2}, {}, {40, 8, 1}}, materials));
  if (is_plane)
    stage.objects.push_back({.name = "ball",
                             .model = model_of(Primitive::sphere),
                             .transform = to_matrix({{0.2F, -0.19F, -0.2F}, {}, {0.52F, 0.52F, 0.52F}})});
}

}  // namespace

Result<Scene> preview_scene(const MaterialRef& material, Primitive shape, const MaterialLibrary& materials, Size size) {
  return capture([&] {
    if (size.area() == 0) fail(Code::bad_value, {}, "the picture is empty");
    Scene stage(materials.library());
    stage.gi = GiMode::forward;
    stage.tonemap = !material || material->domain != MaterialDomain::unlit;
    stage.objects = {{.name = "preview", .model = model_of(shape, sways(material)), .material = material}};
    if (shape == Primitive::quad) {
      fill_picture(stage, materials, size);
    } else {
      stand_on_floor(stage, shape, materials, size);
    }
    return stage;
  });
}

}  // namespace lacquer
