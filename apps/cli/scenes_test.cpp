// The commands on scenes and materials.

#include <lacquer/media/image_file.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "cli_test.h"
#include "testing/pictures.h"

namespace lacquer::testing {
namespace {

using Json = nlohmann::json;

class Scenes : public Cli {
 protected:
  Image read(std::string_view name) const { return unwrap(media::read_image(folder_ / name)).image; }

  /// An Unlit graph that shows one pin of one node.
  void write_material(std::string_view type, std::string_view values, std::string_view pin) const {
    folder_.write("a.material", fmt::format(R"({{"name": "A", "domain": "Unlit", "next_id": 3, "nodes": [
        {{"id": 1, "node_type": "output/unlit", "position": [0, 0], "input_values": {{}}}},
        {{"id": 2, "node_type": "{}", "position": [0, 0], "input_values": {{{}}}}}],
        "connections": [{{"from_node": 2, "from_pin": "{}", "to_node": 1, "to_pin": "color"}}]}})",
                                            type, values, pin));
  }
};

TEST_F(Scenes, AnUnlitQuadBakesExactColours) {
  write_material("input/uv", "", "uv");
  succeed("render a.material --mesh QUAD --size 48x20 -o a.png");
  const auto ramp = [](int x, int y) {
    return Rgba{linear_to_srgb((x + 0.5) / 48), linear_to_srgb((y + 0.5) / 20), 0, 1};
  };
  EXPECT_TRUE(alike(read("a.png"), paint({48, 20}, PixelFormat::rgba32f, ramp, {ColorSpace::srgb}), 0.6 / 255));

  write_material("param/color", R"("name": {"String": "Tint"})", "value");
  succeed("render a.material --size 32x32 -o a.png --set 'Tint=#4080c0'");
  EXPECT_EQ(pixel_at(read("a.png"), 16, 16), (Rgba{0x40 / 255.0, 0x80 / 255.0, 0xc0 / 255.0, 1}));
  expect_failure("render a.material -o a.png --set Tnt=1", "did you mean 'Tint'?");
  expect_failure("render a.material -o a.png --mesh teapot", "--mesh", 2);
}

TEST_F(Scenes, AUsersNodeIsListedCheckedAndCompiled) {
  succeed("new node rings");
  write_material("custom/ripples", "", "color");
  EXPECT_EQ(succeed("check rings.node.wgsl a.material"),
            "rings.node.wgsl: ok, 1 node type\na.material: ok, a material with 0 parameters\n");
  EXPECT_EQ(Json::parse(succeed("list nodes --json")).size(), 160);
  EXPECT_EQ(Json::parse(succeed("list nodes custom/ripples --json"))[0]["params"][2]["default"], 8);
  succeed("compile a.material -o a.wgsl");
  EXPECT_TRUE(contents_of(folder_ / "a.wgsl").contains("ripples("));
  expect_failure("list nodes math/ad", "did you mean 'math/add'?");
}

TEST_F(Scenes, ExplainGivesTheVolumesAndEffectsAtACamera) {
  folder_.write("a.scene.toml", R"(gi = "forward"
      [[effect]]
      use = "vignette"
      params = { intensity = 0.2 }
      [[volume]]
      id = 4
      half_extents = [2, 2, 2]
      blend_distance = 1
      effect = [{ use = "vignette", params = { intensity = 1 } }, { use = "sepia" }])");
  const Json inside = Json::parse(succeed("explain a.scene.toml --camera -1.75,0,0 --json"));
  EXPECT_EQ(inside["volumes"], Json::parse(R"([{"id": 4, "name": "", "weight": 0.25}])"));
  EXPECT_EQ(inside["effects"][0]["params"]["intensity"], 0.4);
  EXPECT_EQ(inside["effects"][1]["weight"], 0.25);
  EXPECT_EQ(inside["passes"][0]["effects"], Json::parse(R"(["vignette", "sepia"])"));
  EXPECT_EQ(inside["gi"]["effective"], "forward");
  EXPECT_TRUE(inside["gi"]["fallback_reason"].is_null());
  EXPECT_EQ(Json::parse(succeed("explain a.scene.toml --json"))["effects"].size(), 1);
  expect_failure("explain a.scene.toml --camera 1,2", "--camera", 2);
}

TEST_F(Scenes, AStillIsPosedAtItsTime) {
  folder_.write("a.scene.toml", R"(gi = "forward"
      tonemap = false
      camera = { position = [0, 0, 3], height = 2 }
      environment = { visible = false }
      mesh = [{ shape = "quad", velocity = [1, 0, 0], material = { unlit = true, base_color = "red" } }])");
  succeed("render a.scene.toml -o a.png --size 16x8 --time 1 --set mesh.0.material.base_color=blue");
  const auto square = [](int x, int y) { return x >= 10 && x < 14 && y >= 2 && y < 6 ? Rgba{0, 0, 1, 1} : Rgba{}; };
  EXPECT_TRUE(alike(read("a.png"), paint({16, 8}, PixelFormat::rgba8, square, {ColorSpace::srgb}), 0));
}

TEST_F(Scenes, EveryExampleIsSound) {
  std::string files;
  for (const auto& file : std::filesystem::recursive_directory_iterator(project_path("examples"))) {
    const std::string path = file.path().string();
    if (path.ends_with(".toml") || path.contains(".material")) files += " " + shell_word(path);
  }
  EXPECT_TRUE(succeed("check" + files).contains("rooms.scene.toml: ok, a scene with"));
}

}  // namespace
}  // namespace lacquer::testing
