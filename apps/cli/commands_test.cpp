#include <lacquer/media/image_file.h>
#include <lacquer/media/video.h>

#include <nlohmann/json.hpp>

#include "cli_test.h"
#include "testing/pictures.h"

namespace lacquer::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

const std::string invert = R"(// @effect space=srgb
@group(0) @binding(0) var source: texture_2d<f32>;
@fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let color = textureLoad(source, vec2i(at.xy), 0);
  return vec4(1.0 - color.rgb, color.a);
})";

class Commands : public Cli {
 protected:
  Commands() {
    save("in.png", paint({256, 6}, PixelFormat::rgba8, ramp, {ColorSpace::srgb}), {.has_alpha = true});
    folder_.write("negative.wgsl", invert);
  }

  static Rgba ramp(int x, int y) { return {x / 255.0, (255 - x) / 255.0, y / 5.0, y / 5.0}; }

  void save(std::string_view name, const Image& image, const media::Description& description) const {
    unwrap(media::write_image(folder_ / name, image, description));
  }
  Image load(std::string_view name) const { return unwrap(media::read_image(folder_ / name)).image; }

  std::size_t count_files() const { return std::distance(fs::recursive_directory_iterator(folder_.path()), {}); }
};

TEST_F(Commands, ApplyWithNoEffectChangesNoPixel) {
  const auto fine = [](int x, int y) { return Rgba{(x * 251 + 1) / 65535.0, y / 65535.0, 1, (x + y) / 65535.0}; };
  save("deep.png", paint({256, 3}, PixelFormat::rgba32f, fine, {ColorSpace::srgb}),
       {.depth = media::Depth::uint16, .has_alpha = true});
  const auto bright = [](int x, int) { return Rgba{x * 1e4, -0.1, 1e-7, 0}; };
  constexpr Encoding exr{.alpha = AlphaMode::premultiplied};
  save("hdr.exr", paint({9, 3}, PixelFormat::rgba32f, bright, exr),
       {.depth = media::Depth::float32, .has_alpha = true, .hdr = true, .alpha = exr.alpha});
  for (const std::string name : {"in.png", "deep.png", "hdr.exr"}) {
    succeed(fmt::format("apply {0} -o same-{0}", name));
    EXPECT_TRUE(load(name).pixels == load("same-" + name).pixels) << name;
  }
}

TEST_F(Commands, ApplyRunsAFileAsPeopleSaveIt) {
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : invert) windows += c == '\n' ? "\r\n" : std::string(1, c);
  folder_.write("it's é.WGSL", windows);
  succeed("apply in.png -o ./-out.PNG -e \"it's é.WGSL\"");
  const auto negative = [](int x, int y) {
    return Rgba{1 - ramp(x, y)[0], 1 - ramp(x, y)[1], 1 - ramp(x, y)[2], ramp(x, y)[3]};
  };
  EXPECT_TRUE(alike(load("-out.PNG"), paint({256, 6}, PixelFormat::rgba8, negative), 0));
}

TEST_F(Commands, ANewEffectJoinsBuiltInOnesInOnePass) {
  succeed("new effect my_effect");
  expect_failure("new effect my_effect.wgsl", "already exists");
  const std::string stack = " -e color_split -e color_grading -e my_effect.wgsl -e vignette";
  const json passes = json::parse(succeed("explain --json" + stack))["passes"];
  ASSERT_EQ(passes.size(), 1);
  EXPECT_EQ(passes[0]["effects"], json({"color_split", "color_grading", "my_effect", "vignette"}));
  succeed("apply in.png -o fused.png" + stack);
  succeed("apply in.png -o unfused.png --no-fuse" + stack);
  EXPECT_TRUE(same_picture(load("fused.png"), load("unfused.png")));
  EXPECT_FALSE(same_picture(load("fused.png"), load("in.png")));

  succeed("compile my_effect.wgsl -o flat.wgsl");
  EXPECT_TRUE(succeed("check flat.wgsl").contains("an effect with 2 parameters"));
}

TEST_F(Commands, ListAndBenchGiveJson) {
  const json vignette = json::parse(succeed("list effects vignette --json"))[0];
  EXPECT_EQ(vignette["params"][1]["name"], "radius");
  EXPECT_GE(json::parse(succeed("list effects --json")).size(), 8);
  const json timings = json::parse(succeed("bench -e sepia -e vignette --size 32x32 --json"));
  EXPECT_EQ(timings["passes"], 1);
  for (const char* key : {"fused_ms", "unfused_fragment_ms", "unfused_compute_ms", "copy_ms"})
    EXPECT_GT(timings.at(key).get<double>(), 0);
}

TEST_F(Commands, BadInputIsNamedAndLeavesTheOutputAlone) {
  folder_.write("out.png", "precious");
  folder_.write("syntax.wgsl", "\nfn f( {");
  folder_.write("type.wgsl", "fn f() -> i32 {\n  return 1.5;\n}");
  folder_.write("a.wgsl", "#import \"b.wgsl\"::g\nfn f() { g(); }");
  folder_.write("b.wgsl", "#import \"a.wgsl\"::f\nfn g() { f(); }");
  folder_.write("deep.wgsl", "const a = " + std::string(200'000, '('));
  folder_.write("huge.wgsl", std::string(2 << 20, ' '));
  folder_.write("cut.png", contents_of(folder_ / "in.png").substr(0, 90));
  const std::size_t files = count_files();
  const std::pair<const char*, const char*> cases[] = {
      {"in.png -o out.png -e syntax.wgsl", "syntax.wgsl:2:7: error: "},
      {"in.png -o out.png -e type.wgsl", "type.wgsl:2:10: error: "},
      {"in.png -o out.png -e a.wgsl", "cycle"},
      {"in.png -o out.png -e deep.wgsl", "deep.wgsl:1:"},
      {"in.png -o out.png -e huge.wgsl", "the limit is 1048576"},
      {"in.png -o out.png -e vignete", "did you mean 'vignette'?"},
      {"in.png -o out.png -e vignette:intensty=1", "did you mean 'intensity'?"},
      {"in.png -o out.png --look none.look.toml", "none.look.toml: error: cannot read"},
      {"in.png -o out.png --time nan", "time"},
      {"cut.png -o out.png", "cut.png: error: "},
      {"none.png -o out.png", "none.png: error: "},
      {"in.png -o none/out.png", "none/out.png: error: cannot write"},
      {"in.png -o out.xyz", "xyz"},
  };
  for (const auto& [arguments, message] : cases) expect_failure(std::string("apply ") + arguments, message);
  EXPECT_EQ(contents_of(folder_ / "out.png"), "precious");
  EXPECT_EQ(count_files(), files);
}

TEST_F(Commands, BadUsageIsStatusTwoAndEveryCommandHasHelp) {
  for (const char* arguments :
       {"", "frobnicate", "apply in.png", "bench --size 3", "list", "apply in.png -o a.mp4 --frames 5:2"})
    EXPECT_EQ(run(arguments).status, 2) << arguments;
  for (const std::string command : {"apply", "explain", "bench", "check", "compile", "list", "new"})
    EXPECT_TRUE(succeed(command + " --help").contains("lacquer " + command));
}

TEST_F(Commands, OneBadFileInAFolderIsReportedAndTheRestAreDone) {
  for (const char* name : {"shots/a.png", "shots/more/c.png"}) folder_.write(name, contents_of(folder_ / "in.png"));
  folder_.write("shots/b.png", "not a picture");
  folder_.write("shots/notes.txt", "");
  expect_failure("apply shots -o shots/done -e negative.wgsl", "b.png: error: ");
  succeed("apply in.png -o one.png -e negative.wgsl");
  for (const char* name : {"shots/done/a.png", "shots/done/more/c.png"})
    EXPECT_TRUE(alike(load(name), load("one.png"), 0));
  EXPECT_FALSE(fs::exists(folder_ / "shots/done/b.png"));
  expect_failure("apply shots -o shots/", "replace the originals");
}

TEST_F(Commands, AFrameRangeGivesTheFramesOfAWholeRun) {
  // Each frame shows how many came before it, and the time.
  folder_.write("count.wgsl", R"(// @effect space=srgb
      // @param time float 0 clock=true
      // @pass output last=previous.output
      @group(0) @binding(2) var<uniform> time: f32;
      @group(0) @binding(3) var last: texture_2d<f32>;
      @fragment fn fragment() -> @location(0) vec4f { return vec4(textureLoad(last, vec2(0), 0).r + 0.0625, time, 0.5, 1.0); })");
  succeed("apply in.png -o clip.mp4 -e count.wgsl --duration 1 --fps 10");
  EXPECT_EQ(unwrap(media::probe_video(folder_ / "clip.mp4")).frame_count, 10);
  succeed("apply clip.mp4 -o whole.png --frames 7:8");
  succeed("apply in.png -o still.png -e count.wgsl --fps 10 --frames 7:8");
  succeed("apply clip.mp4 -o again.png -e count.wgsl --frames 7:8");
  const Image expected = paint({256, 6}, PixelFormat::rgba8, [](int, int) { return Rgba{0.5, 0.7, 0.5, 1}; });
  EXPECT_TRUE(alike(load("still.png"), expected, 1.0 / 255));
  EXPECT_TRUE(alike(load("again.png"), expected, 1.0 / 255));
  EXPECT_TRUE(alike(load("whole.png"), expected, 3.0 / 255));  // Through H.264.
}

}  // namespace
}  // namespace lacquer::testing
