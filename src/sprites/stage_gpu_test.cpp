#include <lacquer/image_renderer.h>

#include <cmath>
#include <set>
#include <thread>

#include "gpu/format.h"
#include "gpu/texture.h"
#include "sprites/sprites_test.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

constexpr Size size{48, 48};
constexpr double code = 1.0 / 255;

/// Each channel has every code once.
Rgba all_codes(int x, int y) {
  const int i = 16 * y + x;
  return {i * code, (255 - i) * code, i * 37 % 256 * code, 1};
}

class Pixels : public StageTest {
 protected:
  Pixels() {
    images_["a.png"] = codes({16, 16}, all_codes);
    folder_.write("usual.vert", usual_vert);
  }

  /// In linear light, unless `format` is rgba8.
  Image draw(const std::string& text, const std::vector<Setting>& settings = {},
             PixelFormat format = PixelFormat::rgba8) {
    static StageRenderer renderer(shared_device(), {.offline = true});
    StageFile file = unwrap(parse("size = [48, 48]\n" + text));
    for (const auto& [key, value] : settings) unwrap(file.set(key, value));
    Image picture{file.stage().size, format, {format == PixelFormat::rgba8 ? ColorSpace::srgb : ColorSpace::linear}};
    report_ = unwrap(renderer.render(file.stage(), picture, 0.5));
    return picture;
  }

  Image light(const std::string& text, const std::vector<Setting>& settings = {}) {
    return draw(text, settings, PixelFormat::rgba16f);
  }

  /// Gives the line that makes it the shader `a`.
  std::string with_shader(const std::string& file, std::string_view code, std::string_view more = "") {
    folder_.write(file, code);
    folder_.write(file + ".toml", fmt::format("[[shader]]\nid = 'a'\nfrag = '{}'\n{}", file, more));
    return fmt::format("shaders = '{}.toml'\nbloom.enabled = false\n", file);
  }

  const std::string atlas_ = "[[atlas]]\nimage = 'a.png'\nregions.a = [0, 0, 16, 16]\n";
  const std::string art_ = "camera.zoom = 3\n" + atlas_ + "[[sprite]]\nregion = 'a'\n";
  const std::string glow_ = "[[quad]]\nshader = 'glow'\nsize = 6\nposition = [8, 8]\nintensity = 4\n";
  StageReport report_;
};

TEST_F(Pixels, ArtKeepsItsExactColoursAtAWholeZoom) {
  const Image expected = codes(size, [](int x, int y) { return all_codes(x / 3, y / 3); });
  for (const double scale : {1.0, 1.25, 1.5, 2.0, 3.0})
    EXPECT_TRUE(
        alike(draw(art_ + "position = [0.1, -0.1]", {{"render_scale", scale}, {"camera.position", {8.13, 7.9}}}),
              expected, 0))
        << scale;
  EXPECT_TRUE(alike(draw(art_ + "[[quad]]\nshader = 'glow'\nsize = 1\nposition = [99, 99]"), expected, 0));
  const Image under_rain =
      draw("camera.zoom = 3\ncel = {}\natmosphere = { fog = 1, rain = 1 }\n" + atlas_ + glow_ + "[[ui]]\nregion = 'a'");
  EXPECT_TRUE(alike(under_rain, expected, 0)) << "the UI";
}

TEST_F(Pixels, SpritesFlipTurnAndTakeATint) {
  const auto shows = [&](const std::string& keys, const std::function<Rgba(int, int)>& texel) {
    return alike(draw(art_ + keys), codes(size, [&](int x, int y) { return texel(x / 3, y / 3); }), code) << keys;
  };
  EXPECT_TRUE(shows("flip = 'x'", [](int x, int y) { return all_codes(15 - x, y); }));
  EXPECT_TRUE(shows("flip = 'y'", [](int x, int y) { return all_codes(x, 15 - y); }));
  EXPECT_TRUE(
      shows("pivot = 0.5\nposition = [8, 8]\nrotation = 90", [](int x, int y) { return all_codes(y, 15 - x); }));
  EXPECT_TRUE(shows("tint = 'red'", [](int x, int y) { return Rgba{all_codes(x, y)[0], 0, 0, 1}; }));
}

TEST_F(Pixels, TilesHaveNoSeamsAtAnyCameraPosition) {
  images_["a.png"] =
      codes({16, 16}, [](int x, int y) { return x / 4 == 1 && y / 4 == 1 ? Rgba{0, 1, 0, 1} : Rgba{1, 0, 1, 1}; });
  std::string text =
      "background = 'magenta'\n[[atlas]]\nimage = 'a.png'\nregions.a = [4, 4, 4, 4]\n[[tilemap]]\nlegend.a = 'a'\nrows "
      "= [";
  for (int row = 0; row < 64; ++row) text += fmt::format("'{}',", std::string(64, 'a'));
  const Image green = codes(size, [](int, int) { return Rgba{0, 1, 0, 1}; });
  for (const double zoom : {0.25, 1.0, 2.7})
    for (const double part : {0.0, 0.125, 0.25, 0.37, 0.5, 1.0, 1.999})
      for (const double scale : {0.25, 2.0})
        EXPECT_TRUE(
            alike(draw(text + "]",
                       {{"camera.zoom", zoom}, {"camera.position", {128 + part, 128 - part}}, {"render_scale", scale}}),
                  green, 0))
            << zoom << " " << part << " " << scale;
  EXPECT_EQ(report_.draws, 1);
}

TEST_F(Pixels, FilamentsInsideAQuadAreAntiAliased) {
  const std::string text = with_shader("line.frag", R"(varying vec2 uv;
void main() { gl_FragColor = vec4(step(abs(48.0 * uv.y - 20.0 - 7.0 * uv.x), 0.25)); })",
                                       "vert = 'usual.vert'") +
                           "[[quad]]\nshader = 'a'\nsize = 48\nposition = [24, 24]";
  // The line is half a pixel thick, so each column has that much light.
  const auto worst_column = [](const Image& picture) {
    double worst = 0;
    for (int x = 0; x < 48; ++x) {
      double sum = 0;
      for (int y = 0; y < 48; ++y) sum += pixel_at(picture, x, y)[0];
      worst = std::max(worst, std::abs(sum - 0.5));
    }
    return worst;
  };
  EXPECT_LE(worst_column(light(text)), 0.26);
  EXPECT_NEAR(worst_column(light(text, {{"samples", 1}})), 0.5, 0.01);
  light(text, {{"samples", 8}});
  EXPECT_EQ(report_.fallbacks, std::vector<std::string>{"effects have 4 samples, not 8: WebGPU has only 1 and 4"});
}

TEST_F(Pixels, AdditiveLightsSumAndAlphaCovers) {
  constexpr std::string_view flat =
      "// @param level float 0\n@fragment fn main() -> @location(0) vec4f { return vec4(vec3(level), 0.5); }";
  const std::string quads = R"(background = [1, 1, 1]
[[quad]]
shader = 'a'
size = [32, 48]
position = [16, 24]
params.level = 3
[[quad]]
shader = 'a'
size = [32, 48]
position = [32, 24]
params.level = 0.5)";
  const auto shows = [](const Image& picture, Vec3 thirds) {
    return alike(picture,
                 paint(size, PixelFormat::rgba16f,
                       [&](int x, int) { return Rgba{thirds[x / 16], thirds[x / 16], thirds[x / 16], 1}; }),
                 0.002);
  };
  EXPECT_TRUE(shows(light(with_shader("light.wgsl", flat) + quads), {2.5, 2.75, 1.25}));
  EXPECT_TRUE(
      shows(light(with_shader("paint.wgsl", flat, "blend = 'alpha'\nvert = 'usual.vert'") + quads), {2, 1.25, 0.75}));
}

TEST_F(Pixels, ShadersWithLargeAndSmallSettingsShareAFrame) {
  const Image picture = light(
      with_shader("large.frag", "uniform vec4 table[40]; void main() { gl_FragColor = table[39]; }") +
      "[[quad]]\nshader = 'a'\nsize = 96\nparams.table_39 = [1, 0, 0, 1]\n[[quad]]\nshader = 'emissive'\nsize = 96");
  EXPECT_EQ(pixel_at(picture, 9, 9), (Rgba{2, 1, 1, 1}));
}

TEST_F(Pixels, GlslHasMacroquadsInputs) {
  const Image picture =
      draw(with_shader("a.frag", R"(varying vec2 uv; varying vec4 color; uniform sampler2D Texture; uniform vec4 _Time;
void main() { gl_FragColor = vec4(texture2D(Texture, uv).r, color.g * _Time.x, floor(gl_FragCoord.y / 24.0), 1.0); })",
                       "vert = 'usual.vert'") +
           "camera.zoom = 3\n" + atlas_ + "[[quad]]\nshader = 'a'\nregion = 'a'\ntint = '#00cc00'");
  EXPECT_TRUE(alike(
      picture, codes(size, [](int x, int y) { return Rgba{all_codes(x / 3, y / 3)[0], 0.4, y < 24 ? 1.0 : 0.0, 1}; }),
      code));
}

TEST_F(Pixels, CelOffOrAtNoStrengthIsThePictureWithoutIt) {
  const std::string text = "atmosphere = { fog = 0.5, rain = 0.5 }\n" + art_ + glow_;
  const Image without = draw(text);
  EXPECT_EQ(draw(text, {{"cel.strength", 0}}).pixels, without.pixels);
  EXPECT_EQ(draw(text, {{"cel.bands", 2}, {"cel.enabled", "false"}}).pixels, without.pixels);
  EXPECT_NE(draw(text, {{"cel.strength", 0.2}}).pixels, without.pixels);
  EXPECT_EQ(report_.full_size_passes, 2);
}

TEST_F(Pixels, CelLeavesEffectsBloomFogAndUiAlone) {
  // Cel keeps a black scene black, so anything that it changed here would be one of those.
  const std::string text = "atmosphere = { fog = 1, fog_size = 40 }\ncamera.zoom = 3\n" + atlas_ + glow_ +
                           "[[ui]]\nregion = 'a'\nposition = [12, 12]\ntint = '#fff8'\n[[lantern]]\nradius = 20";
  EXPECT_EQ(light(text, {{"cel.bands", 2}, {"cel.ink", 1}, {"cel.glow", 1}}).pixels, light(text).pixels);
  EXPECT_GT(pixel_at(light(text), 10, 24)[0], pixel_at(light(text, {{"bloom.enabled", 0}}), 10, 24)[0]);

  const Image fog = light("background = '#444'\ncel.bands = 2\natmosphere = { fog = 1, fog_size = 60 }");
  std::set<double> levels;
  for (int i = 0; i < 48 * 48; ++i) {
    levels.insert(pixel_at(fog, i % 48, i / 48)[0]);
    ASSERT_NEAR(pixel_at(fog, i % 48, i / 48)[0], pixel_at(fog, i % 48 + 1, i / 48)[0], 0.05);
  }
  EXPECT_GT(levels.size(), 500);
}

TEST_F(Pixels, LanternsLightTheWorldWhereTheyStand) {
  const std::string text =
      "background = [0.5, 0.5, 0.5]\natmosphere.ambient = [0.2, 0.2, 0.2]\ncamera.position = [100, "
      "100]\n[[lantern]]\nradius = 16\n";
  const Image picture = light(text + "position = [90, 110]");
  EXPECT_NEAR(pixel_at(picture, 14, 34)[0], 0.5 * 1.2, 0.05);
  EXPECT_NEAR(pixel_at(picture, 40, 8)[0], 0.5 * 0.2, 0.001);
  std::string crowd = text + "positions = [";
  for (int i = 0; i < 70; ++i) crowd += "[100, 100], [900, 0], ";
  light(crowd + "]");
  EXPECT_EQ(report_.fallbacks, std::vector<std::string>{"70 lanterns are in view, and only the first 64 are lit"});
}

TEST_F(Pixels, EffectsComeAfterTheLightsAndBeforeTheUi) {
  const Image picture = draw(
      "[[effect]]\nuse = 'invert'\n[[quad]]\nshader = 'emissive'\nsize = [48, 16]\nposition = [24, 8]\n[[ui]]\nsize = "
      "8\nanchor = 1\npivot = 1\ntint = 'red'",
      {{"bloom.enabled", 0}});
  EXPECT_TRUE(
      alike(picture,
            codes(size,
                  [](int x, int y) {
                    return y < 16 ? Rgba{0, 0, 0, 1} : std::min(x, y) >= 40 ? Rgba{1, 0, 0, 1} : Rgba{1, 1, 1, 1};
                  }),
            0));
}

TEST_F(Pixels, ARenderScaleBeyondTheDeviceIsLoweredAndReported) {
  const double limit = shared_gpu().limits.maxTextureDimension2D;
  const Image picture =
      draw("background = 'red'", {{"size", {std::min(limit / 2, 16384.0), 2.0}}, {"render_scale", 4}});
  EXPECT_EQ(pixel_at(picture, 99, 1), (Rgba{1, 0, 0, 1}));
  ASSERT_EQ(report_.fallbacks.size(), 1);
  EXPECT_TRUE(report_.fallbacks[0].contains(fmt::format("the scene is {}x4", limit))) << report_.fallbacks[0];
}

TEST_F(Pixels, ALiveRendererComesToTheSamePicture) {
  const std::string text = "cel = {}\n" + art_ + glow_;
  const Image expected = draw(text);
  StageRenderer live(shared_device());
  Image picture{size};
  unwrap(live.render(unwrap(parse(art_ + glow_)).stage(), picture, 0.5));
  const StageFile file = unwrap(parse("size = [48, 48]\n" + text));
  for (int frame = 0; frame < 3000 && picture.pixels != expected.pixels; ++frame) {
    EXPECT_FALSE(unwrap(live.render(file.stage(), picture, 0.5)).error);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  EXPECT_EQ(picture.pixels, expected.pixels);
}

TEST(HostBuffers, OfOtherSizesAndFormatsAreResolvedAndAdded) {
  const gpu::Context& context = shared_gpu();
  const auto upload = [&](const Image& image) {
    const gpu::Texture texture = gpu::create_texture(context, image.size, gpu::texture_format(image.format));
    gpu::upload(context, texture, image.pixels);
    return texture;
  };
  // Neither alpha means anything. Black and white average to half the light, not half the code.
  const gpu::Texture scene = upload(codes({96, 96}, [](int x, int) { return Rgba{x % 2 * 1.0, 0, 0, 0.3}; }));
  Image picture = paint(size, PixelFormat::rgba16f, [](int, int) { return Rgba{}; });
  const gpu::Texture target = upload(picture);
  GradeRenderer renderer(shared_device(), {.offline = true});
  for (const Size extent : {Size{24, 24}, Size{96, 96}}) {
    const gpu::Texture effects =
        upload(paint(extent, PixelFormat::rgba32f, [](int, int) { return Rgba{1, 2, 0, 0.4}; }));
    const gpu::CommandEncoder encoder = context.create_encoder();
    GradeFrame frame{.scene = {scene.handle, scene.view}, .effects = FrameTexture(effects.handle, effects.view)};
    EXPECT_TRUE(fails_with(renderer.record(encoder, Grade(), frame), "the target has no view"));
    frame.target = {target.handle, target.view};
    unwrap(renderer.record(encoder, Grade(), frame));
    context.submit(encoder);
    gpu::download(context, target, picture.pixels);
    EXPECT_TRUE(alike(picture, paint(size, PixelFormat::rgba16f, [](int, int) { return Rgba{1.5, 2, 0, 1}; }), 0.005));
  }
}

Image cel(const std::string& settings, const Image& source) {
  static ImageRenderer renderer(shared_device());
  static const Library library;
  Stack stack(library);
  unwrap(stack.add_spec("cel:" + settings));
  Image result{.format = source.format, .encoding = source.encoding};
  unwrap(renderer.render(stack, source, result));
  return result;
}

TEST(Cel, ChangesNothingAtNoStrengthAndKeepsBlack) {
  const Image source = noise(size, 3);
  EXPECT_EQ(cel("strength=0", source).pixels, source.pixels);
  const Image black = paint(size, PixelFormat::rgba16f, [](int x, int) { return Rgba{0, 0, 0, x % 2 * 1.0}; });
  EXPECT_TRUE(alike(cel("bands=8", black), black, 0));
}

TEST(Cel, BandsKeepTheHueAndInkFollowsOnlySilhouettes) {
  // A ramp through every band, and a white square on its dark end.
  const Image source = paint({128, 32}, PixelFormat::rgba16f, [](int x, int y) {
    const double light = std::pow(0.1 + x / 140.0, 2);
    return x >= 8 && x < 24 && y >= 16 ? Rgba{1, 1, 1, 1} : Rgba{1.6 * light, 0.8 * light, 0.4 * light, 1};
  });
  for (const int bands : {2, 5, 8}) {
    const std::string plain = fmt::format("bands={},saturation=1,two_tone=0,glow=0,ink=", bands);
    const Image banded = cel(plain + "0", source), inked = cel(plain + "1", source);
    std::set<long> levels;
    for (int x = 0; x < 128; ++x) {
      const auto [r, g, b, a] = pixel_at(banded, x, 4);
      levels.insert(std::lround(2 * bands * std::sqrt(0.2126 * r + 0.7152 * g + 0.0722 * b)));
      EXPECT_NEAR(r / g, 2, 0.01);
      EXPECT_NEAR(g / b, 2, 0.01);
      EXPECT_EQ(pixel_at(inked, x, 4), pixel_at(banded, x, 4));
    }
    EXPECT_EQ(levels.size(), bands);
    EXPECT_EQ(pixel_at(inked, 24, 24), (Rgba{0, 0, 0, 1}));
    EXPECT_EQ(pixel_at(inked, 16, 24), pixel_at(banded, 16, 24));
  }
}

}  // namespace
}  // namespace lacquer::testing
