// The renderer as a host drives it: its own textures, and one encoder for each frame.

#include <wgpu.h>

#include <thread>

#include "effects/effects_test.h"
#include "gpu/texture.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

using State = FrameReport::State;
constexpr WGPUTextureFormat half_format = WGPUTextureFormat_RGBA16Float;

class Host : public ::testing::Test {
 protected:
  Host() { load(noise({40, 24}, 3, true), half_format, half_format); }

  void load(const Image& image, WGPUTextureFormat source_format, WGPUTextureFormat target_format) {
    image_ = image;
    source_ = gpu::create_texture(gpu_, image.size, source_format);
    target_ = gpu::create_texture(gpu_, image.size, target_format);
    gpu::upload(gpu_, source_, image.pixels);
  }

  static FrameTexture of(const gpu::Texture& texture) { return {texture.handle, texture.view}; }
  Frame frame(double time = 0) const { return {of(source_), of(target_), time}; }

  FrameReport draw(const Stack& stack, const Frame& now) {
    const gpu::CommandEncoder encoder = gpu_.create_encoder();
    const FrameReport report = unwrap(renderer_.record(encoder, stack, now));
    gpu_.submit(encoder);
    return report;
  }

  Image read(const gpu::Texture& texture) const {
    Image image{texture.size, texture.format == half_format ? PixelFormat::rgba16f : PixelFormat::rgba8, {}};
    image.pixels.resize(image.size.area() * bytes_per_pixel(image.format));
    gpu::download(gpu_, texture, image.pixels);
    return image;
  }

  Image expected(const Stack& stack, double time = 0) { return render(offline_, stack, image_, time); }

  static Stack ten_effects() {
    Stack stack = stack_of(reference_chain);
    for (const char* name : {"box_blur", "private_state"}) unwrap(stack.add(awkward(name)));
    return stack;
  }

  const gpu::Context& gpu_ = shared_gpu();
  Renderer renderer_{shared_device()};
  ImageRenderer offline_{shared_device()};
  Image image_;
  gpu::Texture source_;
  gpu::Texture target_;
};

Rgba grey(double level) { return {level, level, level, 1}; }

TEST_F(Host, ARampShowsUnchangedOnEveryKindOfTarget) {
  const Image ramp = paint({256, 4}, PixelFormat::rgba8, [](int x, int) { return grey(x / 255.0); });
  const Image light =
      paint(ramp.size, PixelFormat::rgba16f, [](int x, int) { return grey(srgb_to_linear(x / 255.0)); });
  const std::array formats{WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_BGRA8Unorm,
                           WGPUTextureFormat_BGRA8UnormSrgb};
  for (const WGPUTextureFormat target : formats) {
    for (const WGPUTextureFormat source : {formats[0], formats[1], half_format}) {
      load(source == half_format ? light : ramp, source, target);
      draw(Stack(), frame());
      EXPECT_TRUE(alike(read(target_), ramp, 0)) << source << " to " << target;
    }
  }
}

TEST_F(Host, DitherIsUnbiasedWithinOneCodeAndKeepsBlack) {
  const Image shadows = paint({64, 512}, PixelFormat::rgba16f, [](int x, int) { return grey(0.02 * x / 63); });
  for (const WGPUTextureFormat target : {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_RGBA8UnormSrgb}) {
    load(shadows, half_format, target);
    draw(Stack(), frame());
    const Image dithered = read(target_);
    for (int x = 0; x < 64; ++x) {
      const double exact = 255 * linear_to_srgb(pixel_at(shadows, x, 0)[0]);
      double sum = 0;
      for (int y = 0; y < 512; ++y) {
        const double code = 255 * pixel_at(dithered, x, y)[0];
        ASSERT_LT(std::abs(code - exact), 1) << x;
        sum += code;
      }
      EXPECT_NEAR(sum / 512, exact, 0.04) << x;
    }
  }
}

TEST_F(Host, TogglingEveryFrameNeverWaitsAndIsAlwaysRight) {
  Stack stack = ten_effects();
  stack.find("sepia")->enabled = false;
  unwrap(renderer_.prepare(stack, frame()));
  int unfused_frames = 0;
  for (std::size_t i = 0; i < 12; ++i) {
    Entry& entry = *stack.find(stack.order()[i * 3 % 10].entry->effect()->name);
    entry.enabled = !entry.enabled;
    const FrameReport report = draw(stack, frame());
    EXPECT_FALSE(report.waited);
    EXPECT_NE(report.state, State::stale);
    unfused_frames += report.state == State::unfused;
    EXPECT_TRUE(same_picture(read(target_), expected(stack))) << i;
  }
  EXPECT_GT(unfused_frames, 0);
}

TEST_F(Host, ANewEffectShowsOnceItHasCompiled) {
  Stack stack = stack_of({"sepia"});
  const Image before = expected(stack);
  EXPECT_TRUE(draw(stack, frame()).waited);
  unwrap(stack.add("posterize"));
  const Image after = expected(stack);
  for (FrameReport report{.state = State::stale}; report.state != State::planned; std::this_thread::yield()) {
    report = draw(stack, frame());
    ASSERT_FALSE(report.waited);
    ASSERT_TRUE(same_picture(read(target_), report.state == State::stale ? before : after));
  }
}

TEST_F(Host, ASteadyFrameCreatesNothing) {
  Stack stack = ten_effects();
  Entry& sepia = *stack.find("sepia");
  sepia.weight = 0.5;
  unwrap(renderer_.prepare(stack, frame()));
  draw(stack, frame());
  const std::uint64_t created = renderer_.stats().created;
  for (int i = 1; i <= 200; ++i) {
    sepia.weight = i / 201.0f;
    unwrap(sepia.set("intensity", i / 200.0));
    ASSERT_EQ(draw(stack, frame(i / 60.0)).state, State::planned);
  }
  EXPECT_EQ(renderer_.stats().created, created);
}

TEST_F(Host, InactiveEffectsCostNothing) {
  Stack stack = stack_of({awkward("box_blur"), awkward("unbounded") + ":weight=0"});
  stack.find("box_blur")->enabled = false;
  EXPECT_EQ(draw(stack, frame()).passes, 1);
  EXPECT_EQ(renderer_.stats().pool_bytes, 0);
  EXPECT_TRUE(alike(read(target_), image_, 0));
}

TEST_F(Host, AThousandResizesLeaveCountsAndBytesFlat) {
  const Stack stack = ten_effects();
  unwrap(renderer_.prepare(stack, frame()));
  const auto census = [&] {
    WGPUGlobalReport all{};
    gpu_.wait();
    wgpuGenerateReport(gpu_.instance, &all);
    return std::array{renderer_.stats().objects,
                      renderer_.stats().pool_bytes,
                      all.hub.textures.numKeptFromUser,
                      all.hub.textureViews.numKeptFromUser,
                      all.hub.buffers.numKeptFromUser,
                      all.hub.bindGroups.numKeptFromUser,
                      all.hub.computePipelines.numKeptFromUser,
                      all.hub.renderPipelines.numKeptFromUser};
  };
  const auto draw_at = [&](Size size) {
    source_ = gpu::create_texture(gpu_, size, half_format);
    target_ = gpu::create_texture(gpu_, size, half_format);
    EXPECT_FALSE(draw(stack, frame()).waited);
  };
  draw_at({40, 24});
  const auto before = census();
  for (std::uint32_t i = 0; i < 1000; ++i) draw_at({1 + i % 40, 1 + i / 40});
  draw_at({40, 24});
  EXPECT_EQ(census(), before);
}

TEST_F(Host, PhaseByPhaseInOneEncoderEqualsTheWhole) {
  Stack stack(shared_library());
  unwrap(stack.add(unwrap(make_effect("return textureSample(source, s, uv) * 0.5;", "// @effect phase=hdr_post"))));
  unwrap(stack.add("vignette"));
  const gpu::Texture between = gpu::create_texture(gpu_, image_.size, half_format);
  const gpu::CommandEncoder encoder = gpu_.create_encoder();
  unwrap(renderer_.record(encoder, stack, {.source = of(source_), .target = of(between), .last = Phase::hdr_post}));
  unwrap(renderer_.record(encoder, stack, {.source = of(between), .target = of(target_), .first = Phase::ldr_post}));
  gpu_.submit(encoder);
  EXPECT_TRUE(same_picture(read(target_), expected(stack)));
}

TEST_F(Host, TwoRecordsInOneEncoderKeepTheirOwnValues) {
  Stack stack = stack_of({"sepia:intensity=0.2"});
  const Image first = expected(stack);
  const gpu::Texture other = gpu::create_texture(gpu_, image_.size, half_format);
  const gpu::CommandEncoder encoder = gpu_.create_encoder();
  unwrap(renderer_.record(encoder, stack, {of(source_), of(other)}));
  unwrap(stack.find("sepia")->set("intensity", 1));
  unwrap(renderer_.record(encoder, stack, frame()));
  gpu_.submit(encoder);
  EXPECT_TRUE(same_picture(read(other), first));
  EXPECT_TRUE(same_picture(read(target_), expected(stack)));
}

TEST_F(Host, ALiveClockDoesNotJumpWhenItsRateChanges) {
  Stack stack = stack_with("return vec4(p.x);",
                           "// @param x float 0 rate=y\n// @param y float 1\nstruct P { x: f32, y: f32 } @group(0) "
                           "@binding(2) var<uniform> p: P;");
  draw(stack, frame(10));
  unwrap(stack.find("test")->set("y", 3));
  draw(stack, frame(10));
  draw(stack, frame(11));
  EXPECT_EQ(pixel_at(read(target_), 0, 0)[0], 13);
}

TEST_F(Host, ATargetOfAnotherSizeIsFilled) {
  load(paint({2, 2}, PixelFormat::rgba16f, [](int x, int) { return grey(x); }), half_format, half_format);
  target_ = gpu::create_texture(gpu_, {1, 3}, half_format);
  draw(Stack(), frame());
  EXPECT_TRUE(alike(read(target_), paint({1, 3}, PixelFormat::rgba16f, [](int, int) { return grey(0.5); }), 0.002));
}

TEST_F(Host, EachPassIsTimed) {
  renderer_ = Renderer(shared_device(), {.time_passes = true});
  draw(stack_of({"sepia", awkward("unbounded"), "vignette"}), frame());
  const std::vector<PassTime> times = unwrap(renderer_.pass_times());
  ASSERT_EQ(times.size(), 2);
  EXPECT_EQ(times[1].effects, (std::vector<std::string>{"unbounded", "vignette"}));
  EXPECT_GT(times[1].milliseconds, 0);
  EXPECT_TRUE(unwrap(renderer_.pass_times()).empty());
}

TEST_F(Host, MistakesAreErrors) {
  const auto record = [&](const std::function<void(Frame&)>& spoil) {
    Frame spoiled = frame();
    spoil(spoiled);
    return renderer_.record(gpu_.create_encoder(), Stack(), spoiled);
  };
  EXPECT_TRUE(fails_with(record([](Frame& f) { f.target = f.source; }), "different textures"));
  EXPECT_TRUE(fails_with(record([](Frame& f) { f.source.view = nullptr; }), "null"));
  EXPECT_TRUE(fails_with(record([](Frame& f) { f.source.size = {}; }), "empty"));
  EXPECT_TRUE(fails_with(record([](Frame& f) { f.target.format = WGPUTextureFormat_Depth32Float; }), "not supported"));
  EXPECT_TRUE(fails_with(record([](Frame& f) { f.target.usage = WGPUTextureUsage_CopyDst; }), "RenderAttachment"));
}

TEST_F(Host, AShaderPastTheDevicesLimitsLeavesTheLastStackRunning) {
  const Stack greedy = stack_with("return vec4f();", R"(// @pass output entry=fill
      @group(0) @binding(3) var result: texture_storage_2d<rgba16float, write>;
      @compute @workgroup_size(256, 256) fn fill() { textureStore(result, vec2(0), vec4(1.0)); })");
  EXPECT_TRUE(fails_with(renderer_.prepare(greedy, frame()), "test:3:"));
  const Stack good = stack_of({"sepia"});
  draw(good, frame());
  const FrameReport report = draw(greedy, frame());
  EXPECT_EQ(report.state, State::stale);
  EXPECT_EQ(report.error.value().code, Code::limit);
  EXPECT_TRUE(same_picture(read(target_), expected(good)));
}

}  // namespace
}  // namespace lacquer::testing
