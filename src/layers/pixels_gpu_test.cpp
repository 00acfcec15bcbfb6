// What the compositor draws, judged by arithmetic.

#include <cmath>
#include <numbers>

#include "layers/compositor_test.h"

namespace lacquer::testing {
namespace {

constexpr Rgba clear{0, 0, 0, 0};
constexpr Rgba red{1, 0, 0, 1};
constexpr Rgba green{0, 1, 0, 1};
constexpr Rgba blue{0, 0, 1, 1};

double total_alpha(const Stage& stage) {
  double sum = 0;
  for (int y = 0; std::cmp_less(y, stage.image.size.height); ++y)
    for (int x = 0; std::cmp_less(x, stage.image.size.width); ++x) sum += stage.at(x, y)[3];
  return sum;
}

ImageRef image_of(Size size, const std::function<Rgba(int, int)>& color) {
  return std::make_shared<const Image>(paint(size, PixelFormat::rgba16f, color));
}

/// What a Gaussian blur leaves, at `distance`, of a half plane that it is outside of.
double spill(double distance, double sigma) { return std::erfc(distance / sigma / std::numbers::sqrt2) / 2; }

TEST(Compositor, BlendsBoxesInOrderOnWholePixelsAtAnyScale) {
  Stage stage({30, 15});
  stage.add({1, 1, 10, 6}, R"({"backgroundColor": "#f00"})");
  stage.add({11, 1, 5, 6}, R"({"backgroundColor": "#0f0"})");
  stage.add({6, 4, 8, 4}, R"({"backgroundColor": "#00f", "opacity": 0.25})");
  stage.draw(0, 1.5);
  EXPECT_TRUE(stage.shows([](int x, int y) {
    const Rgba under = y < 2 || y >= 11 || x < 2 || x >= 24 ? clear : x < 17 ? red : green;
    const double over = x >= 9 && x < 21 && y >= 6 && y < 12 ? 0.25 : 0;
    return Rgba{under[0] * (1 - over), under[1] * (1 - over), over, over + under[3] * (1 - over)};
  }));
}

TEST(Compositor, BlendsInSrgbIfAskedTo) {
  Stage stage({4, 4}, {.offline = true, .blend_space = ColorSpace::srgb});
  stage.add({0, 0, 4, 4}, R"({"backgroundColor": "#ccc"})");
  stage.add({0, 0, 4, 4}, R"({"backgroundColor": "#333", "opacity": 0.5, "filter": {"name": "brightness"}})");
  stage.draw();
  const double grey = srgb_to_linear(0.5);
  EXPECT_TRUE(stage.shows(1, 1, {grey, grey, grey, 1}));
}

TEST(Compositor, FadesAGroupAsOnePictureAndKeepsWhatOverflowsIt) {
  Stage stage({64, 8});
  const LayerId group = stage.add({0, 0, 0, 0}, R"({"opacity": 0.5})");
  stage.add(group, {20, 0, 20, 8}, R"({"backgroundColor": "#f00"})");
  stage.add(group, {30, 0, 20, 8}, R"({"backgroundColor": "#00f"})");
  stage.draw();
  EXPECT_TRUE(stage.shows(35, 4, {0, 0, 0.5, 0.5}));
  stage.set(group, R"({"opacity": 0.5, "groupAlpha": false})");
  stage.draw();
  EXPECT_TRUE(stage.shows(35, 4, {0.25, 0, 0.5, 0.75}));
  stage.set(group, R"({"filter": {"name": "invert"}})");
  stage.draw();
  EXPECT_TRUE(stage.shows(49, 4, {1, 1, 0, 1}));
}

TEST(Compositor, RoundCornersAndClipsCoverTheirArea) {
  Stage stage({64, 64});
  const LayerId layer = stage.add({4, 4, 40, 40}, R"({"backgroundColor": "#fff", "borderRadius": 999})");
  stage.draw();
  EXPECT_NEAR(total_alpha(stage), std::numbers::pi * 400, 1);

  stage.set(layer, R"({"overflow": "hidden", "borderRadius": [40, 0, 0, 0]})");
  stage.add(layer, {-20, -20, 100, 100}, R"({"backgroundColor": "#f00"})");
  stage.draw();
  EXPECT_NEAR(total_alpha(stage), std::numbers::pi * 400, 1);
  EXPECT_TRUE(stage.shows(43, 43, red));
  EXPECT_TRUE(stage.shows(44, 43, clear));
  EXPECT_TRUE(stage.shows(10, 10, clear));
}

TEST(Compositor, DrawsATransformedPictureWhereHitTestingFindsIt) {
  Stage stage({96, 96});
  const LayerId card = stage.add(
      {18, 28, 60, 40}, R"({"transform3d": {"perspective": 150, "rotateX": 20, "rotateY": 145, "rotateZ": 15}})");
  unwrap(stage.tree.set_content(stage.add(card, {0, 0, 60, 40}), image_of({60, 40}, [](int x, int y) {
                                  return Rgba{(x + 0.5) / 60, (y + 0.5) / 40, 0, 1};
                                })));
  stage.draw();
  int inside = 0;
  for (int i = 0; i < 96 * 96; ++i) {
    const int x = i % 96;
    const int y = i / 96;
    const LayerHit hit = stage.tree.locate(card, x + 0.5, y + 0.5).value_or(LayerHit());
    const double depth = std::min({hit.x, hit.y, 60 - hit.x, 40 - hit.y});
    if (std::abs(depth) < 2) continue;
    inside += depth > 0;
    ASSERT_TRUE(stage.shows(x, y, depth > 0 ? Rgba{hit.x / 60, hit.y / 40, 0, 1} : clear));
  }
  EXPECT_GT(inside, 1000);

  stage.set(card, R"({"transform3d": {"rotateZ": 33, "scale": 0.8}})");
  stage.draw();
  EXPECT_NEAR(total_alpha(stage), 60 * 40 * 0.64, 2);
  for (const char* degenerate : {R"({"transform3d": {"scale": 0}})", R"({"transform3d": {"rotateY": 90}})",
                                 R"({"transform3d": {"perspective": 10, "translateZ": 20}})"}) {
    stage.set(card, degenerate);
    stage.draw();
    EXPECT_EQ(total_alpha(stage), 0) << degenerate;
  }
}

TEST(Compositor, ScalesImagesWithoutFringesOrAliasing) {
  Stage stage({32, 16});
  unwrap(stage.tree.set_content(stage.add({0, 0, 16, 16}),
                                image_of({2, 1}, [](int x, int) { return x ? Rgba{0, 1, 0, 0} : red; })));
  unwrap(stage.tree.set_content(stage.add({16, 0, 16, 16}),
                                image_of({64, 64}, [](int x, int) { return x % 4 ? red : blue; })));
  stage.draw();
  EXPECT_TRUE(stage.shows([](int x, int) {
    const double share = std::clamp(1.5 - (x + 0.5) / 8, 0.0, 1.0);
    return x < 16 ? Rgba{share, 0, 0, share} : Rgba{0.75, 0, 0.25, 1};
  }));
}

TEST(Compositor, ShowsEveryKindOfContentAndPaintsOnlyWhenItMust) {
  Stage stage({48, 16});
  std::vector<std::pair<Size, double>> calls;
  const ImagePainter on_cpu = [&](Size size, double scale) {
    calls.emplace_back(size, scale);
    return paint(size, PixelFormat::rgba8, [](int, int) { return Rgba{0.2, 0, 0, 0.4}; },
                 {ColorSpace::srgb, AlphaMode::premultiplied});
  };
  const gpu::ShaderModule module = shared_gpu().create_shader_module(
      "@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {"
      "  return vec4f(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, 0, 1); }"
      "@fragment fn f() -> @location(0) vec4f { return vec4f(0, 0.6, 0, 1); }");
  const WGPUColorTargetState format{.format = WGPUTextureFormat_BGRA8Unorm, .writeMask = WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{
      .module = module, .entryPoint = gpu::view_of("f"), .targetCount = 1, .targets = &format};
  const WGPURenderPipelineDescriptor desc{.vertex = {.module = module, .entryPoint = gpu::view_of("v")},
                                          .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
                                          .multisample = {.count = 1, .mask = ~0u},
                                          .fragment = &fragment};
  const gpu::RenderPipeline pipeline(wgpuDeviceCreateRenderPipeline(shared_gpu().device, &desc));
  const auto on_gpu = [&](const LayerCanvas& canvas) {
    wgpuRenderPassEncoderSetPipeline(canvas.pass, pipeline);
    wgpuRenderPassEncoderDraw(canvas.pass, 3, 1, 0, 0);
  };
  const HostTexture viewport(*image_of({3, 3}, [](int, int) { return blue; }), WGPUTextureFormat_RGBA16Float);

  const LayerId painted = stage.add({0, 0, 8, 8});
  unwrap(stage.tree.set_content(painted, on_cpu));
  unwrap(stage.tree.set_content(stage.add({8, 0, 8, 8}), GpuPainter{on_gpu, format.format}));
  unwrap(stage.tree.set_content(stage.add({16, 0, 8, 8}), viewport.described()));
  unwrap(stage.tree.set_content(stage.add({500, 0, 8, 8}), on_cpu));
  EXPECT_EQ(stage.draw(0, 2).painted, 2);
  EXPECT_TRUE(stage.shows([](int x, int) {
    return x < 16 ? Rgba{srgb_to_linear(0.5) * 0.4, 0, 0, 0.4} : x < 32 ? Rgba{0, srgb_to_linear(0.6), 0, 1} : blue;
  }));

  unwrap(stage.tree.set_rect(painted, {1, 0, 8, 8}));
  stage.set(painted, R"({"opacity": 0.5, "filter": {"name": "sepia"}})");
  EXPECT_EQ(stage.draw(0, 2).painted, 0);
  unwrap(stage.tree.invalidate(painted));
  EXPECT_EQ(stage.draw(0, 2).painted, 1);
  stage.set(painted, R"({"cache": "never"})");
  EXPECT_EQ(stage.draw(0, 2).painted, 1);
  EXPECT_EQ(stage.draw(0, 1).painted, 2);
  const std::pair doubled{Size{16, 16}, 2.0};
  EXPECT_EQ(calls, (std::vector{doubled, doubled, doubled, {Size{8, 8}, 1.0}}));

  unwrap(stage.tree.set_content(painted, ImagePainter([](Size size, double) { return Image{size}; })));
  stage.draw();
  EXPECT_EQ(stage.tree.take_warnings().at(0).warning.kind, "content");
}

TEST(Compositor, BlursPastTheBoxInPhysicalPixels) {
  Stage stage({160, 160});
  stage.add({20, 20, 40, 40}, R"({"backgroundColor": "#f00", "filter": {"name": "blur", "params": {"radius": 4}}})");
  stage.draw(0, 2);
  for (int x = 20; x < 60; ++x) {
    const double share = spill(39.5 - x, 4);
    EXPECT_TRUE(stage.shows(x, 80, {share, 0, 0, share}, 0.02));
  }
}

TEST(Compositor, LeavesEveryCodeOfTheSceneAsItIs) {
  const Image ramp = paint({256, 2}, PixelFormat::rgba8,
                           [](int x, int) { return Rgba{x / 255.0, 1 - x / 255.0, 0, 1}; }, {ColorSpace::srgb});
  const Image without_alpha = paint(
      ramp.size, PixelFormat::rgba8, [](int x, int) { return Rgba{x / 255.0, 1 - x / 255.0, 0, 0}; }, ramp.encoding);
  for (const ColorSpace space : {ColorSpace::linear, ColorSpace::srgb}) {
    for (const WGPUTextureFormat format : {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_RGBA8UnormSrgb}) {
      SCOPED_TRACE(fmt::format("format {}, space {}", std::to_underlying(format), std::to_underlying(space)));
      Stage stage(ramp.size, {.offline = true, .blend_space = space});
      stage.image = ramp;
      const HostTexture scene(without_alpha, format);
      const HostTexture target(without_alpha, format);
      record(stage, target, {.scene = scene.described()});
      EXPECT_TRUE(alike(stage.image, ramp, 0));

      // A backdrop is stored as half floats three times. Only with both the hardware's sRGB curve and a change of
      // space around the filter can that add up to the next code.
      const bool converts_most = format == WGPUTextureFormat_RGBA8UnormSrgb && space == ColorSpace::srgb;
      stage.add({0, 0, 256, 2}, R"({"backdropFilter": {"name": "brightness"}})");
      record(stage, target, {.scene = scene.described()});
      EXPECT_TRUE(alike(stage.image, ramp, converts_most ? 1.001 / 255 : 0));
    }
  }
}

TEST(Compositor, DrawsTheDeepestTree) {
  Stage stage({4, 4});
  LayerId layer = stage.tree.root();
  for (std::size_t depth = 0; depth < LayerTree::max_depth; ++depth)
    layer = stage.add(layer, {0, 0, 4, 4}, R"({"overflow": "hidden"})");
  stage.set(stage.tree.root(), R"({"backgroundColor": "#f0f"})");
  stage.set(layer, R"({"backdropFilter": {"name": "invert"}})");
  stage.draw();
  EXPECT_TRUE(stage.shows(2, 2, green));
}

TEST(Compositor, DrawsAPictureTooLargeForATexture) {
  Stage stage({16, 16});
  const LayerId tall = stage.add({0, -50'000, 16, 100'000}, R"({"cache": "always"})");
  stage.add(tall, {0, 49'000, 16, 2000}, R"({"backgroundColor": "#0f0"})");
  stage.draw();
  EXPECT_TRUE(stage.shows(8, 8, green));
}

constexpr std::string_view frosted =
    R"({"backdropFilter": {"name": "blur", "params": {"radius": 8}}, "borderRadius": 12})";

TEST(Backdrop, TheUpperOfTwoRoundedPanelsBlursTheLower) {
  // Whatever holds the upper panel, it sees through that.
  for (const char* holder :
       {"{}", R"({"cache": "always"})", R"({"overflow": "hidden", "filter": {"name": "brightness"}})"}) {
    Stage stage({128, 96});
    stage.set(stage.tree.root(), R"({"backgroundColor": "#00f"})");
    stage.add({-20, -20, 84, 140},
              R"({"backgroundColor": "#f00", "borderRadius": 12, "backdropFilter": {"name": "blur"}})");
    stage.add(stage.add({8, 8, 112, 80}, holder), {52, 8, 50, 64}, frosted);
    stage.draw();
    for (int x = 60; x < 110; ++x) {
      const double share = spill(x + 0.5 - 64, 4);
      EXPECT_TRUE(stage.shows(x, 48, {share, 0, 1 - share, 1}, 0.02)) << holder;
    }
    // Outside the panel, and outside its corner, the edge is sharp.
    EXPECT_TRUE(stage.shows(64, 12, blue));
    EXPECT_TRUE(stage.shows(62, 16, red));
  }
}

TEST(Backdrop, AFlatColourStaysFlatAtAnyRadiusUpToTheScreensEdge) {
  const Rgba flat{0.7, 0.4, 0.1, 1};
  const HostTexture scene(*image_of({48, 40}, [&](int, int) { return flat; }), WGPUTextureFormat_RGBA16Float);
  const HostTexture target(*image_of({48, 40}, [](int, int) { return clear; }), WGPUTextureFormat_RGBA16Float);
  Stage stage({48, 40});
  const LayerId panel = stage.add({-5, 0, 40, 60});
  for (const double radius : {0.5, 3.0, 20.0, 90.0, 2000.0}) {
    for (const std::string& chain : {fmt::format(R"({{"name": "blur", "params": {{"radius": {}}}}})", radius),
                                     fmt::format("\"blur({}px)\"", radius)}) {
      stage.set(panel, R"({"borderRadius": 10, "backdropFilter": )" + chain + "}");
      record(stage, target, {.scene = scene.described()});
      EXPECT_TRUE(stage.shows([&](int, int) { return flat; }, 1.0 / 255)) << chain;
    }
  }
}

TEST(Backdrop, APanelSlidOverAThinLineShowsNoSpike) {
  const auto line_at = [](double distance) { return spill(distance - 0.5, 4) - spill(distance + 0.5, 4); };
  Stage stage({96, 32});
  stage.set(stage.tree.root(), R"({"backgroundColor": "#000"})");
  const LayerId line = stage.add({48, 0, 1, 32}, R"({"backgroundColor": "#fff"})");
  const LayerId panel = stage.add({}, frosted);
  for (int left = 40; left < 62; ++left) {
    unwrap(stage.tree.set_rect(panel, {static_cast<double>(left), -20, 30, 72}));
    stage.draw();
    for (int x = left; x < left + 30; ++x) ASSERT_NEAR(stage.at(x, 16)[0], line_at(x - 48), 0.006) << left << " " << x;
  }
  // At the edge of the screen the line meets its mirror image, and no more.
  unwrap(stage.tree.set_rect(panel, {-20, -20, 60, 72}));
  for (int x = 3; x >= 0; --x) {
    unwrap(stage.tree.set_rect(line, {static_cast<double>(x), 0, 1, 32}));
    stage.draw();
    EXPECT_NEAR(stage.at(0, 16)[0], line_at(x) + line_at(x + 1), 0.012) << x;
  }
}

TEST(Backdrop, FollowsTheLayersTransformAndOpacity) {
  Stage stage({64, 64});
  stage.set(stage.tree.root(), R"({"backgroundColor": "#f00"})");
  stage.add({0, 0, 64, 20}, R"({"backgroundColor": "#0f0"})");
  stage.add({4, 24, 56, 16},
            R"({"backdropFilter": {"name": "invert"}, "opacity": 0.75, "transform3d": {"rotateZ": 90}})");
  stage.draw();
  EXPECT_TRUE(stage.shows(32, 10, {0.75, 0.25, 0.75, 1}));
  EXPECT_TRUE(stage.shows(32, 50, {0.25, 0.75, 0.75, 1}));
  EXPECT_TRUE(stage.shows(10, 32, red));
}

std::string page(std::string_view key, std::string_view color) {
  return fmt::format(R"({{"morphFilter": {{"key": "{}", "name": "crossfade", "params": {{"spread": 0}}}},
                         "backgroundColor": "{}", "transition": {{"morphFilter": {{"duration": 1000}}}}}})",
                     key, color);
}

TEST(Morph, RunsFromTheLastPictureEvenIfThatWasABlend) {
  Stage stage({16, 16});
  const LayerId layer = stage.add({0, 0, 16, 16}, page("first", "#000"));
  unwrap(stage.tree.advance(0));
  stage.set(layer, page("undrawn", "#f00"));
  stage.draw(0);
  EXPECT_TRUE(stage.shows(8, 8, red));

  stage.set(layer, page("b", "#00f"));
  stage.draw(1);
  EXPECT_TRUE(stage.shows(8, 8, red));
  const LayerReport report = stage.draw(1.5);
  EXPECT_EQ(report.captures, 1);  // Only the screen's.
  EXPECT_TRUE(report.animating);
  EXPECT_TRUE(stage.shows(8, 8, {0.5, 0, 0.5, 1}));
  stage.set(layer, page("c", "#0f0"));
  stage.draw(1.5);
  stage.draw(2);
  EXPECT_TRUE(stage.shows(8, 8, {0.25, 0.5, 0.25, 1}));
  EXPECT_FALSE(stage.draw(2.5).animating);
  EXPECT_TRUE(stage.shows(8, 8, green));
}

TEST(Morph, StretchesTheOldPictureAndStartsFromAnEmptyLayer) {
  Stage stage({64, 8});
  const LayerId layer = stage.add({0, 0, 0, 0}, page("a", "#f00"));
  stage.draw(0);
  unwrap(stage.tree.set_rect(layer, {0, 0, 16, 8}));
  const LayerId half = stage.add(layer, {8, 0, 8, 8}, R"({"backgroundColor": "#00f"})");
  stage.set(layer, page("b", "#f00"));
  stage.draw(0);
  stage.draw(0.25);
  EXPECT_TRUE(stage.shows(2, 4, {0.25, 0, 0, 0.25}));
  stage.draw(1);

  unwrap(stage.tree.remove(half));
  unwrap(stage.tree.set_rect(layer, {0, 0, 64, 8}));
  stage.set(layer, page("c", "#0f0"));
  stage.draw(1);
  EXPECT_TRUE(stage.shows(28, 4, red));
  EXPECT_TRUE(stage.shows(36, 4, blue));
}

TEST(CustomFilter, FadesInAndMovesWithTimeInsideACachedLayer) {
  FilterRegistry registry;
  add_filter(registry, "clock", "// @filter time=true", "vec4(0.0, uniforms.time / 8.0, 0.0, 1.0)");
  Stage stage({8, 8}, {.offline = true}, registry);
  const LayerId layer =
      stage.add(stage.add({0, 0, 8, 8}, R"({"cache": "always"})"), {0, 0, 8, 8}, R"({"backgroundColor": "#f00"})");
  stage.draw(0);
  stage.set(
      layer,
      R"({"backgroundColor": "#f00", "filter": {"name": "clock"}, "transition": {"filter": {"duration": 4000}}})");
  stage.draw(0);
  stage.draw(1);
  EXPECT_TRUE(stage.shows(4, 4, {0.75, 0.25 / 8, 0, 1}));
  stage.draw(4);
  const LayerReport report = stage.draw(6);
  EXPECT_TRUE(stage.shows(4, 4, {0, 0.75, 0, 1}));
  EXPECT_EQ(report.captures, 2);  // The holder's and the screen's, not the layer's own.
  EXPECT_TRUE(report.animating);
}

TEST(CustomFilter, ThatTakesANameShowsInLayersThatUseIt) {
  FilterRegistry registry;
  Stage stage({8, 8}, {.offline = true}, registry);
  stage.add({0, 0, 8, 8}, R"({"backgroundColor": "#ff0", "filter": {"name": "invert"}})");
  stage.draw();
  EXPECT_TRUE(stage.shows(4, 4, blue));
  add_filter(registry, "invert", "// @filter", "vec4(0.0, 1.0, 0.0, 1.0)");
  stage.draw();
  EXPECT_TRUE(stage.shows(4, 4, green));
}

TEST(CustomFilter, ThatCannotRunWarnsOnceAndLeavesTheLayerVisible) {
  FilterRegistry registry;
  add_filter(registry, "white", "// @filter", "vec4(1.0)");
  unwrap(registry.add_filter({.name = "broken", .shaders = {"white"}, .passes = [](const FilterValues&) {
                                return std::vector<FilterPass>{{.shader = 9}};
                              }}));
  Stage stage({8, 8}, {}, registry);
  const LayerId layer = stage.add({0, 0, 8, 8}, R"({"backgroundColor": "#f00", "filter": {"name": "broken"}})");
  stage.draw();
  unwrap(stage.tree.invalidate(layer));
  EXPECT_FALSE(stage.draw().animating);
  EXPECT_TRUE(stage.shows(4, 4, red));
  const std::vector<LayerWarning> warnings = stage.tree.take_warnings();
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_EQ(warnings[0].warning.kind, "filterShader");
}

TEST(CustomFilter, ThatIsCompilingShowsWhatWasThereBefore) {
  FilterRegistry registry;
  add_filter(registry, "green", "// @filter", "vec4(0.0, 1.0, 0.0, 1.0)");
  add_filter(registry, "blue", "// @filter", "vec4(0.0, 0.0, 1.0, 1.0)");
  Stage stage({8, 8}, {}, registry);
  const LayerId layer = stage.add({0, 0, 8, 8});
  for (const auto& [name, before, after] : {std::tuple{"green", red, green}, {"blue", green, blue}}) {
    stage.set(layer, fmt::format(R"({{"backgroundColor": "#f00", "filter": {{"name": "{}"}}}})", name));
    while (stage.draw().compiling > 0) ASSERT_TRUE(stage.shows(4, 4, before));
    EXPECT_TRUE(stage.shows(4, 4, after));
  }
}

}  // namespace
}  // namespace lacquer::testing
