#include <lacquer/media/image_file.h>

#include "cli_test.h"
#include "testing/pictures.h"

namespace lacquer::testing {
namespace {

TEST_F(Cli, ChecksAndRendersTheGarden) {
  const std::string garden = project_path("examples/garden.stage.toml");
  EXPECT_TRUE(succeed("check " + garden).contains("ok, a stage"));
  EXPECT_TRUE(succeed("check " + project_path("examples/garden/shaders.toml").string()).contains("dart: additive"));
  expect_failure("render " + garden + " -o a.png --set cel.band=2", "did you mean 'bands'");
  succeed("render " + garden + " -o a.png --size 160x90");
  const Image picture = unwrap(media::read_image(folder_ / "a.png")).image;
  const Rgba lantern = pixel_at(picture, 97, 39), pond = pixel_at(picture, 30, 70);
  EXPECT_GT(lantern[0], lantern[2]);
  EXPECT_GT(pond[2], pond[0]);
}

TEST_F(Cli, RendersAStagesFramesWithItsKnobsSet) {
  folder_.write("a.stage.toml", "size = [16, 8]\n[[sprite]]\nsize = [1, 8]\nmotion.velocity = [60, 0]\n");
  succeed("render a.stage.toml -o a.png --frames 5:6 --time 0.1 --set background=blue");
  EXPECT_TRUE(alike(
      unwrap(media::read_image(folder_ / "a.png")).image,
      paint({16, 8}, PixelFormat::rgba8, [](int x, int) { return x == 11 ? Rgba{1, 1, 1, 1} : Rgba{0, 0, 1, 1}; }), 0));
  succeed("render a.stage.toml -o a.mp4 --size 64x32 --set duration=0.1");
}

}  // namespace
}  // namespace lacquer::testing
