#include <lacquer/library.h>
#include <lacquer/media/video.h>

#include "editor/driver_test.h"

namespace lacquer::testing {
namespace {

constexpr double one_code = 1.01 / 255;

class Viewport : public InTheEditor {
 protected:
  static constexpr std::string_view size = "900x560";

  Point shifted(Point point, int right) const { return {point.x + right, point.y}; }
  std::string saved(const std::filesystem::path& file) {
    key("ctrl+s");
    return contents_of(file);
  }
  void open(const std::string& file) {
    start(file, size);
    rest();
    key("ctrl+b");
    rest();
  }
  /// A dialog is not yet in its place in its first frame.
  void open_dialog(const std::string& button) {
    click(button);
    rest();
  }
};

TEST_F(Viewport, AnEffectIsAddedAndWeighedAndTheCommentsStay) {
  unwrap(media::write_image(folder_ / "black.png",
                            paint({32, 32}, PixelFormat::rgba8, [](int, int) { return Rgba{0, 0, 0, 1}; })));
  const std::string text = "# Mine\n\n# Kept off\n[[effect]]\nuse   = 'sepia'  # warm\nenabled = false\n";
  const std::filesystem::path file = folder_.write("my.look.toml", text);
  open("my.look.toml");
  open_dialog("look.over");
  click("file.black.png");
  click("dialog.accept");
  rest();
  ASSERT_FALSE(shows("dialog.accept"));
  click("sepia");
  click("stack.add");
  move(at("effect.ascii"));
  type("invert");
  key("Return");
  EXPECT_NEAR(color_at(at("viewport"))[0], 1, one_code);

  drag(at("invert.weight", 0.9), at("invert.weight", 0.15));
  const std::string written = saved(file), added = "\n[[effect]]\nuse = \"invert\"\nweight = ";
  ASSERT_TRUE(written.starts_with(text + added)) << written;
  const double weight = parse_number(trim(written.substr(text.size() + added.size()))).value();
  EXPECT_NEAR(weight, 0.25, 0.02);
  const double code =
      unwrap(Library().find("invert"))->encoding.space == ColorSpace::srgb ? weight : linear_to_srgb(weight);
  click("viewport.compare");
  EXPECT_NEAR(color_at(at("viewport", 0.3))[0], 0, one_code);
  EXPECT_NEAR(color_at(at("viewport", 0.7))[0], code, one_code);

  open_dialog("viewport.export");
  click("export.start");
  until([&] { return std::filesystem::exists(folder_ / "my.png"); }, "the export");
  EXPECT_NEAR(pixel_at(unwrap(media::read_image(folder_ / "my.png")).image, 9, 9)[0], code, one_code);
  rest();

  drag(at("invert"), at("sepia", 0.5, 0));
  EXPECT_TRUE(saved(file).ends_with("\n\n# Kept off\n[[effect]]\nuse   = 'sepia'  # warm\nenabled = false\n"));
  key("ctrl+z");
  key("ctrl+z");
  EXPECT_EQ(saved(file), text + "\n[[effect]]\nuse = \"invert\"\n");

  folder_.write("my.look.toml", "[[effect]]\nuse = 'nothing'\n");
  at("text.error");
  EXPECT_NEAR(color_at(at("viewport", 0.7))[0], 1, one_code);
}

TEST_F(Viewport, AVideoIsScrubbedAndExportedWhole) {
  const media::VideoInfo info{.size = {32, 32}, .frame_rate = 4, .frame_count = 4};
  unwrap(
      media::process_video({info, folder_ / "clip.mkv"}, [](const media::FrameInfo& frame, const Image&, Image& out) {
        const double light = frame.index >= 2;
        out = paint(out.size, PixelFormat::rgba8, [&](int, int) { return Rgba{light, light, light, 1}; });
        return media::Flow::proceed;
      }));
  open("clip.mkv");
  EXPECT_NEAR(color_at(at("viewport"))[0], 0, one_code);
  click(at("viewport.time", 0.75));
  EXPECT_NEAR(color_at(at("viewport"))[0], 1, one_code);
  open_dialog("viewport.export");
  click("export.start");
  until([&] { return std::filesystem::exists(folder_ / "clip.mp4"); }, "the export");
  EXPECT_EQ(unwrap(media::probe_video(folder_ / "clip.mp4")).frame_count, 4U);
}

TEST_F(Viewport, AVolumeIsDraggedAndUndoneAndChangesThePictureInside) {
  const std::string text = R"(gi = "forward"
tonemap = false
camera = { position = [0, 0, 6], look_at = [0, 0, 0] }
environment = { color = "#ff0000" }

[[volume]] # The cave
id = 1
position = [0, 0, 0] # centre
half_extents = [1, 1, 2]
[[volume.effect]]
use = "invert"
)";
  const std::filesystem::path file = folder_.write("cave.scene.toml", text);
  open("cave.scene.toml");
  const Point corner = at("viewport", 0.03, 0.03);
  EXPECT_NEAR(color_at(corner)[0], 1, one_code);

  // At 6 units, half the picture's height is 6 tan(22.5 degrees).
  click("tag.0");
  const double pixels_to_a_unit = (at("viewport", 0, 1).y - at("viewport", 0, 0).y) / 2.0 / 2.4853;
  drag(at("move.x"), shifted(at("move.x"), static_cast<int>(std::lround(pixels_to_a_unit / 2))));
  const std::string moved = saved(file);
  EXPECT_TRUE(moved.contains("position = [0.5, 0, 0] # centre") || moved.contains("position = [0.49, 0, 0] # centre") ||
              moved.contains("position = [0.51, 0, 0] # centre"))
      << moved;
  key("ctrl+z");
  EXPECT_EQ(saved(file), text);

  move(corner);
  input("click --repeat 10 --delay 0 4");
  EXPECT_NEAR(color_at(corner)[0], 0, one_code);
  EXPECT_NEAR(color_at(corner)[1], 1, one_code);

  click("volume");
  click("invert.weight.override");
  EXPECT_EQ(saved(file), text + "weight = 1\n");
  click("page.Rendering");
  at("contributor.1");
  click("camera.Scene camera");
  EXPECT_NEAR(color_at(corner)[0], 1, one_code);
  EXPECT_FALSE(shows("contributor.1"));
}

}  // namespace
}  // namespace lacquer::testing
