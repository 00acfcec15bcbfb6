#include <lacquer/filter_renderer.h>
#include <lacquer/image_renderer.h>

#include <cmath>

#include "gpu/texture.h"
#include "graph/executor.h"
#include "layers/filter/filter_test.h"
#include "testing/gpu.h"
#include "testing/pictures.h"

namespace lacquer::testing {
namespace {

constexpr Size size{96, 64};
constexpr Encoding premultiplied{ColorSpace::linear, AlphaMode::premultiplied};
constexpr double rounding = 2e-3;

Image picture(const std::function<Rgba(int x, int y)>& color, Size of = size) {
  return paint(of, PixelFormat::rgba16f, color, premultiplied);
}

/// Smooth colours, with a translucent part and a hole.
Image scene(double phase) {
  return picture([&](int x, int y) {
    const double alpha = std::clamp(1 + 1.5 * std::sin(x / 19.0 + y / 23.0 + phase), 0.0, 1.0);
    const auto wave = [&](double at) { return alpha * (0.5 + 0.5 * std::sin(at + phase)); };
    return Rgba{wave(x / 9.0), wave(y / 7.0), wave((x - y) / 13.0), alpha};
  });
}

Image square(Rgba inside, Rgba outside = {}) {
  return picture([&](int x, int y) { return x >= 32 && x < 64 && y >= 16 && y < 48 ? inside : outside; });
}

double mean_difference(const Image& a, const Image& b) {
  double sum = 0;
  for (int y = 0; std::cmp_less(y, a.size.height); ++y)
    for (int x = 0; std::cmp_less(x, a.size.width); ++x)
      for (int c = 0; c < 4; ++c) sum += std::abs(pixel_at(a, x, y)[c] - pixel_at(b, x, y)[c]);
  return sum / static_cast<double>(4 * a.size.area());
}

::testing::AssertionResult has_pixel(const Image& image, int x, int y, Rgba expected, double tolerance = rounding) {
  return alike(picture([&](int, int) { return pixel_at(image, x, y); }, {1, 1}),
               picture([&](int, int) { return expected; }, {1, 1}), tolerance);
}

class Filters : public ::testing::Test {
 protected:
  Image run(const FilterChain& chain, const Image& source, const FilterRun& how = {}) {
    Image result{.format = source.format, .encoding = source.encoding};
    unwrap(renderer_.render(chain, source, result, how));
    return result;
  }

  using Add = std::function<graph::Colored(filter::Stages&, graph::Colored, graph::Colored)>;

  /// As a compositor does it, on two premultiplied images. The result has the size of the second.
  Image run_stages(const Image& first, const Image& second, const Add& add) {
    const gpu::Context& context = shared_gpu();
    graph::Graph graph;
    std::vector<gpu::Texture> textures;
    const auto upload = [&](const Image& image) {
      const gpu::Texture& texture =
          textures.emplace_back(create_texture(context, image.size, WGPUTextureFormat_RGBA16Float));
      gpu::upload(context, texture, image.pixels);
      return graph::External{texture.view, {texture.size, texture.format}, true};
    };
    filter::Stages stages(graph);
    const graph::Colored made =
        add(stages, {graph.import(upload(first)), premultiplied}, {graph.import(upload(second)), premultiplied});
    graph::Converter(graph, WGPUTextureFormat_RGBA16Float).present(made, upload(second), premultiplied, false);
    static graph::Scheduler scheduler(context, graph::profile_for(context));
    const graph::ScheduleRef schedule = scheduler.schedule(graph, Fusion::full, true);
    schedule->wait();
    if (schedule->error()) throw Failure(*schedule->error());
    graph::Executor executor(context);
    const gpu::CommandEncoder encoder = context.create_encoder();
    executor.record(encoder, graph, *schedule, nullptr);
    context.submit(encoder);
    Image result = second;
    download(context, textures.back(), result.pixels);
    return result;
  }

  Image morph(const FilterUse& use, const Image& from, const Image& to, double progress, std::uint32_t inset = 0) {
    return run_stages(from, to, [&](filter::Stages& stages, graph::Colored a, graph::Colored b) {
      return stages.add_morph(morph_of(use, registry_), a, b, progress, {.inset = inset});
    });
  }

  FilterRegistry registry_;
  FilterRenderer renderer_{shared_device(), registry_};
};

TEST_F(Filters, ColourFiltersWorkOnLinearLightAndDoNotClamp) {
  constexpr double r = 0.75, g = 0.25, b = 0.125, luma = 0.2126 * r + 0.7152 * g + 0.0722 * b;
  const std::pair<FilterUse, Rgba> cases[] = {
      {{"brightness", {{"amount", 2}}}, {2 * r, 2 * g, 2 * b}},
      {{"contrast", {{"amount", 2}}}, {1, 0, -0.25}},
      {{"saturate", {{"amount", 2}}}, {2 * r - luma, 2 * g - luma, 2 * b - luma}},
      {{"grayscale"}, {luma, luma, luma}},
      {{"invert"}, {1 - r, 1 - g, 1 - b}},
      {{"sepia"},
       {0.393 * r + 0.769 * g + 0.189 * b, 0.349 * r + 0.686 * g + 0.168 * b, 0.272 * r + 0.534 * g + 0.131 * b}},
      {{"hueRotate", {{"angle", "0.25turn"}}},
       {b, 0.356 * r + 0.855 * g - 0.211 * b, -0.574 * r + 1.43 * g + 0.144 * b}},
  };
  for (const auto& [use, color] : cases)
    EXPECT_TRUE(alike(run({use}, square({r / 2, g / 2, b / 2, 0.5})),
                      square({color[0] / 2, color[1] / 2, color[2] / 2, 0.5}), rounding))
        << use.name;
}

TEST_F(Filters, AnIdentityPassesOnWhatTheEntryBeforeMade) {
  const Image source = scene(0), expected = run({{"invert"}}, source);
  for (const std::string& name : registry_.names(FilterFamily::filter)) {
    const FilterRef filter = unwrap(registry_.find(name));
    FilterUse idle{name};
    for (std::size_t i = 0; i < filter->params.size(); ++i)
      idle.params.emplace_back(filter->params[i].name, filter->identity.at(i));
    EXPECT_TRUE(alike(run({{"invert"}, idle}, source), expected, rounding)) << name;
  }
}

TEST_F(Filters, HiddenColourNeverShows) {
  const auto white_on = [](Rgba hidden) {
    return paint(size, PixelFormat::rgba8,
                 [&](int x, int y) { return std::hypot(x - 48, y - 32) < 20 ? Rgba{1, 1, 1, 1} : hidden; },
                 {ColorSpace::srgb});
  };
  const Image clean = white_on({}), dirty = white_on({0, 1, 0, 0});
  for (const std::string& name : registry_.names(FilterFamily::filter)) {
    Image a{.format = PixelFormat::rgba16f, .encoding = premultiplied}, b = a;
    unwrap(renderer_.render({{name}}, clean, a));
    unwrap(renderer_.render({{name}}, dirty, b));
    EXPECT_TRUE(alike(a, b, 0)) << name;
    EXPECT_TRUE(has_pixel(a, 0, 0, {})) << name;
  }
  // Nor does the black of a transparent pixel darken an edge.
  for (const std::string_view text :
       {"blur(1px)", "blur(9px)", R"({"name": "blur"})", R"({"name": "bloom"})", R"({"name": "pinch"})"}) {
    const Image result = run(unwrap(parse_filter_chain(text)), square({1, 1, 1, 1}));
    const Image white = picture([&](int x, int y) {
      const double alpha = pixel_at(result, x, y)[3];
      return Rgba{alpha, alpha, alpha, alpha};
    });
    EXPECT_TRUE(alike(result, white, rounding)) << text;
  }
}

TEST_F(Filters, ABlursDeviationIsHalfItsRadiusInPhysicalPixels) {
  for (const auto& [radius, scale] : {std::pair(2.4, 1.0), {10, 1}, {10, 2}}) {
    const auto inside = [&](double at, double low, double high) {
      const double width = radius / 2 * scale * std::sqrt(2);
      return (std::erf((at + 0.5 - low) / width) - std::erf((at + 0.5 - high) / width)) / 2;
    };
    const Image expected = picture([&](int x, int y) { return Rgba{0, 0, 0, inside(x, 32, 64) * inside(y, 16, 48)}; });
    EXPECT_TRUE(alike(run({{"blur", {{"radius", radius}}}}, square({0, 0, 0, 1}), {.scale = scale}), expected, 0.015))
        << radius;
  }
  const Image flat = square({0.25, 0.5, 1, 1}, {0.25, 0.5, 1, 1});
  EXPECT_TRUE(alike(run({{"blur"}}, flat, {.edges = FilterEdges::extend}), flat, rounding));
}

TEST_F(Filters, ShapesLandWhereTheirParametersSay) {
  const Image white = square({1, 1, 1, 1});
  const Image shadow = run({{"shadow", {{"color", "red"}, {"offsetX", 5}, {"offsetY", "3px"}, {"spread", 0}}}}, white);
  EXPECT_TRUE(has_pixel(shadow, 68, 50, {1, 0, 0, 1}));
  EXPECT_TRUE(has_pixel(shadow, 69, 50, {}));
  EXPECT_TRUE(has_pixel(shadow, 63, 47, {1, 1, 1, 1}));

  const Image outline = run({{"outline", {{"width", 7}, {"color", "blue"}}}}, white, {.scale = 2});
  const Image dilated = picture([](int x, int y) {
    const double away = std::hypot(std::max({32 - x, x - 63, 0}), std::max({16 - y, y - 47, 0}));
    const double cover = std::clamp(15 - away, 0.0, 1.0);
    return away == 0 ? Rgba{1, 1, 1, 1} : Rgba{0, 0, cover, cover};
  });
  EXPECT_TRUE(alike(outline, dilated, rounding));

  const Image split = run({{"chromaticAberration", {{"angle", 90}}}}, white);
  EXPECT_TRUE(has_pixel(split, 48, 51, {1, 0, 0, 1}));
  EXPECT_TRUE(has_pixel(split, 48, 12, {0, 0, 1, 1}));
  EXPECT_TRUE(
      has_pixel(run({{"chromaticAberration", {{"offset", 0}, {"rotation", 12}}}}, white), 65, 21, {1, 0, 0, 1}));

  // The margin that `pinch` asks for must not move the gradient.
  const FilterUse gradient{"gradientMap", {{"angle", 90}, {"stops", "red, blue"}}};
  EXPECT_TRUE(
      has_pixel(run({gradient, {"pinch", {{"strength", 0}}}}, white), 35, 30, {1 - 35.5 / 96, 0, 35.5 / 96, 1}));
  EXPECT_TRUE(has_pixel(run({{"pinch", {{"strength", 1}}}}, white), 34, 32, {}));
  EXPECT_TRUE(has_pixel(run({{"pinch", {{"strength", -0.8}}}}, white), 28, 32, {1, 1, 1, 1}));

  const double level = std::pow(0.5, 1 / 2.2), glow = 0.5 * (level - 0.5) / level;
  EXPECT_TRUE(has_pixel(run({{"bloom", {{"radius", 4}, {"threshold", 0.5}}}}, square({0.5, 0.5, 0.5, 1})), 48, 32,
                        {0.5 + glow, 0.5 + glow, 0.5 + glow, 1}));
}

TEST_F(Filters, ABevyShaderSeesItsParametersPackedAndTheWholePrelude) {
  constexpr std::string_view body =
      "let i = i32(in.position.x - uniforms.content_inset.x);\n"
      "if i < 8 { return uniforms.params[i]; }\n"
      "if i == 8 { return vec4(uniforms.resolution, uniforms.texel_size * uniforms.from_image_size); }\n"
      "if i == 9 { return vec4(content_rect_min(), content_rect_size()); }\n"
      "if i == 10 { return vec4(content_uv(in.uv), uniforms.time, image_to_texture_uv(vec2(1.0), vec2(2.5), "
      "vec2(8.0)).x); }\n"
      "if i == 11 { return textureSampleLevel(source_texture, source_sampler, source_uv(in.uv), 0.0); }\n"
      "return premultiply(unpremultiply(sample_capture_lod(capture_uv(in.uv))));";
  unwrap(add_text(
      registry_, "described",
      bevy_shader(
          body,
          "// @filter outset=5px\n// @param a float 1\n// @param b length 3\n"
          "// @param c vec3 4 5 6\n// @param d angle 0.5turn\n// @param e vec2 7 8\n// @param f color #ff000080")));
  unwrap(Library(registry_.library()).add("bare", bevy_shader(body)));
  using enum ParamType;
  unwrap(registry_.add_filter({.shaders = {"bare"},
                               .params = {{"a", number, 1},
                                          {"b", length, 3},
                                          {"c", vec3, {4, 5, 6}},
                                          {"d", angle, 180},
                                          {"e", vec2, {7, 8}},
                                          {"f", color, "#ff000080"}},
                               .outset = [](const FilterValues& values) { return values.number("b") + 2; }}));
  const Image source = square({0.25, 0, 0, 1}, {0.25, 0, 0, 1});
  const Rgba expected[] = {{9, 6, 0, 0},
                           {4, 5, 6, 3.14159},
                           {7, 8, 0, 0},
                           {1, 0, 0, 128.0 / 255},
                           {},
                           {},
                           {},
                           {},
                           {128, 96, 1, 1},
                           {16, 16, 96, 64},
                           {10.5 / 96, 0.5 / 64, 1.5, 0.25},
                           {0.75, 1, 1, 1},
                           {0.25, 0, 0, 1}};
  for (const char* name : {"described", "bare"}) {
    const Image result = run({{"invert"}, {name, {{"a", 9}}}}, source, {.time = 1.5, .scale = 2});
    for (int x = 0; x < std::ssize(expected); ++x)
      EXPECT_TRUE(has_pixel(result, x, 0, expected[x])) << name << " " << x;
  }
}

TEST_F(Filters, PassesFromCppRunInOrderAndAnyCustomFilterFades) {
  unwrap(add_text(registry_, "shift",
                  bevy_shader("return sample_source(in.uv - vec2(uniforms.params[0].x * uniforms.texel_size.x, 0.0));",
                              "// @filter outset=9")));
  unwrap(registry_.add_filter({.name = "twice",
                               .shaders = {"shift"},
                               .params = {{"by", ParamType::length, 4}},
                               .passes = [](const FilterValues& values) {
                                 return std::vector<FilterPass>(
                                     2, {0, {{"params[0]", values.number("by") * values.scale()}}});
                               }}));
  EXPECT_EQ(filter::margin_of(chain_of(R"({"name": "twice"})", registry_), 1), 32);
  const Image source = scene(0);
  const Image quarter = picture([&](int x, int y) {
    Rgba mixed = pixel_at(source, x, y);
    for (int c = 0; c < 4; ++c) mixed[c] = std::lerp(mixed[c], pixel_at(source, x - 8, y)[c], 0.25);
    return mixed;
  });
  for (const std::string_view text : {R"({"name": "twice"})", R"({"name": "shift", "params": {"params[0]": 8}})"}) {
    const filter::Chain chain = interpolate({}, chain_of(text, registry_), 0.25);
    const auto add = [&](filter::Stages& stages, graph::Colored image, graph::Colored) {
      return stages.add_chain(chain, image, {});
    };
    EXPECT_TRUE(alike(run_stages(source, source, add), quarter, rounding)) << text;
  }
}

TEST_F(Filters, FusingDoesNotChangeThePicture) {
  FilterChain chain = unwrap(parse_filter_chain("sepia(0.4) drop-shadow(2px 3px 2px red)"));
  for (const char* name : {"chromaticAberration", "saturate", "pinch", "outline", "bloom", "gradientMap"})
    chain.emplace_back(name);
  Image apart{.format = PixelFormat::rgba16f, .encoding = premultiplied};
  unwrap(FilterRenderer(shared_device(), registry_, Fusion::none).render(chain, scene(0), apart));
  EXPECT_TRUE(same_picture(run(chain, scene(0)), apart));
}

class Morphs : public Filters, public ::testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(BuiltIn, Morphs, ::testing::ValuesIn(FilterRegistry().names(FilterFamily::morph)),
                         [](const auto& each) { return each.param; });

TEST_P(Morphs, StartAndEndExactlyAndWithNoJump) {
  Image first = noise({97, 61}, 1), last = noise({97, 61}, 2);
  first.encoding = last.encoding = premultiplied;
  EXPECT_TRUE(alike(morph({GetParam()}, first, last, 0, 8), first, 0));
  EXPECT_TRUE(alike(morph({GetParam()}, first, last, 1, 8), last, 0));

  const Image from = scene(0), to = scene(2);
  EXPECT_LT(mean_difference(morph({GetParam()}, from, to, 0.001), from), 0.005);
  EXPECT_LT(mean_difference(morph({GetParam()}, from, to, 0.999), to), 0.005);
  const Image half = morph({GetParam()}, from, to, 0.5);
  EXPECT_GT(std::min(mean_difference(half, from), mean_difference(half, to)), 0.05);
}

TEST_P(Morphs, KeepColourWithinAlphaAndPaintNothingOnNothing) {
  const Image nothing = square({});
  for (const double progress : {0.2, 0.5, 0.8}) {
    EXPECT_TRUE(alike(morph({GetParam()}, nothing, nothing, progress), nothing, 0)) << progress;
    const Image result = morph({GetParam()}, scene(0), scene(2), progress);
    const Image within = picture([&](int x, int y) {
      const Rgba color = pixel_at(result, x, y);
      const double alpha = std::fmin(std::fmax(color[3], 0), 1);
      const auto held = [&](int c) { return std::fmin(std::fmax(color[c], 0), alpha); };
      return Rgba{held(0), held(1), held(2), alpha};
    });
    EXPECT_TRUE(alike(result, within, rounding)) << progress;
  }
}

TEST_F(Filters, TheThreePlainMorphsFollowTheirParameters) {
  const Image red = square({1, 0, 0, 1}, {1, 0, 0, 1}), clear = square({});
  EXPECT_TRUE(alike(morph({"crossfade", {{"spread", 0}}}, red, clear, 0.25),
                    square({0.75, 0, 0, 0.75}, {0.75, 0, 0, 0.75}), rounding));
  const Image wiped = picture([](int, int y) { return y < 32 ? Rgba{} : Rgba{1, 0, 0, 1}; });
  EXPECT_TRUE(alike(morph({"linearWipe", {{"angle", 90}}}, red, clear, 0.5), wiped, rounding));
  const Image ramp = picture([](int x, int) { return Rgba{(x + 0.5) / 96, 0, 0, 1}; });
  const Image cells = picture([](int x, int) { return Rgba{(std::floor(x / 24.0) + 0.5) / 4, 0, 0, 1}; });
  EXPECT_TRUE(alike(morph({"pixelize", {{"squaresMin", {4, 2}}}}, ramp, ramp, 0.5), cells, rounding));
}

TEST_F(Filters, ABevyMorphRunsInAStackTooAndTheOldImageStretches) {
  const FilterRef mine = unwrap(add_text(registry_, "mine",
                                         bevy_shader("return mix(morph_sample_from_lod(in.uv), morph_sample_to(in.uv), "
                                                     "morph_progress() * uniforms.params[0].x);")));
  const auto flat = [](Rgba color, Size of) { return picture([&](int, int) { return color; }, of); };
  const Image expected = flat({0.75, 0, 0.25, 1}, size);
  EXPECT_TRUE(alike(morph({"mine", {{"params[0]", 0.5}}}, flat({1, 0, 0, 1}, {7, 5}), flat({0, 0, 1, 1}, size), 0.5),
                    expected, rounding));

  Stack stack;
  Entry& entry = *unwrap(stack.add(mine->effects[0], {{"params[0]", 0.5}, {"progress", 0.5}}));
  unwrap(entry.set_image("to", std::make_shared<const Image>(flat({0, 0, 1, 1}, {7, 5}))));
  Image result = expected;
  unwrap(ImageRenderer(shared_device()).render(stack, flat({1, 0, 0, 1}, size), result));
  EXPECT_TRUE(alike(result, expected, rounding));
}

}  // namespace
}  // namespace lacquer::testing
