#include "scene/environment.h"

#include <cstring>
#include <numbers>
#include <random>

#include "base/vectors.h"
#include "gpu/bindings.h"
#include "shader/reflect.h"
#include "shader/wgsl/reader.h"
#include "shader/wgsl/writer.h"
#include "testing/errors.h"
#include "testing/files.h"
#include "testing/gpu.h"
#include "testing/pictures.h"

namespace lacquer::scene {
namespace {

using std::numbers::pi;

/// As in testdata/shading.wgsl.
struct Probe {
  Vec3 direction{};
  float roughness = 0, metallic = 0, clearcoat = 0, anisotropy = 0, translucency = 0;
  std::array<Vec4, 3> answers{};
};

std::vector<Probe> ask(std::string_view entry, const Environment& environment, std::vector<Probe> probes) {
  const gpu::Context& context = testing::shared_gpu();
  static EnvironmentMaps maps(context);
  const gpu::CommandEncoder encoder = context.create_encoder();
  maps.update(encoder, environment, {0.6F, 0.8F, 0}, {3, 3, 3});
  EXPECT_FALSE(maps.update(encoder, environment, {0.6F, 0.8F, 0}, {3, 3, 3}));

  const ir::FunctionRef function =
      wgsl::read(read_source(testing::project_path("src/scene/testdata/shading.wgsl"))).module.function(entry);
  const gpu::ComputePipeline pipeline = gpu::create_compute_pipeline(
      context, context.create_shader_module(wgsl::write({.functions = {function}})), entry);
  const std::size_t bytes = probes.size() * sizeof(Probe);
  const gpu::Buffer buffer =
      context.create_buffer(bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst | WGPUBufferUsage_CopySrc);
  wgpuQueueWriteBuffer(context.queue, buffer, 0, probes.data(), bytes);

  const gpu::Sampler sampler = gpu::create_smooth_sampler(context);
  std::vector light{gpu::bind(6, maps.radiance()), gpu::bind(7, sampler), gpu::bind(8, maps.irradiance()),
                    entry == "look" ? gpu::bind(10, maps.background()) : gpu::bind(9, maps.brdf_table())};
  const gpu::ComputePass pass(wgpuCommandEncoderBeginComputePass(encoder, nullptr));
  wgpuComputePassEncoderSetPipeline(pass, pipeline);
  for (std::uint32_t group = 0; const auto& entries : {std::vector{gpu::bind(0, buffer)}, light}) {
    const gpu::BindGroupLayout layout(wgpuComputePipelineGetBindGroupLayout(pipeline, group));
    wgpuComputePassEncoderSetBindGroup(pass, group++, gpu::create_bind_group(context, layout, entries), 0, nullptr);
  }
  wgpuComputePassEncoderDispatchWorkgroups(pass, probes.size(), 1, 1);
  wgpuComputePassEncoderEnd(pass);

  const gpu::Buffer readable = context.create_buffer(bytes, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
  wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer, 0, readable, 0, bytes);
  context.submit(encoder);
  std::memcpy(probes.data(), gpu::map_for_reading(context, readable, bytes), bytes);
  wgpuBufferUnmap(readable);
  return probes;
}

TEST(Brdf, WhiteSurfacesNeitherGainNorLoseLight) {
  std::vector<Probe> probes;
  for (const float cosine : {1.0F, 0.7F, 0.3F}) {
    for (const float roughness : {0.0F, 0.1F, 0.35F, 0.5F, 0.75F, 1.0F}) {
      const Vec3 eye{std::sqrt(1 - cosine * cosine), 0, cosine};
      for (const float metallic : {0.0F, 0.5F, 1.0F}) probes.push_back({eye, roughness, metallic});
      probes.push_back({.direction = eye, .roughness = roughness, .clearcoat = 1});
      probes.push_back({.direction = eye, .roughness = roughness, .translucency = 0.5});
      probes.push_back({.direction = eye, .roughness = roughness, .metallic = 1, .anisotropy = 0.7});
    }
  }
  for (const Probe& probe : ask("furnace", {.kind = Environment::Kind::color}, probes)) {
    SCOPED_TRACE(fmt::format("cosine {}, roughness {}, metallic {}, coat {}, anisotropy {}", probe.direction[2],
                             probe.roughness, probe.metallic, probe.clearcoat, probe.anisotropy));
    EXPECT_NEAR(probe.answers[0][1], 1, 0.002);
    // The lamps are too far apart for a sharper highlight.
    if (probe.roughness < 0.3) continue;
    const bool brushed = probe.anisotropy > 0;  // For which the table is only an approximation.
    EXPECT_LT(probe.answers[1][1], brushed ? 1.025 : 1.01);
    EXPECT_GT(probe.answers[1][1], brushed ? 0.9 : 0.99);
  }
}

std::vector<Probe> random_probes() {
  std::mt19937 random(7);
  std::normal_distribution<float> normal;
  std::vector<Probe> probes(64);
  for (Probe& probe : probes)
    probe.direction = to_array(glm::normalize(glm::vec3{normal(random), normal(random), normal(random)}));
  return probes;
}

/// Light of 1 + d towards each direction d. Any even blur of that is 1 + kd, and k is 2/3 for a cosine.
TEST(Environment, APictureIsMappedTurnedAndBlurredAsTheMathsSays) {
  const auto ramp = [](int x, int y) {
    const double around = ((x + 0.5) / 256 - 0.5) * 2 * pi, down = (y + 0.5) / 128 * pi;
    return testing::Rgba{1 + std::sin(down) * std::sin(around), 1 + std::cos(down),
                         1 - std::sin(down) * std::cos(around), 1};
  };
  const auto image = std::make_shared<Image>(testing::paint({256, 128}, PixelFormat::rgba32f, ramp));
  std::vector<Probe> probes = random_probes();
  for (Probe& probe : probes) probe.roughness = 1;  // At which GGX, seen square on, is a cosine.
  for (const Probe& probe :
       ask("look", {.kind = Environment::Kind::image, .image = image, .intensity = 2, .rotation = 90}, probes)) {
    const auto [x, y, z] = probe.direction;
    const Vec3 unturned{-z, y, x};
    for (int axis = 0; axis < 3; ++axis) {
      EXPECT_NEAR(probe.answers[0][axis], 2 * (1 + unturned[axis]), 0.01);
      EXPECT_NEAR(probe.answers[1][axis], 2 * (1 + unturned[axis] * 2 / 3), 0.02);
      EXPECT_NEAR(probe.answers[2][axis], 2 * (1 + unturned[axis] * 2 / 3), 0.05);
    }
  }
}

TEST(Environment, TheSkyIsBlueAndBrightestNearTheSun) {
  const auto probes = ask("look", {}, {{{-0.6F, 0.8F, 0}}, {{0.6F, 0.8F, 0}}});
  const Vec4 away = probes[0].answers[0], towards = probes[1].answers[0];
  EXPECT_GT(away[2], 2 * away[0]);
  EXPECT_GT(towards[0], 2 * away[0]);
}

TEST(Environment, FaultsAreReported) {
  EXPECT_FAILURE(ask("look", {.kind = Environment::Kind::image}, {{}}), "has none");
  EXPECT_FAILURE(ask("look", {.intensity = NAN}, {{}}), "not a number");
}

}  // namespace
}  // namespace lacquer::scene
