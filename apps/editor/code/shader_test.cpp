#include <lacquer/code_material.h>
#include <lacquer/glsl.h>

#include "editor/code/compiled_shader.h"
#include "testing/errors.h"
#include "testing/files.h"

namespace lacquer::testing {
namespace {

using editor::CompiledShader;

class UnsavedShader : public ::testing::Test {
 protected:
  Result<CompiledShader> compile(const std::string& name, const std::string& text) {
    return CompiledShader::of({(folder_.path() / name).string(), text, true}, materials_);
  }

  TemporaryFolder folder_;
  Library library_{{.backends = glsl_backends()}};
  MaterialLibrary materials_{library_};
};

TEST_F(UnsavedShader, IsKnownForWhatItIs) {
  for (const auto& [kind, noun] : {std::pair{"effect", "effect"},
                                   {"filter", "UI filter"},
                                   {"morph", "morph"},
                                   {"node", "material nodes"},
                                   {"shadertoy", "picture"}}) {
    const StarterShader starter = unwrap(starter_shader(kind));
    EXPECT_EQ(unwrap(compile("new" + std::string(starter.ending), starter.text)).noun(), noun);
  }
  EXPECT_EQ(unwrap(compile("a.wgsl", "fn half(x: f32) -> f32 { return x / 2; }")).noun(), "module");
  EXPECT_EQ(unwrap(compile("a.glsl", "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }")).noun(),
            "effect");
  EXPECT_EQ(unwrap(compile("a.glsl", "vec4 transition(vec2 p) { return getToColor(p); }")).noun(), "morph");
  const CompiledShader surface =
      unwrap(compile("a.wgsl",
                     "#import bevy_pbr::forward_io::VertexOutput\n// @param gain float 2\n"
                     "@fragment fn f(in: VertexOutput) -> @location(0) vec4f { return gain * in.world_normal.xyzz; }"));
  EXPECT_EQ(surface.noun(), "mesh shader");
  EXPECT_EQ(unwrap(compile_code_material(surface.source(), library_))->params.at(0).name, "gain");
}

TEST_F(UnsavedShader, FindsTheFilesBesideIt) {
  const auto module = folder_.write("half.wgsl", "fn half(x: f32) -> f32 { return x / 2; }");
  const std::string node = "#import \"half.wgsl\"::half\n// @node my/half\nfn f(x: f32) -> f32 { return half(x); }";
  EXPECT_EQ(unwrap(compile("new.node.wgsl", node)).nodes.at(0)->name, "my/half");
  folder_.write("half.wgsl", "\nfn half(");
  const Diagnostic error = compile("new.node.wgsl", node).error();
  EXPECT_EQ(std::pair(error.file, error.line), std::pair(module.string(), 2));
}

TEST_F(UnsavedShader, IsAStageOfAQuadIfAListSaysSo) {
  const std::string text = "@fragment fn f(@location(1) tint: vec4f) -> @location(0) vec4f { return tint; }";
  const auto file = folder_.write("glow.wgsl", "as it was saved");
  EXPECT_FALSE(compile("glow.wgsl", text));
  folder_.write("shaders.toml", "[[shader]]\nid = 'glow'\nfrag = 'glow.wgsl'");
  EXPECT_TRUE(unwrap(compile("glow.wgsl", text)).is_for_quads);
  EXPECT_EQ(compile("glow.wgsl", text + "}").error().file, file.string());
}

TEST_F(UnsavedShader, TakesNewDefaultsAndKeepsTheRest) {
  const auto with = [](std::string_view a, std::string_view b, std::string_view c, std::string_view d) {
    return fmt::format(
        "// @param a float {}  0 1 step=0.1 From 0\r\n/* @param b color {} Ink\n * @param c vec2 {} -9 9 */\n"
        "// @param d bool {}\n// @param e int 3\n",
        a, b, c, d);
  };
  const std::vector<Setting> values{{"a", 0.1F}, {"b", {1, 0.2158605, 0, 1}}, {"c", {-1.5, 2}}, {"d", 1}, {"z", 1}};
  const std::string wgsl = "@fragment fn fragment() -> @location(0) vec4f { return b; }";
  const NewDefaults written =
      unwrap(with_defaults({"a.wgsl", with("1", "#fff", "0 0", "false") + wgsl}, library_, values));
  EXPECT_EQ(written.text, with("0.1", "#ff8000", "-1.5 2", "true") + wgsl);
  EXPECT_EQ(written.written.size(), 4);

  const std::string toy = "void mainImage(out vec4 color, vec2 p) { color = b; }";  // Its numbers are sRGB.
  EXPECT_EQ(unwrap(with_defaults({"a.glsl", with("1", "#fff", "0 0", "0") + toy}, library_, values)).text,
            with("0.1", "#ff3700", "-1.5 2", "true") + toy);
}

}  // namespace
}  // namespace lacquer::testing
