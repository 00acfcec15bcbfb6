// Pictures against arithmetic on the CPU.

#include <cmath>
#include <numbers>

#include "effects/effects_test.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

constexpr Size size{37, 23};
constexpr double code = 1.0 / 255;

class Pixels : public ::testing::Test {
 protected:
  using Oracle = std::function<Rgba(int x, int y)>;

  ::testing::AssertionResult gives(const Stack& stack, const Oracle& oracle, double tolerance = code, double time = 0) {
    return alike(render(renderer_, stack, source_, time), paint(size, PixelFormat::rgba32f, oracle), tolerance);
  }

  /// For an effect that works on sRGB codes, one pixel at a time.
  Oracle in_srgb(const std::function<double(const Rgba& color, int channel, double u, double v)>& shade) const {
    return [=, this](int x, int y) {
      Rgba color = at(x, y), result = color;
      for (int c = 0; c < 3; ++c) color[c] = linear_to_srgb(color[c]);
      for (int c = 0; c < 3; ++c)
        result[c] = srgb_to_linear(shade(color, c, (x + 0.5) / size.width, (y + 0.5) / size.height));
      return result;
    };
  }

  static double luma(const Rgba& color) { return 0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2]; }
  Rgba at(int x, int y) const { return pixel_at(source_, x, y); }

  Image source_ = noise(size, 5, true);
  ImageRenderer renderer_{shared_device()};
};

TEST_F(Pixels, Sepia) {
  const std::array tone{1.2, 1.0, 0.8};
  EXPECT_TRUE(gives(stack_of({"sepia:intensity=0.7"}), in_srgb([&](const Rgba& color, int c, double, double) {
                      return std::lerp(color[c], luma(color) * tone[c], 0.7);
                    })));
}

TEST_F(Pixels, ColorGrading) {
  const auto grade = [](Rgba color, int c, double, double) {
    for (double& each : color) each = (each * 1.1 - 0.5) * 0.8 + 0.5;
    const double saturated = std::max(0.0, std::lerp(luma(color), color[c], 0.6));
    return std::clamp(std::pow(saturated, 1 / 1.3) + std::array{0.05, -0.02, -0.05}[c], 0.0, 1.0);
  };
  EXPECT_TRUE(
      gives(stack_of({"color_grading:brightness=1.1,contrast=0.8,saturation=0.6,gamma=1.3,temperature=0.5,tint=-0.2"}),
            in_srgb(grade)));
}

TEST_F(Pixels, Vignette) {
  const auto darken = [](const Rgba& color, int c, double u, double v) {
    const double t = std::clamp((std::hypot(u - 0.5, v - 0.5) * std::numbers::sqrt2 - 0.3) / 0.5, 0.0, 1.0);
    return color[c] * (1 - 0.9 * t * t * (3 - 2 * t));
  };
  EXPECT_TRUE(gives(stack_of({"vignette:intensity=0.9,radius=0.3,smoothness=0.5"}), in_srgb(darken)));
}

TEST_F(Pixels, ColorSplit) {
  EXPECT_TRUE(gives(stack_of({fmt::format("color_split:offset_r={},offset_b={}", 2.0 / size.width, 3.0 / size.width)}),
                    [&](int x, int y) { return Rgba{at(x + 2, y)[0], at(x, y)[1], at(x - 3, y)[2], 1}; }));
}

TEST_F(Pixels, LinearSamplesMatchBilinearInterpolation) {
  EXPECT_TRUE(gives(stack_of({awkward("warp_linear")}), [&](int x, int y) {
    const double px = ((x + 0.5) / size.width * 1.09 - 0.031) * size.width - 0.5, left = std::floor(px);
    const double py = ((y + 0.5) / size.height * 1.09 - 0.057) * size.height - 0.5, top = std::floor(py);
    Rgba color;
    for (int c = 0; c < 4; ++c)
      color[c] = std::lerp(std::lerp(at(left, top)[c], at(left + 1, top)[c], px - left),
                           std::lerp(at(left, top + 1)[c], at(left + 1, top + 1)[c], px - left), py - top);
    return color;
  }));
}

TEST_F(Pixels, OffsetsAndLoadsClampAtTheEdge) {
  EXPECT_TRUE(gives(
      stack_of({awkward("branchy")}), [&](int x, int y) { return at(x, y)[1] > 0.5 ? at(x + 2, y - 1) : at(x, y); },
      0));
  EXPECT_TRUE(gives(
      stack_with("return textureLoad(source, vec2u(pos.xy) + vec2u(5, 0), 0);"),
      [&](int x, int y) { return at(x + 5, y); }, 0));
}

TEST_F(Pixels, AHelperCanBeHandedTheTexture) {
  EXPECT_TRUE(gives(stack_of({awkward("box_blur")}), [&](int x, int y) {
    Rgba sum{};
    for (int i = 0; i < 100; ++i) sum[i % 4] += at(x + i / 4 % 5 - 2, y + i / 20 - 2)[i % 4] / 25;
    return sum;
  }));
}

TEST_F(Pixels, DiscardLeavesThePixelAsItWas) {
  EXPECT_TRUE(gives(stack_of({awkward("discarding")}), [&](int x, int y) {
    const Rgba color = at(x, y);
    return color[0] < 0.3 ? color : Rgba{1 - color[0], color[2], color[1], 1};
  }));
}

TEST_F(Pixels, DerivativesAreDifferencesWithinAQuad) {
  EXPECT_TRUE(gives(stack_of({awkward("derivatives")}), [&](int x, int y) {
    return Rgba{std::abs(at(x | 1, y)[0] - at(x & ~1, y)[0]), std::abs(at(x, y | 1)[1] - at(x, y & ~1)[1]), at(x, y)[2],
                1};
  }));
}

TEST_F(Pixels, WeightFadesAgainstTheEntrysOwnInput) {
  Stack stack = stack_with("return textureSample(source, s, uv).gbra;");
  unwrap(stack.add(unwrap(make_effect("return vec4(1.0);"))))->weight = 0.25;
  EXPECT_TRUE(gives(stack, [&](int x, int y) {
    return Rgba{0.75 * at(x, y)[1] + 0.25, 0.75 * at(x, y)[2] + 0.25, 0.75 * at(x, y)[0] + 0.25, 1};
  }));
}

TEST_F(Pixels, FadingDoesNotRevealHiddenColour) {
  source_ = paint(size, PixelFormat::rgba16f, [](int, int) { return Rgba{0, 1, 0, 0}; });
  Stack stack = stack_with("return vec4(1.0, 0.0, 0.0, 1.0);");
  stack.find("test")->weight = 0.5;
  EXPECT_TRUE(gives(stack, [](int, int) { return Rgba{1, 0, 0, 0.5}; }));
}

TEST_F(Pixels, AnOpaqueSourceIsNotPremultipliedInAPassOfItsOwn) {
  const Stack stack = stack_with("return textureGather(0, source, s, uv);", "// @effect alpha=premultiplied");
  Image result;
  EXPECT_EQ(unwrap(renderer_.render(stack, source_, result)).passes, 1);
  EXPECT_EQ(unwrap(renderer_.render(stack, noise(size, 5), result)).passes, 2);
}

TEST_F(Pixels, ACallThatGivesTheUvStillHasItsSideEffects) {
  const Stack stack =
      stack_with("let color = textureSample(source, s, counted(uv)); return vec4(calls, color.gba);",
                 "var<private> calls: f32; fn counted(uv: vec2f) -> vec2f { calls += 1.0; return uv; }");
  EXPECT_TRUE(gives(stack, [&](int x, int y) { return Rgba{1, at(x, y)[1], at(x, y)[2], 1}; }));
}

TEST_F(Pixels, ThereIsOneMipLevel) {
  const Stack stack =
      stack_with("return vec4(f32(textureNumLevels(source)), f32(7u / (textureNumLevels(source) - 1u)), 0.0, 1.0);");
  EXPECT_TRUE(gives(stack, [](int, int) { return Rgba{1, 7, 0, 1}; }));  // In WGSL, x / 0 is x.
}

TEST_F(Pixels, EveryKindOfSettingReachesTheShader) {
  Stack stack = stack_with("return vec4(p.tint.g + f32(p.count), p.turn, p.lights[1].v.y + p.m[1].x, p.on);",
                           "// @param tint color #808080\n// @param turn angle 90deg\n// @param on bool true\n"
                           "struct L { v: vec4f } struct P { count: i32, tint: vec3f, turn: f32, on: f32, lights: "
                           "array<L, 2>, m: mat3x3f }\n"
                           "@group(0) @binding(2) var<uniform> p: P;");
  Entry& entry = *stack.find("test");
  unwrap(entry.set("count", -3));
  unwrap(entry.set("lights[1].v", {0, 0.25, 0, 0}));
  unwrap(entry.set("m[1]", "0.5, 0, 0"));
  EXPECT_TRUE(gives(stack, [](int, int) { return Rgba{0.21586 - 3, std::numbers::pi / 2, 0.75, 1}; }));
}

TEST_F(Pixels, ClocksAdvanceAndWrap) {
  const Stack stack =
      stack_with("return vec4(p.x, p.y, 0.0, 1.0);",
                 "// @param x float 0 clock=true\n// @param y float 0.5 rate=speed wrap=2\n// @param speed float 3\n"
                 "struct P { x: f32, y: f32, speed: f32 } @group(0) @binding(2) var<uniform> p: P;");
  EXPECT_TRUE(gives(stack, [](int, int) { return Rgba{0.25, 1.25, 0, 1}; }, code, 1024 * 5000 + 0.25));
}

TEST_F(Pixels, SixteenBitsSurviveEffects) {
  source_ = paint(size, PixelFormat::rgba32f,
                  [](int x, int y) { return Rgba{(40000 + x) / 65535.0, y / 65535.0, 1, 1}; }, {ColorSpace::srgb});
  Stack stack = stack_with("return textureSample(source, s, uv);");
  unwrap(stack.add("vignette", {{"intensity", 0}}));
  EXPECT_TRUE(gives(stack, [&](int x, int y) { return at(x, y); }, 0.4 / 65535));
}

TEST_F(Pixels, PassesRunAtTheirOwnSizes) {
  source_ = noise({36, 22}, 6);
  const Stack stack = stack_with(
      "return textureLoad(small, vec2i(pos.xy) / 2, 0);",
      "// @effect sampler=linear\n// @pass small entry=shrink scale=0.5\n@group(0) @binding(3) var small: "
      "texture_2d<f32>;\n"
      "@fragment fn shrink(@location(0) uv: vec2f) -> @location(0) vec4f { return textureSample(source, s, uv); }");
  const auto mean = [&](int x, int y) {
    Rgba sum{};
    for (int i = 0; i < 16; ++i) sum[i % 4] += at((x & ~1) + i / 4 % 2, (y & ~1) + i / 8)[i % 4] / 4;
    return sum;
  };
  EXPECT_TRUE(alike(render(renderer_, stack, source_), paint(source_.size, PixelFormat::rgba32f, mean), code));
}

TEST_F(Pixels, SettingsCanSizeAndSkipAPass) {
  Stack stack = stack_with(
      "return vec4(vec2f(textureDimensions(small)), 0.0, 1.0);",
      "// @pass small entry=fill size=divided when=shrinks\n@group(0) @binding(3) var small: texture_2d<f32>;\n"
      "@group(0) @binding(2) var<uniform> by: f32;\n"
      "fn divided(size: vec2f) -> vec2f { return size / by; } fn shrinks(size: vec2f) -> bool { return by > 1.0; }\n"
      "@fragment fn fill() -> @location(0) vec4f { return vec4f(); }");
  EXPECT_TRUE(gives(stack, [](int, int) { return Rgba{37, 23, 0, 1}; }));
  unwrap(stack.find("test")->set("by", 4));
  EXPECT_TRUE(gives(stack, [](int, int) { return Rgba{10, 6, 0, 1}; }));
}

TEST_F(Pixels, HistoryStartsEmptyAndIsOneFrameOld) {
  const Stack stack =
      stack_with("return vec4(textureSample(last, s, uv).r + 1.0, textureSample(given, s, uv).g, 0.0, 1.0);",
                 "// @pass output last=previous.output given=previous.input\n"
                 "@group(0) @binding(3) var last: texture_2d<f32>; @group(0) @binding(4) var given: texture_2d<f32>;");
  EXPECT_TRUE(gives(stack, [](int, int) { return Rgba{1, 0, 0, 1}; }));
  const Image before = std::exchange(source_, noise(size, 9));
  EXPECT_TRUE(gives(stack, [&](int x, int y) { return Rgba{2, pixel_at(before, x, y)[1], 0, 1}; }));
  renderer_.forget_history();
  EXPECT_TRUE(gives(stack, [](int, int) { return Rgba{1, 0, 0, 1}; }));
}

TEST_F(Pixels, ImagesArriveInTheEffectsEncodingUnlessTheyAreData) {
  Stack stack =
      stack_with("return vec4(textureSample(a, s, uv).r, textureSample(b, s, uv).r, textureSample(c, s, uv).a, 1.0);",
                 "// @image a\n// @image b data=true\n// @image c\n@group(0) @binding(3) var a: texture_2d<f32>;\n"
                 "@group(0) @binding(4) var b: texture_2d<f32>; @group(1) @binding(0) var c: texture_2d<f32>;");
  const auto grey = std::make_shared<Image>(
      paint({2, 3}, PixelFormat::rgba8, [](int, int) { return Rgba{128 * code, 0, 0, 1}; }, {ColorSpace::srgb}));
  unwrap(stack.find("test")->set_image("a", grey));
  unwrap(stack.find("test")->set_image("b", grey));
  EXPECT_TRUE(gives(stack, [](int, int) { return Rgba{0.21586, 128 * code, 0, 1}; }));
}

TEST_F(Pixels, ComputePassesStartWithClearBuffersAndWorkgroupMemory) {
  const Stack stack = stack_with("return vec4(f32(counted), 0.0, 0.0, 1.0);", R"(// @pass counted entry=count
      @group(0) @binding(3) var<storage, read_write> total: atomic<u32>;
      @group(0) @binding(4) var<storage> counted: u32;
      var<workgroup> bright: array<atomic<u32>, 2>;
      @compute @workgroup_size(8, 8) fn count(@builtin(global_invocation_id) id: vec3u) {
        if all(id.xy < textureDimensions(source)) && textureLoad(source, id.xy, 0).r > 0.5 { atomicAdd(&bright[1], 1u); }
        workgroupBarrier();
        if all(id.xy % 8u == vec2u(0)) { atomicAdd(&total, atomicLoad(&bright[1])); }
      })");
  double bright = 0;
  for (std::size_t i = 0; i < size.area(); ++i) bright += at(i % size.width, i / size.width)[0] > 0.5;
  for (int frame = 0; frame < 2; ++frame) EXPECT_TRUE(gives(stack, [&](int, int) { return Rgba{bright, 0, 0, 1}; }));
}

TEST_F(Pixels, AComputePassCanBeTheOutputAndBeFaded) {
  Stack stack = stack_with("return vec4f();", R"(// @pass output entry=fill
      @group(0) @binding(3) var result: texture_storage_2d<rgba16float, write>;
      @compute @workgroup_size(4, 2) fn fill(@builtin(global_invocation_id) id: vec3u) { textureStore(result, id.xy, vec4(1.0)); })");
  EXPECT_TRUE(gives(stack, [](int, int) { return Rgba{1, 1, 1, 1}; }));
  stack.find("test")->weight = 0.5;
  EXPECT_TRUE(gives(stack, [&](int x, int y) {
    return Rgba{at(x, y)[0] / 2 + 0.5, at(x, y)[1] / 2 + 0.5, at(x, y)[2] / 2 + 0.5, 1};
  }));
}

}  // namespace
}  // namespace lacquer::testing
