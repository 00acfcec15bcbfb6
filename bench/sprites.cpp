// lacquer-bench-sprites [WxH]: the 2D pipeline's passes, fused and not, and the CPU time of 100,000 sprites.

#include <lacquer/sprites.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <ranges>

#include "base/failure.h"
#include "base/text.h"
#include "bench/measure.h"
#include "gpu/texture.h"
#include "graph/executor.h"
#include "sprites/grade_graph.h"

namespace lacquer::bench {
namespace {

constexpr int rounds = 15;
constexpr std::size_t sprite_count = 100'000;

/// Noise defeats frame-buffer compression. The mask keeps half floats under 1.
Image make_noise(Size size, PixelFormat format) {
  Image image{.size = size, .format = format, .pixels = std::vector<std::byte>(size.area() * bytes_per_pixel(format))};
  std::minstd_rand random(1);
  const unsigned mask = format == PixelFormat::rgba8 ? 0xff : 0x3b;
  for (std::byte& each : image.pixels) each = static_cast<std::byte>(random() >> 8 & mask);
  return image;
}

/// One way to run the frame's graph.
struct Contender {
  Contender(const gpu::Context& context, const graph::Graph& graph, Fusion fusion, PassForm form, Size size)
      : executor(context) {
    graph::Profile profile = graph::profile_for(context);
    profile.form = form;
    graph::Scheduler scheduler(context, profile);
    whole = *scheduler.schedule(graph, fusion, true);
    whole.wait();
    if (const Diagnostic* error = whole.error()) throw Failure(*error);

    // The others stay in the plan, at its end and with no pipeline, so that their images have a place.
    const auto is_full_size = [&](const graph::Pass& pass) { return graph[pass.nodes.back()].desc.size == size; };
    for (const auto& [pass, pipeline] : std::views::zip(whole.plan.passes, whole.pipelines))
      if (is_full_size(pass)) full_size.pipelines.push_back(pipeline);
    full_size.plan = whole.plan;
    std::ranges::stable_partition(full_size.plan.passes, is_full_size);
  }

  graph::Executor executor;
  graph::Schedule whole;
  graph::Schedule full_size;  ///< Without the small passes of the bloom and the fog, which all plans share.
  std::vector<double> whole_ms, full_size_ms;
};

void time_grade(const Device& device, Size size, std::uint32_t render_scale) {
  const gpu::Context& context = device.context();
  const Size scene_size{render_scale * size.width, render_scale * size.height};
  const gpu::Texture scene = gpu::create_texture(context, scene_size, WGPUTextureFormat_RGBA8UnormSrgb);
  const gpu::Texture effects = gpu::create_texture(context, size, WGPUTextureFormat_RGBA16Float);
  const gpu::Texture target = gpu::create_texture(context, size, WGPUTextureFormat_RGBA8Unorm);
  gpu::upload(context, scene, make_noise(scene_size, PixelFormat::rgba8).pixels);
  gpu::upload(context, effects, make_noise(size, PixelFormat::rgba16f).pixels);

  Grade grade;
  grade.cel().enabled = grade.atmosphere().enabled = true;
  for (const char* knob : {"fog", "rain"}) unwrap(grade.atmosphere().set(knob, 0.3));
  unwrap(grade.bloom().set("threshold", 0.1));
  const std::vector<Lantern> lanterns(8, {.radius = {400, 300}});
  GradeFrame frame{.scene = {scene.handle, scene.view},
                   .effects = FrameTexture(effects.handle, effects.view),
                   .target = {target.handle, target.view},
                   .lanterns = lanterns};
  frame.scene.opaque = true;
  std::vector<std::string> fallbacks;
  LastingTextures none;
  const sprites::Graded graded = sprites::capture_grade(grade, frame, {}, false, fallbacks);
  const graph::Graph graph = sprites::compose_grade(graded, frame, none);

  Contender all[] = {{context, graph, Fusion::full, graph::profile_for(context).form, size},
                     {context, graph, Fusion::per_effect, PassForm::fragment, size},
                     {context, graph, Fusion::per_effect, PassForm::compute, size}};
  gpu::Timer timer(context);
  const int frames = context.adapter_type == WGPUAdapterType_CPU ? 1 : 30;
  const auto time = [&](Contender& each, const graph::Schedule& schedule) {
    return time_on_gpu(context, timer, frames,
                       [&](WGPUCommandEncoder encoder) { each.executor.record(encoder, graph, schedule, nullptr); });
  };
  for (int round = 0; round < rounds; ++round) {
    for (Contender& each : all) {
      each.whole_ms.push_back(time(each, each.whole));
      each.full_size_ms.push_back(time(each, each.full_size));
    }
  }

  fmt::println("\nrender_scale {:<12} full-size passes   their time   whole frame", render_scale);
  for (const auto& [each, name] : std::views::zip(all, std::array{"fused", "one each, fragment", "one each, compute"}))
    fmt::println("  {:<23} {:>16} {:9.4f} ms  {:9.4f} ms", name, each.full_size.pipelines.size(),
                 median(each.full_size_ms), median(each.whole_ms));
  const auto gain = [&](std::vector<double> Contender::* samples) {
    return std::min(median(all[1].*samples), median(all[2].*samples)) / median(all[0].*samples);
  };
  fmt::println("  {:<40} {:11.2f}x {:12.2f}x", "fused, against the faster of those", gain(&Contender::full_size_ms),
               gain(&Contender::whole_ms));
}

void time_sprites(const Device& device) {
  const gpu::Context& context = device.context();
  constexpr Size size{640, 360};
  std::vector<Sprite> sprites(sprite_count);
  std::minstd_rand random(2);
  const auto up_to = [&](std::uint32_t limit) { return static_cast<std::uint16_t>(random() % limit); };
  for (Sprite& sprite : sprites)
    sprite = {.position = {1.0f * up_to(size.width), 1.0f * up_to(size.height)},
              .region = {up_to(250), up_to(250), 2, 2}};
  const SpriteBatch batch{std::make_shared<const Image>(make_noise({256, 256}, PixelFormat::rgba8)), sprites};

  SpriteRenderer renderer(device);
  std::vector<double> samples;
  std::size_t draws = 0;
  for (int frame = 0; frame < 2 * rounds; ++frame) {
    for (Sprite& sprite : sprites) sprite.rotation += 1;
    const gpu::CommandEncoder encoder = context.create_encoder();
    const auto start = std::chrono::steady_clock::now();
    draws = unwrap(renderer.record(encoder, {.size = size, .camera = {{320, 180}}, .scene = {&batch, 1}})).draws;
    samples.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    context.submit(encoder);
    context.wait();
  }
  fmt::println("\n{} sprites that all change: {} draw, {:.3f} ms of CPU to upload and record", sprite_count, draws,
               median(samples));
}

}  // namespace
}  // namespace lacquer::bench

int main(int argc, char** argv) {
  using namespace lacquer;
  const Result<> result = capture([&] {
    const std::optional<Size> size = parse_size(argc > 1 ? argv[1] : "3840x2160");
    if (!size) fail(Code::bad_value, {}, "usage: lacquer-bench-sprites [WxH]");
    const Device device = unwrap(Device::create());
    fmt::println("{}, {}x{}: cel, atmosphere, bloom, composite and encoding to 8 bits", device.adapter_name(),
                 size->width, size->height);
    for (const std::uint32_t render_scale : {1, 2}) bench::time_grade(device, *size, render_scale);
    bench::time_sprites(device);
  });
  if (!result) fmt::println(stderr, "{}", to_string(result.error()));
  return result ? 0 : 1;
}
