#include "effects/reload_test.h"

#include "base/text.h"
#include "testing/gpu.h"
#include "testing/plugins.h"

namespace lacquer::testing {
namespace {

class ReloadedPixels : public Reloading {
 protected:
  Rgba pixel(double time = 0) { return pixel_at(render(renderer, stack, noise({4, 4}, 1), time), 1, 1); }

  ImageRenderer renderer{shared_device()};
};

TEST_F(ReloadedPixels, FollowAnImportThroughABrokenEdit) {
  folder.write("lib.wgsl", "const red = 0.25;\n");
  unwrap(
      stack.add(folder.write("a.wgsl", effect_text("return vec4f(red, 0, 0, 1);", "#import \"lib.wgsl\"")).string()));
  EXPECT_EQ(pixel()[0], 0.25);
  folder.write("lib.wgsl", "const red = ;\n");
  until_error("lib.wgsl:1:13");
  EXPECT_EQ(pixel()[0], 0.25);
  folder.write("lib.wgsl", "const red = 0.5;\n");
  until([](const Reload& reload) { return reload.changed; });
  EXPECT_EQ(pixel()[0], 0.5);
}

TEST_F(ReloadedPixels, AnEditedEffectRunsAloneForAWhileWithTheSamePicture) {
  const auto edit = [&](double gain) {
    unwrap(library.add("edited", effect_text(fmt::format("return textureSample(source, s, uv) * {};", gain))));
    stack.refresh();
  };
  edit(1);
  for (const std::string_view use : {"sepia", "vibrance", "edited", "vignette", "posterize"}) unwrap(stack.add(use));
  const Image source = noise({33, 17}, 1);
  Image alone{.format = source.format, .encoding = source.encoding}, fused = alone;
  EXPECT_EQ(unwrap(renderer.render(stack, source, fused)).passes, 1);

  edit(0.75);
  FrameReport report = unwrap(renderer.render(stack, source, alone));
  EXPECT_EQ(std::tie(report.state, report.passes), std::tuple(FrameReport::State::unfused, 3));
  for (int frame = 0; frame < 120; ++frame) report = unwrap(renderer.render(stack, source, fused));
  EXPECT_EQ(std::tie(report.state, report.passes), std::tuple(FrameReport::State::planned, 1));
  EXPECT_TRUE(same_picture(alone, fused));
}

TEST_F(ReloadedPixels, ShowWhatAPluginsUpdateLeavesUntilACut) {
  unwrap(library.load_plugin(build_plugin(project_path("src/effects/testdata/plugin.c"), folder / "p.so",
                                          "-I" + shell_word(project_path("include").string()))));
  unwrap(stack.add("counter", {{"level", 0.75}, {"elapsed", 0.25}}));
  EXPECT_EQ(pixel(1), (Rgba{0.25, 0.75, 1, 0.25}));
  EXPECT_EQ(pixel(1.5), (Rgba{0.25, 0.75, 2, 0.75}));
  renderer.forget_history();
  EXPECT_EQ(pixel(2), (Rgba{0.25, 0.75, 1, 0.25}));
}

}  // namespace
}  // namespace lacquer::testing
