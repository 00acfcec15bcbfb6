// `--watch`, `--plugin` and `new plugin`.

#include <lacquer/media/image_file.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "base/text.h"
#include "cli_test.h"
#include "testing/pictures.h"
#include "testing/plugins.h"

namespace lacquer::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Keeps the input's red, and has a green of its own, from 0 to 255.
std::string shader(std::string_view green) {
  return fmt::format(R"(// @effect space=srgb
@group(0) @binding(0) var source: texture_2d<f32>;
@fragment fn fragment() -> @location(0) vec4f {{
  return vec4(textureLoad(source, vec2i(0), 0).r, {} / 255.0, 0, 1);
}}
)",
                     green);
}

class Live : public Cli {
 protected:
  ~Live() override {
    if (child_ > 0) stop(SIGKILL);
  }

  void save(std::string_view name, int grey) const {
    const auto color = [&](int, int) { return Rgba{grey / 255.0, grey / 255.0, grey / 255.0, 1}; };
    unwrap(media::write_image(folder_ / name, paint({8, 8}, PixelFormat::rgba8, color, {ColorSpace::srgb}), {}));
  }

  /// Red and green of the top left pixel.
  std::pair<long, long> color_of(std::string_view name) const {
    const Result<media::ImageFile> file = media::read_image(folder_ / name);
    const Rgba color = file ? pixel_at(file->image, 0, 0) : Rgba{-1, -1};
    return {std::lround(color[0] * 255), std::lround(color[1] * 255)};
  }

  void start(const std::string& arguments) {
    const std::string command =
        fmt::format("cd {} && exec {} apply --watch {} >{} 2>&1", shell_word(folder_.path().string()),
                    shell_word(LACQUER_CLI), arguments, shell_word((log_ / "log").string()));
    child_ = fork();
    if (child_ != 0) return;
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
  }

  /// Gives the status of `wait`.
  int stop(int signal = SIGINT) {
    int status = -1;
    kill(child_, signal);
    waitpid(std::exchange(child_, 0), &status, 0);
    return status;
  }

  std::size_t count_in_log(std::string_view text) const {
    const std::string log = contents_of(log_ / "log");
    return std::ranges::count_if(split(log, '\n'), [&](std::string_view line) { return line.contains(text); });
  }

  void until(const std::function<bool()>& done) const {
    for (const auto end = std::chrono::steady_clock::now() + 60s; !done(); std::this_thread::sleep_for(5ms))
      if (std::chrono::steady_clock::now() > end) throw std::runtime_error("gave up; " + contents_of(log_ / "log"));
  }
  void until_said(std::string_view text) const {
    until([&] { return count_in_log(text) > 0; });
  }
  void until_color(std::string_view name, long red, long green) const {
    until([&] { return color_of(name) == std::pair(red, green); });
  }

 private:
  TemporaryFolder log_;
  pid_t child_ = 0;
};

TEST_F(Live, WatchStartsWithNothingAndOutlastsErrors) {
  start("in.png -o out.png --look a.toml");
  until_said("a.toml: error: cannot read");
  folder_.write("a.toml", "[[effect]]\nuse = 'a.wgsl'\n");
  until_said("a.wgsl: error: cannot read");
  folder_.write("a.wgsl", shader("10"));
  until_said("in.png: error:");
  save("in.png", 100);
  until_color("out.png", 100, 10);

  folder_.write("a.wgsl", shader("nope"));
  until_said("a.wgsl:4:51: error:");
  save("in.png", 200);
  until_color("out.png", 200, 10);
  folder_.write("a.wgsl", shader("20"));
  until_color("out.png", 200, 20);
  EXPECT_EQ(stop(), 0);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 4);
}

TEST_F(Live, WatchDoesEachFileOfAFolderOnceAndNeverItsOwnOutput) {
  save("a.png", 50);
  fs::create_directory(folder_ / "out");
  save("out/a.png", 0);
  folder_.write("a.wgsl", "// @image art file=out/a.png\n@group(0) @binding(3) var art: texture_2d<f32>;\n" +
                              shader("(10 + 0 * textureLoad(art, vec2i(0), 0).r)"));
  start(". -o out -e a.wgsl");
  until_color("out/a.png", 50, 10);
  fs::create_directory(folder_ / "more");
  for (const int grey : {60, 70}) {
    save("more/b.png", grey);
    until_color("out/more/b.png", grey, 10);
  }
  until([&] { return count_in_log("wrote") >= 3; });
  EXPECT_EQ(stop(SIGTERM), 0);
  EXPECT_EQ(count_in_log("wrote"), 3);
  expect_failure("apply a.png -o ./a.png --watch", "would replace the input");
}

TEST_F(Live, ANewPluginBuildsRunsAndReloads) {
  save("in.png", 200);
  fs::create_directory(folder_ / "my plugins");
  EXPECT_TRUE(succeed("new plugin 'my plugins/glow'").contains("cc -shared -fPIC -O2 'my plugins/glow.c' -o"));
  const fs::path source = folder_ / "my plugins/glow.c";
  EXPECT_EQ(contents_of(folder_ / "my plugins/lacquer_plugin.h"),
            contents_of(project_path("include/lacquer/plugin.h")));
  expect_failure("new plugin 'my plugins/glow'", "already exists");
  expect_failure("new plugin 'a\"b'", "cannot be called");

  build_plugin(source, folder_ / "glow.so", "", as_cpp);
  folder_.write("a.toml", "[[effect]]\nuse = 'glow'\n");
  EXPECT_EQ(succeed("check --plugin glow.so"), "glow.so: ok, a plugin with 1 effect\n");
  succeed("check --plugin glow.so a.toml");
  expect_failure("check a.toml", "there is no effect 'glow'");
  expect_failure("check", "FILE is required", 2);
  EXPECT_TRUE(succeed("list effects --plugin glow.so").contains("glow  "));
  EXPECT_TRUE(succeed("explain --plugin glow.so -e glow --adapter software").contains("glow"));

  // At 3 s the band is at the left edge; at 0 s it does not reach it.
  succeed("apply in.png -o out.png --plugin glow.so -e glow");
  EXPECT_EQ(color_of("out.png"), std::pair(200L, 200L));
  start("in.png -o out.png --plugin glow.so -e glow:tint=1,0,0 --time 3");
  until([&] { return color_of("out.png").second < 150; });
  std::string text = contents_of(source);
  folder_.write("my plugins/glow.c", text.replace(text.find("{0.8}"), 5, "{0.0}"));
  build_plugin(source, folder_ / "glow.so");
  until_color("out.png", 200, 200);
  EXPECT_EQ(stop(), 0);
}

TEST_F(Live, APartOfAVideoMatchesTheWholeWhenAnUpdateAccumulates) {
  save("in.png", 0);
  build_plugin(project_path("src/effects/testdata/plugin.c"), folder_ / "p.so",
               "-I" + shell_word(project_path("include").string()));
  const std::string options = " --plugin p.so -e counter:elapsed=0.25 --fps 10 --duration 0.5";
  succeed("apply in.png -o part.png --frames 3:4" + options);
  EXPECT_NEAR(pixel_at(unwrap(media::read_image(folder_ / "part.png")).image, 0, 0)[3], 0.55, 1.0 / 255);
}

}  // namespace
}  // namespace lacquer::testing
