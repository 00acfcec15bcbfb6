#include <lacquer/media/image_file.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "cli_test.h"
#include "testing/pictures.h"

namespace lacquer::testing {
namespace {

class FilterCommands : public Cli {
 protected:
  void SetUp() override {
    for (const int i : {0, 1}) {
      const auto color = [&](int x, int y) { return Rgba{x / 40.0, y / 30.0, i * 1.0, 1}; };
      unwrap(media::write_image(folder_ / (i ? "b.png" : "a.png"),
                                paint({40, 30}, PixelFormat::rgba8, color, {ColorSpace::srgb})));
    }
  }

  Image read(std::string_view name) const { return unwrap(media::read_image(folder_ / name)).image; }

  Image filtered(const std::string& arguments) const {
    succeed("filter a.png -o out.png " + arguments);
    return read("out.png");
  }
};

TEST_F(FilterCommands, EveryWayToWriteAChainGivesOnePicture) {
  EXPECT_TRUE(alike(filtered("none"), read("a.png"), 0));
  succeed("new filter lines");
  const Image expected = filtered("blur:radius=3 lines.wgsl:spacing=6px");
  EXPECT_EQ(expected.size, (Size{40, 30}));
  EXPECT_FALSE(alike(expected, filtered("blur:radius=3"), 0.05));
  const std::string json =
      R"([{"name": "blur", "params": {"radius": 3}}, {"name": "lines", "params": {"spacing": 6}}])";
  folder_.write("chain.json", "\xEF\xBB\xBF" + json + "\r\n");
  for (const std::string& chain :
       {"'" + json + "'", std::string("chain.json"), std::string("--scale 2 blur:radius=1.5 lines:spacing=3")})
    EXPECT_TRUE(alike(filtered("--shader lines.wgsl " + chain), expected, 0)) << chain;
}

TEST_F(FilterCommands, EdgesAreThoseOfAPageUnlessExtended) {
  EXPECT_LT(pixel_at(filtered("'blur(3px)'"), 0, 15)[3], 0.7);
  EXPECT_EQ(pixel_at(filtered("'blur(3px)' --edges extend"), 0, 15)[3], 1);
}

TEST_F(FilterCommands, AMalformedEntryIsAnErrorAndWritesNothing) {
  const std::pair<std::string, std::string_view> cases[] = {
      {"'sepia(1) blur(4)'", "blur() needs a length with its unit"},
      {"'sepia(1) blur(4px'", "CHAIN:1:14: error: this '(' is never closed"},
      {R"('[{"name": "sepia"}, {"name": "blurr"}]')", "did you mean 'blur'"},
      {"shadow:colour=red", "did you mean 'color'"},
      {"crossfade", "a morph, not a filter"},
      {"missing.wgsl", "missing.wgsl"},
      {"empty.json", "the file is empty"},
      {"wrong.json", "wrong.json: error: there is no filter or morph 'blurr'"},
  };
  folder_.write("empty.json", "\n");
  folder_.write("wrong.json", R"({"name": "blurr"})");
  for (const auto& [chain, message] : cases) expect_failure("filter a.png -o out.png " + chain, message);
  expect_failure("filter a.png -o out.png", "CHAIN is required", 2);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "out.png"));
}

TEST_F(FilterCommands, ListCheckAndTypesKnowBothFamilies) {
  EXPECT_EQ(nlohmann::json::parse(succeed("list filters --json")).size(), 15);
  EXPECT_EQ(nlohmann::json::parse(succeed("list morphs pixelize --json"))[0]["params"][0]["default"],
            nlohmann::json({20, 20}));
  succeed("new filter lines");
  succeed("new morph diamond");
  EXPECT_EQ(succeed("check lines.wgsl diamond.wgsl"),
            "lines.wgsl: ok, a filter with 2 parameters\ndiamond.wgsl: ok, a morph with 1 parameter\n");
  succeed("types lines.wgsl diamond.wgsl -o filters.ts");
  const std::string types = contents_of(folder_ / "filters.ts");
  EXPECT_LT(types.find("  lines: LinesParams;"), types.find("interface MorphFilters"));
  EXPECT_TRUE(types.substr(types.find("interface MorphFilters")).contains("  diamond: DiamondParams;"));
}

TEST_F(FilterCommands, ACompiledFilterIsTheSameFilter) {
  succeed("new filter lines");
  folder_.write("bare.wgsl",
                "#import bevy_react::filter::{uniforms, sample_source}\n"
                "@fragment fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {\n"
                "  return sample_source(uv + uniforms.texel_size) * uniforms.params[1].x; }");
  for (const auto& [file, values] : {std::pair<std::string, std::string>("lines.wgsl", ":spacing=5"),
                                     {"bare.wgsl", ":params[1]=0.5"},
                                     {project_path("shaders/filters/outline.wgsl"), ":width=3"},
                                     {project_path("shaders/filters/gradientMap.wgsl"), ":stops=red,blue"}}) {
    succeed("compile -o whole.wgsl " + shell_word(file));
    EXPECT_TRUE(alike(filtered(shell_word("whole.wgsl" + values)), filtered(shell_word(file + values)), 0)) << file;
  }
}

TEST_F(FilterCommands, MorphsRunByNameOrFromAFileAndEndExactly) {
  succeed("new morph diamond");
  for (const std::string spec : {"kaleidoscope", "pageCurl:angle=90deg", "diamond.wgsl:softness=0.3"}) {
    for (const auto& [progress, end] : {std::pair(0, "a.png"), {1, "b.png"}}) {
      succeed(fmt::format("morph a.png b.png -o out.png --with {} --progress {}", spec, progress));
      EXPECT_TRUE(alike(read("out.png"), read(end), 0)) << spec;
    }
  }
  // Between opaque images, what a morph leaves translucent lies on black.
  succeed("morph a.png b.png -o out.png --with circleCrop:color=1,1,1,0.5");
  EXPECT_NEAR(pixel_at(read("out.png"), 0, 0)[0], linear_to_srgb(0.5), 1.0 / 255);
  expect_failure("morph a.png b.png -o out.png --with pagecurly", "did you mean 'pageCurl'");
  expect_failure("morph a.png b.png -o out.png --with blur", "'blur' is not a morph");
}

}  // namespace
}  // namespace lacquer::testing
