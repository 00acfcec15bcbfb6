#include <lacquer/media/image_file.h>
#include <lacquer/media/video.h>

#include "cli_test.h"
#include "testing/pictures.h"

namespace lacquer::testing {
namespace {

class CliUi : public Cli {
 protected:
  Image render(const std::string& arguments) {
    succeed("render " + arguments + " -o out.png");
    return unwrap(media::read_image(folder_ / "out.png")).image;
  }

  static Image picture(Size size, const std::function<Rgba(int, int)>& color) {
    return paint(size, PixelFormat::rgba8, color, {ColorSpace::srgb});
  }
};

TEST_F(CliUi, DrawsAnImageThroughAFilterAtAnySize) {
  const Image photo = picture({16, 8}, [](int x, int y) { return Rgba{x / 15.0, y / 7.0, 0, 1}; });
  folder_.write(
      "in/A.UI.json",
      R"json({"version": 1, "size": [20, 8], "root": {"src": "p.png", "style": {"right": 0, "filter": "invert(1)"}}})json");
  unwrap(media::write_image(folder_ / "in/p.png", photo));
  const auto expected = [](int x, int y) { return x < 4 ? Rgba{} : Rgba{1 - (x - 4) / 15.0, 1 - y / 7.0, 1, 1}; };
  EXPECT_TRUE(alike(render("in/A.UI.json"), picture({20, 8}, expected), 1.01 / 255));

  const Image zoomed = render("in/A.UI.json --size 60x16");
  EXPECT_EQ(pixel_at(zoomed, 27, 15)[3], 0);
  EXPECT_EQ(pixel_at(zoomed, 28, 15)[3], 1);
}

TEST_F(CliUi, AStillIsTheFrameAtItsTime) {
  folder_.write("a.ui.json", R"({"version": 1, "size": [40, 4],
    "root": {"id": "a", "style": {"backgroundColor": "#f00", "morphFilter": {"key": 1, "name": "linearWipe"},
                                  "transition": {"morphFilter": {"duration": "2s"}, "opacity": {"duration": "2s"}}}},
    "timeline": [{"at": 1, "id": "a", "style": {"backgroundColor": "#00f", "morphFilter": {"key": 2, "name": "linearWipe"}}},
                 {"at": 1.5, "id": "a", "style": {"opacity": 0}}]})");
  const Image expected =
      picture({40, 4}, [](int x, int) { return x < 20 ? Rgba{0, 0, 1, 0.75} : Rgba{1, 0, 0, 0.75}; });
  EXPECT_TRUE(alike(render("a.ui.json --time 2"), expected, 1.01 / 255));
  EXPECT_TRUE(alike(render("a.ui.json --fps 2 --frames 4:5"), expected, 1.01 / 255));
  succeed("render a.ui.json -o a.mp4 --fps 4");
  EXPECT_EQ(unwrap(media::probe_video(folder_ / "a.mp4")).frame_count, 10);
}

TEST_F(CliUi, ChecksTheExampleAndRefusesFaults) {
  EXPECT_TRUE(succeed("check " + project_path("examples/ui/player.ui.json").string()).contains("ok, a UI tree with"));
  folder_.write("a.ui.json", R"({"version": 1, "root": {"style": {"filter": {"name": "crossfade"}}}})");
  folder_.write("b.ui.json", R"({"version": 1, "root": {}})");
  expect_failure("check a.ui.json", "a.ui.json:1:54: error");
  expect_failure("render a.ui.json -o out.png", "a.ui.json:1:54: error");
  expect_failure("render b.ui.json -o out.png --time -1", "--time should be from 0");
  expect_failure("render - -o out.png <b.ui.json", "standard input ended");
  expect_failure("show b.ui.json", "a window needs a display");
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out.png"));
}

}  // namespace
}  // namespace lacquer::testing
