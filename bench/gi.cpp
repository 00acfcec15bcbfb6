// lacquer-bench-gi [WxH] [-o FOLDER] [SCENE]...: times the real-time traced tier, and measures it against the
// reference. A SCENE is a file, or `hills` or `cave`, which have a million triangles. With -o it saves the pictures.

#include <lacquer/scene_file.h>
#include <lacquer/scene_renderer.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <glm/gtx/rotate_vector.hpp>
#include <numbers>
#include <random>

#include "base/text.h"
#include "scene/rays/cast_test.h"

namespace lacquer {
namespace {

using testing::Caster;
constexpr float tau = 2 * std::numbers::pi_v<float>;

/// A sheet of `side` by `side` squares, whose shape is a function of u and v from 0 to 1.
template <class Shape>
ModelRef sheet(std::uint32_t side, const Shape& shape) {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t row = 0; row <= side; ++row)
    for (std::uint32_t column = 0; column <= side; ++column) {
      const glm::vec2 at = glm::vec2(column, row) / static_cast<float>(side), u(1e-3, 0), v(0, 1e-3);
      const glm::vec3 normal = glm::cross(shape(at + v) - shape(at - v), shape(at + u) - shape(at - u));
      vertices.push_back({to_array(shape(at)), to_array(normal / (glm::length(normal) + 1e-20F))});
      const std::uint32_t first = row * (side + 1) + column, below = first + side + 1;
      if (row < side && column < side)
        indices.insert(indices.end(), {first, below, first + 1, first + 1, below, below + 1});
    }
  return std::make_shared<Model>(Model{{{unwrap(make_mesh(std::move(vertices), std::move(indices)))}}});
}

float height_at(glm::vec2 place) {
  float height = 0;
  for (int octave = 0; octave < 7; ++octave) {
    const float size = 6 * std::pow(0.55F, static_cast<float>(octave));
    place = glm::rotate(place, 1.1F);
    height += 0.17F * size * std::sin(2 * place.x / size + 3 * size) * std::cos(2 * place.y / size);
  }
  return height;
}

/// Rough ground, and 240 knots of which no two are alike. In a cave they are shut in, and some of them glow.
Scene million_triangles(bool is_cave) {
  const MaterialLibrary materials;
  Scene scene;
  scene.camera = {.position = {0, 6, 9}, .look_at = {0, 0, 1.5}};
  const auto add = [&](ModelRef model, const StandardMaterial& material, const Transform& transform) {
    scene.objects.push_back({.model = std::move(model),
                             .material = unwrap(materials.standard(material)),
                             .transform = to_matrix(transform)});
  };
  const auto ground = [](glm::vec2 at) {
    const glm::vec2 place = 40.0F * at - 20.0F;
    return glm::vec3(place.x, height_at(place), place.y);
  };
  add(sheet(512, ground), {.base_color = {0.55, 0.5, 0.4, 1}, .roughness = 0.9}, {});

  std::mt19937 engine(1);
  const auto random = [&](float low, float high) { return std::uniform_real_distribution(low, high)(engine); };
  for (int i = 0; i < 240; ++i) {
    const float waves = std::round(random(1.5, 4.5)), twist = random(0.15, 0.4), girth = random(0.1, 0.2);
    const auto knot = [&](glm::vec2 at) {
      const glm::vec3 ring(0.6F + girth * std::cos(tau * at.x), girth * std::sin(tau * at.x), 0);
      return glm::rotateY(ring, tau * at.y) + glm::vec3(0, twist * std::sin(waves * tau * at.y), 0);
    };
    StandardMaterial material{.base_color = {random(0.1, 0.9), random(0.1, 0.9), random(0.1, 0.9), 1},
                              .metallic = i % 4 == 0 ? 1.0F : 0.0F,
                              .roughness = random(0.1, 0.8)};
    if (is_cave && i % 8 == 1) material.emissive = to_array(glm::vec3(to_glm(material.base_color)) * 12.0F);
    const glm::vec2 place(random(-11, 11), random(-14, 6));
    add(sheet(32, knot), material,
        {{place.x, height_at(place) + random(0.5, 1.2), place.y}, {random(0, 360), random(0, 360), 0}});
  }
  if (is_cave)
    add(std::make_shared<Model>(Model{{{make_primitive(Primitive::cube)}}}),
        {.base_color = {0.6, 0.6, 0.6, 1}, .roughness = 0.9, .double_sided = true}, {.scale = {38, 14, 38}});
  else
    scene.lights = {{.direction = {0.6, -0.6, -0.3}, .radius = 0.27}};
  return scene;
}

class Bench {
 public:
  Bench(const Device& device, Scene scene, Size size, std::string stem)
      : device_(device), scene_(std::move(scene)), stem_(std::move(stem)), picture_{size, PixelFormat::rgba8} {}

  void run() {
    const auto start = std::chrono::steady_clock::now();
    const GiStatus status = draw(GiMode::ray_traced).gi;
    if (status.effective != GiMode::ray_traced) fail(Code::unsupported, {}, status.fallback_reason);
    fmt::println("  {} instances, {} lights; {:.2f} s to the first frame", status.instances, status.lights,
                 std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    measure_error();
    time_passes();
    time_rays();
  }

 private:
  SceneReport draw(GiMode mode, std::uint32_t samples = 1, float turned = 0) {
    Camera camera = scene_.camera;
    const glm::vec3 centre = to_glm(camera.look_at);
    camera.position = to_array(centre + glm::rotateY(to_glm(camera.position) - centre, glm::radians(turned)));
    const SceneReport report =
        unwrap(renderer_.render(scene_, {.camera = camera, .gi = mode, .samples = samples}, picture_));
    times_ = unwrap(renderer_.pass_times());
    return report;
  }

  void save(std::string_view name) const {
    if (stem_.empty()) return;
    std::string text = fmt::format("P6 {} {} 255\n", picture_.size.width, picture_.size.height);
    for (std::size_t i = 0; i < picture_.pixels.size(); ++i)
      if (i % 4 != 3) text += static_cast<char>(picture_.pixels[i]);
    std::ofstream(fmt::format("{}-{}.ppm", stem_, name), std::ios::binary) << text;
  }

  /// The mean difference, in 8-bit codes. The reference's own noise and its smooth edges are part of it.
  void measure_error() {
    while (!draw(GiMode::path_traced, gi_capabilities(device_).hardware ? 256 : 64).settled) continue;
    save("reference");
    const Image reference = picture_;
    const auto report = [&](const std::string& name) {
      double sum = 0;
      for (std::size_t i = 0; i < reference.pixels.size(); ++i)
        sum += std::abs(static_cast<int>(reference.pixels[i]) - static_cast<int>(picture_.pixels[i]));
      fmt::print(" {} {:.2f}", name, sum / static_cast<double>(3 * reference.size.area()));
      save(name);
    };
    fmt::print("  error:");
    for (int frame = 1; frame <= 32; ++frame) {
      draw(GiMode::ray_traced);
      if (frame == 1 || frame == 8 || frame == 32) report(fmt::format("frame{}", frame));
    }
    for (int left = 24; left-- > 0;) draw(GiMode::ray_traced, 1, 0.5F * static_cast<float>(left));
    report("moving");
    fmt::println("");
  }

  /// Medians, with the camera moving.
  void time_passes() {
    constexpr std::string_view traced[] = {"survey", "direct", "launch",     "launch_mirrors", "trace",
                                           "bounce", "land",   "accumulate", "smooth_round",   "last_round"};
    constexpr std::size_t frames = 21;
    std::map<std::string, std::array<double, frames>> passes;
    for (std::size_t frame = 0; frame < frames; ++frame) {
      draw(GiMode::ray_traced, 1, 0.1F * static_cast<float>(frame));
      for (const PassTime& pass : times_)
        if (!pass.effects.empty()) passes[pass.effects[0]][frame] += pass.milliseconds;
    }
    double total = 0;
    fmt::print("  ms:");
    for (const std::string_view name : traced) {
      std::array times = passes[std::string(name)];
      std::ranges::sort(times);
      total += times[frames / 2];
      fmt::print(" {} {:.3f}", name, times[frames / 2]);
    }
    fmt::println("; in all {:.2f}", total);
  }

  /// In tiles of 8x8, as the passes have them.
  std::vector<Caster::Ray> camera_rays() const {
    const Size size = picture_.size;
    const CameraView view = unwrap(view_of(scene_.camera, size));
    const glm::mat4 world_from_clip = glm::inverse(to_glm(view.clip_from_view) * to_glm(view.view_from_world));
    const glm::vec3 eye = to_glm(scene_.camera.position);
    std::vector<Caster::Ray> rays;
    for (std::uint32_t i = 0; i < size.area(); ++i) {
      const glm::vec2 pixel(i / 64 % (size.width / 8) * 8 + i % 8, i / 64 / (size.width / 8) * 8 + i / 8 % 8);
      const glm::vec4 far =
          world_from_clip * glm::vec4(2.0F * pixel / glm::vec2(size.width, size.height) - 1.0F, 0.01, 1);
      rays.push_back({.origin = eye, .direction = glm::normalize(glm::vec3(far) / far.w - eye)});
    }
    return rays;
  }

  void time_rays() const {
    Caster caster(device_.context(), scene_);
    caster.timer.emplace(device_.context());
    const auto rate = [&](auto cast, const std::vector<Caster::Ray>& rays) {
      (caster.*cast)(rays);
      const gpu::Timer::Span span = caster.timer->read().back();
      return static_cast<double>(rays.size()) / (span.end - span.begin) / 1e3;
    };
    const std::vector<Caster::Ray> first = camera_rays();
    std::vector<Caster::Ray> diffused;
    std::mt19937 engine(1);
    std::normal_distribution<float> normal;
    for (const Caster::Hit& hit : caster.nearest(first)) {
      const glm::vec3 any = glm::normalize(glm::vec3(normal(engine), normal(engine), normal(engine)));
      if (hit.instance != Caster::none)
        diffused.push_back({.origin = hit.start, .direction = glm::normalize(hit.normal + any)});
    }
    if (diffused.empty()) return;
    fmt::println("  million rays a second: {:.0f} from the camera, {:.0f} diffused, {:.0f} diffused for shadows",
                 rate(&Caster::nearest, first), rate(&Caster::nearest, diffused), rate(&Caster::any, diffused));
  }

  Device device_;
  Scene scene_;
  std::string stem_;
  Image picture_;
  SceneRenderer renderer_{device_, {.offline = true, .time_passes = true}};
  std::vector<PassTime> times_;
};

void run(std::span<char*> arguments) {
  const Device device = unwrap(Device::create());
  Size size = gi_capabilities(device).hardware ? Size{1920, 1080} : Size{320, 180};
  std::filesystem::path folder;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (const std::optional<Size> given = parse_size(arguments[i]))
      size = *given;
    else if (arguments[i] == std::string_view("-o") && i + 1 < arguments.size())
      folder = arguments[++i];
    else
      names.emplace_back(arguments[i]);
  }
  if (size.width < 8) fail(Code::bad_value, {}, "the picture must be 8 pixels wide or more");
  if (names.empty()) names = {LACQUER_CORNELL_BOX, "hills", "cave"};
  for (const std::string& name : names) {
    const std::filesystem::path stem = std::filesystem::path(name).stem().stem();
    fmt::println("{}, {}x{}, {}", stem.string(), size.width, size.height, device.adapter_name());
    const bool is_made = name == "hills" || name == "cave";
    Bench(device, is_made ? million_triangles(name == "cave") : unwrap(SceneFile::load(name)).scene(), size,
          folder.empty() ? "" : (folder / stem).string())
        .run();
  }
}

}  // namespace
}  // namespace lacquer

int main(int argc, char** argv) {
  const lacquer::Result<> result = lacquer::capture([&] { lacquer::run({argv + 1, argv + argc}); });
  if (!result) fmt::println(stderr, "{}", to_string(result.error()));
  return result ? 0 : 1;
}
