#pragma once

#include <lacquer/canvas.h>
#include <lacquer/scene_renderer.h>

#include <algorithm>

#include "base/vectors.h"
#include "materials/program.h"
#include "shader/wgsl/reader.h"
#include "testing/errors.h"
#include "testing/gpu.h"
#include "testing/pictures.h"

namespace lacquer::testing {

inline MaterialRef standard(const StandardMaterial& desc) {
  static const MaterialLibrary materials;
  return unwrap(materials.standard(desc));
}

/// It has no shine at all.
inline MaterialRef matt() { return standard({.roughness = 1, .reflectance = 0}); }

inline MaterialRef unlit(Vec4 color, Coverage coverage = Coverage::opaque) {
  return standard({.base_color = color, .coverage = coverage, .unlit = true});
}

/// From WGSL: statements that change the Surface `s`, and an expression for the vertex offset.
inline MaterialRef coded(std::string_view surface, Material material, MaterialProgram::Uses uses = {},
                         std::string_view offset = {}) {
  static std::uint64_t id = std::uint64_t{1} << 62;
  const std::string text = fmt::format(R"(
    #import bevy_pbr::mesh_view_bindings::globals
    #import lacquer::code::uniforms
    #import lacquer::scene
    #import lacquer::surface::{{Surface, plain_surface, point}}
    fn surface() -> Surface {{ var s = plain_surface(); {} return s; }}
    fn offset() -> vec3f {{ return {}; }})",
                                       surface, offset.empty() ? "vec3f()" : offset);
  const ir::Module module = wgsl::read(make_source("coded.wgsl", text)).module;
  material.program = std::make_shared<MaterialProgram>(
      MaterialProgram{.id = ++id,
                      .surface = module.function("surface"),
                      .vertex_offset = offset.empty() ? nullptr : module.function("offset"),
                      .uses = uses});
  return std::make_shared<Material>(std::move(material));
}

/// With no features, and the least limits that WebGPU allows.
inline Device plainest_device() {
  gpu::DeviceHandle device;
  const auto keep = [](WGPURequestDeviceStatus, WGPUDevice opened, WGPUStringView, void* out, void*) {
    *static_cast<gpu::DeviceHandle*>(out) = gpu::DeviceHandle(opened);
  };
  const WGPUDeviceDescriptor desc{.uncapturedErrorCallbackInfo = {.callback = gpu::Context::on_error}};
  wgpuAdapterRequestDevice(shared_gpu().adapter, &desc,
                           {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = keep, .userdata1 = &device});
  return unwrap(Device::borrow(device, shared_gpu().adapter));
}

/// A dark, empty scene, seen from straight above: 4 units across, with +x to the right and +z down.
class Studio : public ::testing::Test {
 protected:
  static constexpr int side = 64;

  Studio() {
    scene.gi = GiMode::forward;
    scene.camera = {.position = {0, 10, 0}, .height = 4};
    scene.environment = {.kind = Environment::Kind::color, .color = {0, 0, 0}};
    renderer().forget_history();
  }

  /// Tests share it, and so its pipelines.
  static SceneRenderer& renderer() {
    static SceneRenderer shared(shared_device(), {.offline = true});
    return shared;
  }

  Object& add(Primitive shape, MaterialRef material, const Transform& transform = {}) {
    ModelRef& model = models_[shape];
    if (!model) model = std::make_shared<Model>(Model{{{make_primitive(shape)}}});
    return scene.objects.emplace_back(Object{.id = scene.objects.size() + 1,
                                             .model = model,
                                             .material = std::move(material),
                                             .transform = to_matrix(transform)});
  }
  Object& add_floor(MaterialRef material = matt(), float height = 0) {
    return add(Primitive::plane, std::move(material), {.position = {0, height, 0}, .scale = {8, 1, 8}});
  }

  /// By `record`, which does not wait as `render` does.
  SceneReport draw_live(SceneRenderer& live, const Device& device) {
    const Canvas canvas = unwrap(Canvas::create(device, picture.size, picture.format));
    unwrap(canvas.draw([&](WGPUCommandEncoder encoder, const FrameTexture& target) {
      SceneFrame on_canvas = frame;
      on_canvas.target = target;
      return live.record(encoder, scene, on_canvas).transform([&](const SceneReport& made) { report = made; });
    }));
    picture = unwrap(canvas.read());
    return report;
  }

  /// Shows an expression of `uv` in place of the picture.
  void show(std::string_view expression) {
    const std::string text = fmt::format(R"(// @effect alpha=premultiplied
      #import lacquer::scene
      @fragment fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {{ return vec4({}, 1.0); }})",
                                         expression);
    scene.look = Stack();
    unwrap(scene.look.add(unwrap(Library().add("shown", text))));
  }

  const Image& shoot() {
    report = unwrap(renderer().render(scene, frame, picture));
    return picture;
  }

  /// The place on the floor at the centre of a pixel,
  static glm::vec3 under(int x, int y) {
    return glm::vec3(x + 0.5F - side / 2.0F, 0, y + 0.5F - side / 2.0F) * (4.0F / side);
  }
  /// and the pixel that shows a point.
  Rgba at(glm::vec3 point) const {
    const glm::vec2 pixel = uv_of(point) * glm::vec2(picture.size.width, picture.size.height);
    return pixel_at(picture, static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  }
  glm::vec2 uv_of(glm::vec3 point) const {
    const CameraView view = unwrap(view_of(scene.camera, picture.size));
    const glm::vec4 clip = to_glm(view.clip_from_view) * to_glm(view.view_from_world) * glm::vec4(point, 1);
    return glm::vec2(clip.x, -clip.y) / (2 * clip.w) + 0.5F;
  }

  /// Grey, and opaque.
  Image painted(const std::function<double(glm::vec3)>& level) const {
    return paint(picture.size, PixelFormat::rgba32f, [&](int x, int y) {
      const double grey = level(under(x, y));
      return Rgba{grey, grey, grey, 1};
    });
  }

  Scene scene;
  SceneFrame frame{.samples = 1};
  SceneReport report;
  Image picture{.size = {side, side}, .format = PixelFormat::rgba32f, .encoding = {}};

 private:
  std::map<Primitive, ModelRef> models_;
};

inline ::testing::AssertionResult is_near(const Rgba& seen, const Rgba& wanted, double tolerance = 2e-3) {
  for (std::size_t i = 0; i < seen.size(); ++i)
    if (!(std::abs(seen[i] - wanted[i]) <= tolerance))
      return ::testing::AssertionFailure()
             << ::testing::PrintToString(seen) << " is not " << ::testing::PrintToString(wanted);
  return ::testing::AssertionSuccess();
}

}  // namespace lacquer::testing
