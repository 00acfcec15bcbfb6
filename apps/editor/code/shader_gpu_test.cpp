#include "editor/driver_test.h"

namespace lacquer::testing {
namespace {

class ShaderEditor : public InTheEditor {
 protected:
  void expect_preview(const Rgba& wanted) {
    const Rgba found = color_at(at("viewport"));
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(found[i], wanted[i], 1.5 / 255) << "channel " << i;
  }

  static std::string shader(std::string_view head, std::string_view color) {
    return fmt::format("{}\n@fragment\nfn fragment() -> @location(0) vec4f {{\n  return vec4({}, 1.0);\n}}\n", head,
                       color);
  }
};

TEST_F(ShaderEditor, ShowsAnErrorAndThenItsMending) {
  const auto file = folder_.write("flat.wgsl", shader("const red = vec3(1.0, 0, 0);", "red"));
  start("flat.wgsl", "900x500");
  expect_preview({1, 0, 0});

  key("ctrl+f");
  type("(red");
  key("Escape");
  type("(green");
  key("ctrl+Home");
  at("log.error");
  expect_preview({1, 0, 0});

  click(at("log.error", 0.1, 0.1));
  key("ctrl+shift+Right");
  type("red.zxy");
  at("log.ok");
  expect_preview({0, 1, 0});
  key("ctrl+s");
  EXPECT_EQ(contents_of(file), shader("const red = vec3(1.0, 0, 0);", "red.zxy"));

  key("ctrl+z");
  at("log.error");
}

TEST_F(ShaderEditor, FollowsAnImportAndKeepsAValue) {
  const std::string head = "// @param level float 0 0 1 How bright\n#import \"ink.wgsl\"::ink";
  const auto file = folder_.write("user.wgsl", shader(head, "level * ink"));
  folder_.write("ink.wgsl", "// Blue.\nconst ink = vec3(0, 0, 1.0);\n");
  start("user.wgsl", "900x500");
  drag(at("param.level", 0.05), {899, at("param.level").y});
  expect_preview({0, 0, 1});

  folder_.write("ink.wgsl", "// Blue.\n= vec3(1.0, 0, 1);\n");
  click(at("log.error", 0.1, 0.1));
  at("tab.ink.wgsl");
  type("const ink ");
  key("ctrl+s");
  rest();
  click("tab.user.wgsl");
  at("param.level");
  at("log.ok");
  expect_preview({1, 0, 1});

  click("params.keep");
  key("ctrl+s");
  EXPECT_EQ(contents_of(file),
            shader("// @param level float 1 0 1 How bright\n#import \"ink.wgsl\"::ink", "level * ink"));
  expect_preview({1, 0, 1});
}

}  // namespace
}  // namespace lacquer::testing
