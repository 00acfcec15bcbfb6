#include <lacquer/watcher.h>

#include "sprites/arrange.h"
#include "sprites/grade_graph.h"
#include "sprites/sprites_test.h"
#include "sprites/view.h"
#include "testing/dawn.h"

namespace lacquer::testing {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view flat_frag = "void main() { gl_FragColor = vec4(1.0); }\n";

class Shaders : public StageTest {
 protected:
  Result<std::vector<QuadShaderRef>> load(const std::string& list) {
    return load_quad_shaders(folder_.write("data/shaders.toml", list), Library());
  }

  Result<std::vector<QuadShaderRef>> load_pair(std::string_view vertex, std::string_view fragment) {
    folder_.write("data/a.vert", vertex);
    folder_.write("data/a.frag", fragment);
    return load("[[shader]]\nid = 'a'\nvert = 'a.vert'\nfrag = 'a.frag'");
  }
};

TEST_F(StageTest, EffectsKeepTheirHistoryThroughAReload) {
  const auto save = [&](int samples) {
    return folder_.write("a.stage.toml", fmt::format("samples = {}\n[[effect]]\nuse = 'sepia'\n", samples));
  };
  StageFile file = unwrap(StageFile::load(save(1), library_));
  const auto id = [&] { return file.stage().grade.effects.order().at(0).entry->id(); };
  const std::uint64_t before = id();
  unwrap(StageFile::load(save(4), library_));  // The library reads it again.
  EXPECT_TRUE(file.refresh().changed);
  EXPECT_EQ(id(), before);
}

TEST_F(Shaders, AnExplicitBlendWinsAndPostShadersCoverByDefault) {
  folder_.write("shaders/a.vert", usual_vert);
  folder_.write("shaders/a.frag", flat_frag);
  const auto entry = [](std::string_view id, std::string_view line) {
    return fmt::format("[[shader]]\nid = '{}'\nvert = 'shaders/a.vert'\nfrag = 'shaders/a.frag'\n{}\n", id, line);
  };
  using enum QuadBlend;
  const std::tuple<const char*, const char*, QuadBlend> cases[] = {{"dart", "", additive},
                                                                   {"ambient_tint", "", alpha},
                                                                   {"bloom_prefilter", "", alpha},
                                                                   {"bloom_blur", "", alpha},
                                                                   {"bloom_composite", "", additive},
                                                                   {"smoke", "blend = ' ALPHA '", alpha},
                                                                   {"bloom_blur", "blend = \"Additive\\t\"", additive}};
  for (const auto& [id, line, blend] : cases)
    EXPECT_EQ(unwrap(load(entry(id, line))).at(0)->blend, blend) << id << line;
  EXPECT_TRUE(
      fails_with(load(entry("dart", "blend = 'screen'")), ":5:9: error: 'blend' should be one of additive, alpha"));
  EXPECT_TRUE(fails_with(load(entry("a", "") + entry("a", "")), "there is already a shader 'a'"));
}

TEST_F(Shaders, IncludesAreReadOnceAndUniformsBecomeParameters) {
  folder_.write("data/lib/a.glsl", "#include \"b.glsl\"\r\nuniform float power; // = 2.0\r\n");
  folder_.write("data/lib/b.glsl", "#include \"a.glsl\"\nfloat twice(float x) { return 2.0 * x; }");
  const QuadShaderRef shader = unwrap(load_pair(usual_vert, R"(#include "lib/a.glsl"
#include <lib/b.glsl>
// @param lift float 0.25
uniform vec4 _Time; uniform vec2 u_screen_size; uniform sampler2D Texture; varying vec2 uv;
void main() { gl_FragColor = texture2D(Texture, uv / u_screen_size) * twice(power) * _Time.x + lift + gl_FragCoord.y; }
)"))[0];
  std::map<std::string, double> defaults;
  for (const Param& param : shader->params) defaults[param.name] = param.default_value.numbers[0];
  EXPECT_EQ(defaults, (std::map<std::string, double>{{"lift", 0.25}, {"power", 2}}));
  EXPECT_EQ(shader->encoding.space, ColorSpace::srgb);

  SKIP_WITHOUT_DAWN();
  std::vector texts{shader->wgsl};
  for (const auto& each : unwrap(load_quad_shaders(project_path("examples/garden/shaders.toml"), Library())))
    texts.push_back(each->wgsl);
  for (const auto& each : builtin_quad_shaders()) texts.push_back(each->wgsl);
  EXPECT_TRUE(dawn_accepts(texts));
}

TEST_F(Shaders, FaultsArePlacedInTheAuthorsFile) {
  folder_.write("data/bad.glsl", "\nfloat f() { return missing; }");
  const std::string_view cases[][3] = {
      {usual_vert, "#include \"none.glsl\"", "a.frag:1:11: error: cannot include"},
      {usual_vert, "#include none", "needs a file's name in quotes"},
      {usual_vert, "#include", "needs a file's name in quotes"},
      {usual_vert, "#include \"bad.glsl\"\nvoid main() { gl_FragColor = vec4(f()); }",
       "bad.glsl:2:20: error: 'missing'"},
      {usual_vert, "varying vec3 uv; void main() { gl_FragColor = uv.xyzz; }",
       "a.frag:1:14: error: the vertex stage gives no vec3"},
      {usual_vert, "void main() {}", "must give one colour"},
      {usual_vert, "", "has no `void main()`"},
      {"attribute vec2 place; void main() { gl_Position = place.xyxy; }", flat_frag,
       "a.vert:1:16: error: a quad has no vec2"},
      {"void main() {}", flat_frag, "does not set gl_Position"},
      {"uniform vec3 Model; void main() { gl_Position = Model.xyzz; }", flat_frag, "'Model' must be a mat4x4"},
  };
  for (const auto& [vertex, fragment, message] : cases) EXPECT_TRUE(fails_with(load_pair(vertex, fragment), message));
}

class Files : public StageTest {
 protected:
  Files() {
    images_["a.png"] = codes({32, 8}, [](int, int) { return Rgba{1, 1, 1, 1}; });
  }

  const std::string atlas_ =
      "[[atlas]]\nimage = 'a.png'\nregions = { a = [0, 0, 8, 8], walk = { rect = [8, 0, 8, 8], frames = 3, fps = 2 } "
      "}\n";
};

TEST_F(Files, FaultsAreLocated) {
  const std::pair<std::string, std::string_view> cases[] = {
      {"", "the file is empty"},
      {"render_scal = 2", ":1:1: error: unknown key 'render_scal'"},
      {"render_scale = 0", ":1:16: error: 'render_scale' should be from 0.125 to 8"},
      {"size = [1.5, 2]", "needs whole numbers"},
      {"[cel]\nstrenght = 1", "did you mean 'strength'"},
      {"[camera]\nzoom = nan", ":2:8: error:"},
      {"[[lantern]]", "the stage has none"},
      {"[[sprite]]", "needs a `region`"},
      {"[[quad]]\nsize = 4\nshader = 'glwo'", "did you mean 'glow'"},
      {"[[atlas]]\nimage = 'b.png'", ":2:9: error: no such image"},
      {"[[atlas]]\nimage = 'a.png'\nregions.a = { rect = [8, 0, 8, 8], frames = 4 }", "'a' goes outside its atlas"},
      {atlas_ + "[[sprite]]\nregion = 'wlak'", "did you mean 'walk'"},
      {atlas_ + "[[sprite]]\nregion = 'walk'\nframe = 3", "from 0 to 2"},
      {atlas_ + "[[tilemap]]\nlegend = { a = 'a' }\nrows = ['ab']", ":6:9: error: the legend has no 'b'"},
  };
  for (const auto& [text, message] : cases) EXPECT_TRUE(fails_with(parse(text), message));
}

TEST_F(Files, SpritesAreOrderedMovedAndAnimatedInOneBatch) {
  const StageFile file = unwrap(parse("sort_by_y = true\n" + atlas_ + R"(
[[sprite]]
region = 'a'
position = [1, 0]
layer = 1
[[sprite]]
region = 'walk'
positions = [[2, 9], [3, 5]]
stagger = 0.5
motion = { velocity = [10, 0], loop = 1 }
[[tilemap]]
position = [0, 50]
legend = { 'é' = 'a' }
rows = [' é']
)"));
  sprites::Arrangement arrangement;
  const auto batches = arrangement.arrange(file.stage().scene, 1.25, true);
  ASSERT_EQ(batches.size(), 1);
  std::vector<Vec3> found;
  for (const Sprite& each : batches[0].sprites)
    found.push_back({each.position[0], each.position[1], 1.0f * each.region.x});
  EXPECT_EQ(found, (std::vector<Vec3>{{8, 50, 0}, {10.5, 5, 8}, {4.5, 9, 24}, {1, 0, 0}}));
}

TEST_F(Files, KnobsAtlasesAndShadersReloadAndTheLastGoodVersionStays) {
  folder_.write("a.png", "1");
  folder_.write("lib.glsl", "uniform float first;\n");
  folder_.write("a.frag", "#include \"lib.glsl\"\n" + std::string(flat_frag));
  folder_.write("shaders.toml", "[[shader]]\nid = 'a'\nfrag = 'a.frag'\n");
  const auto save = [&](std::string_view bands) {
    return folder_.write(
        "a.stage.toml",
        fmt::format("shaders = 'shaders.toml'\n{}[[quad]]\nshader = 'a'\nregion = 'a'\n[cel]\nbands = {}\n", atlas_,
                    bands));
  };
  StageFile file = unwrap(StageFile::load(save("3"), library_));
  unwrap(file.set("Camera.Zoom", "5"));
  EXPECT_TRUE(fails_with(file.set("cel.band", 1), "did you mean 'bands'"));
  Watcher watcher(library_, {.quiet = 1ms, .patience = 1ms});
  const auto next = [&] {
    Reload reload;
    for (int tries = 0; tries < 5 && !reload.changed && reload.errors.empty(); ++tries) reload = watcher.wait(file, 5s);
    return reload;
  };
  const auto bands = [&] { return unwrap(Grade(file.stage().grade).cel().get("bands")); };

  save("6");
  EXPECT_TRUE(next().changed);
  EXPECT_EQ(bands(), Value(6));
  EXPECT_EQ(file.stage().camera.zoom, 5);
  save("'many'");
  EXPECT_EQ(next().errors.size(), 1);
  EXPECT_EQ(bands(), Value(6));
  save("7");
  EXPECT_TRUE(next().changed);

  folder_.write("lib.glsl", "uniform float second;\n");
  EXPECT_TRUE(next().changed);
  EXPECT_EQ(file.stage().effects[0].shader->params.at(0).name, "second");
  images_["a.png"].size = {32, 9};
  folder_.write("a.png", "22");
  EXPECT_TRUE(next().changed);
  EXPECT_EQ(file.stage().effects[0].atlas->size.height, 9);
}

TEST(ScaledSize, KeepsTheAspectWithinTheLimit) {
  EXPECT_EQ(sprites::scaled_size({1600, 900}, 2, 8192), (Size{3200, 1800}));
  EXPECT_EQ(sprites::scaled_size({5000, 2000}, 2, 8192), (Size{8192, 3277}));
  EXPECT_EQ(sprites::scaled_size({3, 1}, 0.125, 8192), (Size{1, 1}));
}

TEST(GradePlan, HasAtMostTwoFullSizePasses) {
  constexpr Size size{1920, 1080};
  const auto texture = [](Size of, WGPUTextureFormat format) {
    FrameTexture made;
    made.size = of;
    made.format = format;
    made.alpha = AlphaMode::premultiplied;
    made.opaque = true;
    return made;
  };
  Grade grade;
  grade.cel().enabled = grade.atmosphere().enabled = true;
  for (const auto adapter : {AdapterClass::discrete, AdapterClass::integrated, AdapterClass::software}) {
    for (const auto format : {WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_RGBA8Unorm}) {
      for (const Size scene : {size, Size{3840, 2160}, Size{2880, 1620}, Size{480, 270}}) {
        const GradeFrame frame{texture(scene, format), texture(size, WGPUTextureFormat_RGBA16Float),
                               texture(size, WGPUTextureFormat_RGBA8Unorm), texture(size, format)};
        std::vector<std::string> fallbacks;
        LastingTextures none;
        const sprites::Graded graded = sprites::capture_grade(grade, frame, {}, false, fallbacks);
        const graph::Graph graph = sprites::compose_grade(graded, frame, none);
        const graph::Plan plan = graph::make_plan(graph, graph::profile_for(adapter), Fusion::full);
        EXPECT_EQ(sprites::count_full_size(graph, plan, size),
                  scene == size && format == WGPUTextureFormat_RGBA8UnormSrgb ? 1 : 2);
      }
    }
  }
}

}  // namespace
}  // namespace lacquer::testing
