// `render` and `morph`.

#include <lacquer/media/image_file.h>
#include <lacquer/media/video.h>

#include "cli_test.h"
#include "testing/pictures.h"

namespace lacquer::testing {
namespace {

class Film : public Cli {
 protected:
  Image read(std::string_view name) const { return unwrap(media::read_image(folder_ / name)).image; }

  void write(std::string_view name, Size size, const std::function<Rgba(int, int)>& color) const {
    unwrap(media::write_image(folder_ / name, paint(size, PixelFormat::rgba8, color, {ColorSpace::srgb})));
  }

  void expect_pixel(std::string_view name, int x, int y, const Rgba& codes) const {
    const Rgba found = pixel_at(read(name), x, y);
    for (int i = 0; i < 4; ++i)
      EXPECT_NEAR(found[i] * 255, codes[i], 0.6) << name << " at " << x << ", " << y << ", channel " << i;
  }

  std::vector<Image> frames_of(std::string_view name) const {
    std::vector<Image> frames;
    unwrap(media::process_video({.source = folder_ / name, .output = folder_ / "copy.mp4"},
                                [&](const auto&, const Image& in, Image& out) {
                                  frames.push_back(out = in);
                                  return media::Flow::proceed;
                                }));
    return frames;
  }
};

TEST_F(Film, RendersAToyAsTheSiteShowsIt) {
  folder_.write(
      "toy.glsl",
      "// @param gain float 0\n"
      "void mainImage(out vec4 o, vec2 p) { o = vec4(p.y / iResolution.y, iTime * gain, float(iFrame) / 255., 0); }");
  succeed("render toy.glsl -o a.png --size 6x10 --time 2 --set gain=0.1");
  EXPECT_EQ(read("a.png").size, (Size{6, 10}));
  expect_pixel("a.png", 0, 0, {242, 51, 120, 255});
  succeed("render toy.glsl -o a.png --size 6x10 --frames 30:31 --fps 30 --set gain=0.4");
  expect_pixel("a.png", 0, 9, {13, 102, 30, 255});
  succeed("render toy.glsl -o a.mp4 --size 32x32 --frames 2:7");
  EXPECT_EQ(frames_of("a.mp4").size(), 5u);
}

TEST_F(Film, RendersOpaqueUnlessAsked) {
  folder_.write("a.frag", "void main() { gl_FragColor = vec4(0.2, 0.4, 0.6, 0.2); }");
  succeed("render a.frag -o a.png --size 2x2");
  expect_pixel("a.png", 0, 0, {51, 102, 153, 255});
  succeed("render a.frag -o a.png --size 2x2 --alpha");
  expect_pixel("a.png", 0, 0, {51, 102, 153, 51});
}

TEST_F(Film, RunsBuffersUpToTheTime) {
  const auto pass = [](std::string_view kind, std::string_view value) {
    return fmt::format(
        R"({{"type": "{}", "outputs": [{{"id": 257}}], "inputs": [{{"channel": 0, "ctype": "buffer", "id": 257}}],
      "code": "void mainImage(out vec4 o, vec2 p) {{ o = texelFetch(iChannel0, ivec2(p), 0) {}; }}"}})",
        kind, value);
  };
  folder_.write("count.json",
                fmt::format(R"({{"renderpass": [{}, {}]}})", pass("buffer", "+ vec4(1, iTimeDelta * 100., 0, 0)"),
                            pass("image", "/ 255.")));
  succeed("render count.json -o a.png --size 4x4 --time 1 --fps 10 --frames 4:5");
  expect_pixel("a.png", 1, 1, {15, 150, 0, 255});
}

TEST_F(Film, MorphsBetweenImagesOfDifferentSizes) {
  folder_.write("fade.glsl",
                "uniform float most; // = 1\nvec4 transition(vec2 p) { return mix(getFromColor(p), getToColor(p), "
                "progress * most); }");
  write("red.png", {32, 32}, [](int, int) { return Rgba{0.8, 0, 0, 1}; });
  // Its sides are cropped, and the rest is blue above and green below.
  write("wide.png", {192, 64}, [](int x, int y) {
    return x < 60 || x > 132 ? Rgba{1, 1, 1, 1} : y < 32 ? Rgba{0, 0, 0.8, 1} : Rgba{0, 0.8, 0, 1};
  });
  succeed("morph red.png wide.png -o a.png --with fade.glsl --progress 0.25");
  EXPECT_EQ(read("a.png").size, (Size{32, 32}));
  expect_pixel("a.png", 0, 0, {153, 0, 51, 255});
  succeed("morph red.png wide.png -o a.png --with fade.glsl:most=2");
  expect_pixel("a.png", 31, 31, {0, 204, 0, 255});

  succeed("morph red.png wide.png -o a.mp4 --with fade.glsl --duration 0.5 --fps 10");
  const std::vector<Image> frames = frames_of("a.mp4");
  ASSERT_EQ(frames.size(), 5u);
  EXPECT_NEAR(pixel_at(frames.front(), 8, 4)[0], 0.8, 0.03);
  EXPECT_NEAR(pixel_at(frames.back(), 8, 4)[2], 0.8, 0.03);
}

TEST_F(Film, SaysWhatIsWrongAndWritesNothing) {
  folder_.write("toy.glsl",
                "void mainImage(out vec4 o, vec2 p) {\n  o = texture(iChannel0, p) + texture(iChannel1, p);\n}");
  folder_.write("bad.glsl", "void mainImage(out vec4 o, vec2 p) {\n  o = q;\n}");
  write("a.png", {4, 4}, [](int, int) { return Rgba{0, 0, 0, 1}; });
  expect_failure("render bad.glsl -o out.png", "bad.glsl:2:7: error: 'q' is not declared");
  expect_failure("render toy.glsl -o out.png --set speed=2", "has no parameter 'speed'");
  expect_failure("render toy.glsl -o out.png --set speed", "KEY=VALUE");
  expect_failure("render toy.glsl -o out.png --size 16384x16384", "an image can have");
  expect_failure("morph a.png a.png -o out.png --with toy.glsl", "is not a morph");
  expect_failure("morph a.png a.png -o out.mp4 --with toy.glsl --progress 0.5", "--progress picks one frame");
  expect_failure("morph a.png a.png -o out.png --with toy.glsl --progress 2", "--progress", 2);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out.png"));
  expect_failure("render toy.glsl -o out.png --size 4x4", "reads a frame, which is black here", 0);
  expect_failure("render toy.glsl -o out.png --size 4x4", "--set iChannel1=FILE", 0);
}

}  // namespace
}  // namespace lacquer::testing
