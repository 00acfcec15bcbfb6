// A camera walks through volumes, and the picture is judged.

#include "effects/volumes/volumes_test.h"
#include "gpu/texture.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

constexpr double grey = 0.4;  ///< The sRGB code of the source.

class Walk : public ::testing::Test {
 protected:
  Walk() {
    const double light = srgb_to_linear(grey);
    gpu::upload(gpu_, source_,
                paint(size, PixelFormat::rgba16f, [&](int, int) { return Rgba{light, light, light, 1}; }).pixels);
  }

  Frame frame(double time = 0) const { return {{source_.handle, source_.view}, {target_.handle, target_.view}, time}; }

  /// The red of one pixel, as an sRGB code.
  double draw(const Volumes& volumes, const Stack& look, float x, double time = 0) {
    volumes.resolve(look, {x, 0, 0}, profile_);
    const gpu::CommandEncoder encoder = gpu_.create_encoder();
    report_ = unwrap(renderer_.record(encoder, profile_.stack, frame(time)));
    gpu_.submit(encoder);
    const bool holds_light = target_.format == WGPUTextureFormat_RGBA16Float;
    Image image{size, holds_light ? PixelFormat::rgba16f : PixelFormat::rgba8, {}};
    image.pixels.resize(size.area() * bytes_per_pixel(image.format));
    gpu::download(gpu_, target_, image.pixels);
    EXPECT_FALSE(report_.waited) << x;
    EXPECT_NE(report_.state, FrameReport::State::stale) << x;
    const double red = pixel_at(image, 3, 3)[0];
    return holds_light ? linear_to_srgb(red) : red;
  }

  EffectOverride table(double low, double high) const {
    return {"lut", {{"file", folder_.write(fmt::format("{}-{}.cube", low, high), linear_table(low, high)).string()}}};
  }

  static constexpr Size size{32, 32};
  const gpu::Context& gpu_ = shared_gpu();
  gpu::Texture source_ = gpu::create_texture(gpu_, size, WGPUTextureFormat_RGBA16Float);
  gpu::Texture target_ = gpu::create_texture(gpu_, size, WGPUTextureFormat_RGBA16Float);
  TemporaryFolder folder_;
  Renderer renderer_{shared_device()};
  ActiveProfile profile_;
  FrameReport report_;
};

TEST_F(Walk, TablesFadeInAndCrossFadeWithNoUnfusedFrame) {
  const Volumes volumes = world_of({ramp(1, 0, {table(1, 0)}), ramp(2, -0.5, {table(0, 0.25)})});
  for (const bool has_own : {false, true}) {
    Stack look(shared_library());
    if (has_own) unwrap(look.add("lut", table(0.75, 1).params));
    unwrap(volumes.prepare(renderer_, look, frame()));
    for (int step = -2; step < 36; ++step) {
      const float x = static_cast<float>(step) / 20;
      const double outside = has_own ? std::lerp(0.75, 1, grey) : grey;
      const double in_first = std::lerp(outside, 1 - grey, std::clamp<double>(x, 0, 1));
      const double in_both = std::lerp(in_first, grey / 4, std::clamp(x - 0.5, 0.0, 1.0));
      EXPECT_NEAR(draw(volumes, look, x), in_both, 0.5 / 255) << x << ' ' << has_own;
      EXPECT_EQ(report_.state, FrameReport::State::planned) << x << ' ' << has_own;
    }
  }
}

TEST_F(Walk, APreparedWalkCompilesNothing) {
  const Volumes volumes = world_of({ramp(1, 0, {{"vignette"}}), ramp(2, -0.5, {{.use = "sepia", .enabled = false}})});
  const Stack look = stack_of({"sepia"});
  unwrap(volumes.prepare(renderer_, look, frame()));
  draw(volumes, look, -1);
  const std::uint64_t created = renderer_.stats().created;
  for (int step = -2; step < 18; ++step) {
    draw(volumes, look, static_cast<float>(step) / 10);
    EXPECT_EQ(report_.state, FrameReport::State::planned) << step;
    EXPECT_EQ(report_.passes, 1);
  }
  // A pipeline that is new to the view needs a bind group, but no more than that.
  EXPECT_LE(renderer_.stats().created - created, volumes.reachable(look).size());
}

TEST_F(Walk, NoFrameWaitsThoughOnlyTheStartWasPrepared) {
  target_ = gpu::create_texture(gpu_, size, WGPUTextureFormat_RGBA8UnormSrgb);
  const Volumes volumes = world_of({ramp(1, 0, {table(1, 0), {"gaussian_blur"}}),
                                    ramp(2, -0.5, {table(0, 0.25), {"bloom"}, {"tonemap"}, {"posterize"}}),
                                    ramp(3, -1, {{.use = "sepia", .enabled = false}})});
  const Stack look = stack_of({"sepia"});
  unwrap(renderer_.prepare(resolved(volumes, look, {-1, 0, 0}).stack, frame()));
  const double outside = draw(volumes, look, -1);
  for (int step = 0; step < 10; ++step) draw(volumes, look, static_cast<float>(step) / 4);
  EXPECT_LT(draw(volumes, look, 3), outside - 0.1);
}

TEST_F(Walk, AClockDoesNotJumpWhenItsRateAndItsImageChange) {
  unwrap(shared_library().add("ticking", effect_text("return vec4(vec3(settings.clock), 1.0);", R"(// @effect space=srgb
    // @image file table=true
    // @param speed float 0.125
    // @param clock float 0 rate=speed wrap=1
    struct Settings { speed: f32, clock: f32 }
    @group(0) @binding(2) var<uniform> settings: Settings;
    @group(0) @binding(3) var file: texture_2d<f32>;)")));
  const Volumes volumes = world_of({ramp(1, 0, {{"ticking", {{"speed", 0.25}, table(0, 1).params[0]}}})});
  const Stack look = stack_of({"ticking"});
  unwrap(volumes.prepare(renderer_, look, frame()));
  double before = draw(volumes, look, -1, 1001);
  for (int step = 1; step < 14; ++step) {
    const double now = draw(volumes, look, static_cast<float>(step) / 10, 1001 + step * 0.25);
    EXPECT_NEAR(now - before, 0.25 * std::lerp(0.125, 0.25, std::min(step - 1, 10) / 10.0), 0.002) << step;
    before = now;
  }
}

}  // namespace
}  // namespace lacquer::testing
