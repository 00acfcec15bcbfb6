// What authors write: effects, their annotations, specs and looks.

#include <lacquer/shader_file.h>

#include "base/text.h"
#include "effects/effects_test.h"

namespace lacquer::testing {
namespace {

constexpr const char* passthrough = "return textureSample(source, s, uv);";
const std::string settings =
    "\nstruct P { strength: f32, taps: u32, tint: vec4f } @group(0) @binding(2) var<uniform> p: P;";

std::string order_of(const Stack& stack) {
  std::vector<std::string> names;
  for (const auto& [entry, phase] : stack.order())
    names.push_back(fmt::format("{}:{}", entry->effect()->name, to_string(phase)));
  return join(names, " ");
}

TEST(Effect, AnnotationsDescribeIt) {
  const EffectRef effect = unwrap(
      make_effect(passthrough,
                  "// @Effect PHASE=Overlay order=-2 space=srgb Does a thing.\r\n"
                  "/* @param strength FLOAT 0.4 0 1 step=0.01 How dark it gets\n * @param taps int 2.0 hidden=true */" +
                      settings));
  EXPECT_EQ(std::tie(effect->phase, effect->order, effect->description),
            std::tuple(Phase::overlay, -2, "Does a thing."));
  ASSERT_EQ(effect->params.size(), 3);
  const Param& strength = effect->params[0];
  EXPECT_EQ(std::tie(strength.default_value, strength.min, strength.max, strength.step, strength.description),
            std::tuple(Value(0.4), 0, 1, 0.01, "How dark it gets"));
  EXPECT_TRUE(effect->params[1].hidden);
  EXPECT_EQ(effect->params[2].default_value, Value({0, 0, 0, 0}));
}

TEST(Effect, NoSettingsMeansNoParameters) { EXPECT_TRUE(unwrap(make_effect(passthrough))->params.empty()); }

TEST(Effect, OtherCommentsAreLeftAlone) {
  EXPECT_TRUE(make_effect(
      passthrough,
      "// @param color the colour to tint\n// @group(0) @binding(7) var old: sampler;\n// @return nothing" + settings));
}

TEST(Effect, FaultsAreNamedAndLocated) {
  const std::pair<std::string, const char*> cases[] = {
      {"// @param strenght float 1" + settings, "test:1:11: error: 'the settings uniform' has no parameter 'strenght'"},
      {"// @param strenght float 1" + settings, "did you mean 'strength'?"},
      {"// @param strength flaot 1" + settings, "unknown parameter type 'flaot'"},
      {"// @param strength float" + settings, "needs a default value"},
      {"// @param strength float 0,5" + settings, "write decimals with a point"},
      {"// @param strength vec2 0 0" + settings, "described as vec2, but the settings hold it as float"},
      {"// @param taps int -1" + settings, "the shader can take 0 to"},
      {"// @param strength float 0 1 0" + settings, "minimum is above"},
      {"// @param strength float 0 hiden=true" + settings, "did you mean 'hidden'?"},
      {"// @param strength float 0 rate=tint" + settings, "cannot be the rate"},
      {"// @param strength float 0\n// @param strength float 1" + settings,
       "test:2:11: error: 'strength' is already described"},
      {"// @effect phase=ldr", "test:1:18: error: 'phase' cannot be 'ldr'"},
      {"// @effect phase = overlay", "out of place"},
      {"// @effect\n// @effect", "already an @effect"},
      {"@group(0) @binding(2) var t: texture_2d<f32>;", "binding 2 must be a var<uniform>"},
      {"@group(0) @binding(2) var<uniform> p: array<vec4f, 2000>;", "the limit is 16384"},
      {"// @pass blur", "no function 'blur'"},
      {"// @pass output scale=0.5", "the output has the size of the input"},
      {"// @pass output sorce=input", "did you mean 'source'?"},
      {"// @pass output source=later", "there is no image 'later' here"},
      {"// @pass output when=f\nfn f(size: vec2f) -> bool { var x = true; return x; }",
       "test:2:29: error: 'f' runs on the CPU"},
      {"// @pass output when=f\nfn f() -> bool { return true; }", "must take the input's size"},
      {"// @sampler z filter=linear", "no variable 'z'"},
  };
  for (const auto& [before, message] : cases) EXPECT_TRUE(fails_with(make_effect(passthrough, before), message));
}

TEST(Effect, TheContractIsChecked) {
  EXPECT_TRUE(
      fails_with(make_effect("return textureSample(t, s, uv);", "@group(0) @binding(3) var t: texture_2d<f32>;"),
                 "nothing is bound to 't'"));
  EXPECT_TRUE(
      fails_with(make_effect("return p;", "@group(1) @binding(0) var<uniform> p: vec4f;"), "cannot be given 'p'"));
  EXPECT_TRUE(
      fails_with(make_effect("b = 1.0; return vec4f();", "@group(0) @binding(3) var<storage, read_write> b: f32;"),
                 "cannot write 'b'"));
  EXPECT_TRUE(fails_with(make_effect("return vec4(k);", "override k: f32;"), "needs a default"));
  const std::pair<const char*, const char*> whole[] = {
      {"", "no entry point 'fragment'"},
      {"@fragment fn main() -> @location(0) vec4f { return vec4f(); }", "must be called 'fragment'"},
      {"fn fragment() {}", "must be a @fragment"},
      {"@fragment fn fragment() -> @location(0) f32 { return 0.0; }", "must return one colour"},
      {"@fragment fn fragment(@location(1) n: vec2f) -> @location(0) vec4f { return vec4f(); }", "no such input"},
      {"@group(0) @binding(0) var s: sampler; @fragment fn fragment() -> @location(0) vec4f { return vec4f(); }",
       "binding 0 must be a texture_2d<f32>"},
  };
  for (const auto& [text, message] : whole) EXPECT_TRUE(fails_with(Library().add("test", text), message));
}

TEST(Effect, CallsThatWouldInlineWithoutBoundAreRefused) {
  std::string helpers = "fn g0(x: f32) -> f32 { return x * x; }";
  for (int i = 1; i <= 40; ++i)
    helpers += fmt::format("fn g{0}(x: f32) -> f32 {{ return g{1}(x) + g{1}(x + 1.0); }}", i, i - 1);
  EXPECT_TRUE(fails_with(make_effect("return vec4(g40(uv.x));", helpers), "once its calls are inlined"));
}

TEST(Effect, ACompiledFileIsTheSameEffect) {
  const TemporaryFolder folder;
  const std::string once = unwrap(compile_shader(project_path("shaders/effects/film_grain.wgsl"))).wgsl;
  EXPECT_FALSE(once.contains("#import"));
  const EffectRef effect = unwrap(compile_shader(folder.write("grain.wgsl", once))).effect;
  EXPECT_EQ(effect->encoding.space, ColorSpace::srgb);
  EXPECT_EQ(effect->params[1].default_value, Value(1.5));
  EXPECT_FALSE(unwrap(compile_shader(project_path("shaders/lib/color.wgsl"))).effect);
}

TEST(Stack, AListKeepsItsOrderAndOthersSortByPhaseOrderAndName) {
  Library library;
  for (const auto& [name, line] :
       {std::pair{"late", "phase=overlay"}, {"early", "phase=gi"}, {"a", ""}, {"b", ""}, {"first", "order=-1"}})
    unwrap(library.add(name, effect_text(passthrough, std::string("// @effect ") + line)));
  Stack listed(library), enabled(library);
  for (const char* name : {"b", "early", "late", "a", "first"}) {
    unwrap(listed.add(name));
    unwrap(enabled.enable(name));
  }
  EXPECT_EQ(order_of(listed), "b:ldr_post early:ldr_post late:overlay a:overlay first:overlay");
  EXPECT_EQ(order_of(enabled), "early:gi first:ldr_post a:ldr_post b:ldr_post late:overlay");
  EXPECT_TRUE(enabled.uses(Phase::gi));
  EXPECT_FALSE(listed.uses(Phase::gi));
}

TEST(Stack, SpecsSetValuesAndWeights) {
  const TemporaryFolder folder;
  const std::string file = folder.write("a:b.wgsl", effect_text(passthrough, settings));
  Stack stack;
  const Entry& entry = *unwrap(stack.add_spec(file + ":tint=1,0.5,0,1, Strength = 2,weight=.25"));
  EXPECT_EQ(unwrap(entry.get("tint")), Value({1, 0.5, 0, 1}));
  EXPECT_EQ(unwrap(entry.get("strength")), Value(2));
  EXPECT_EQ(entry.weight, 0.25);

  EXPECT_TRUE(fails_with(stack.add_spec("vignete"), "did you mean 'vignette'?"));
  EXPECT_TRUE(fails_with(stack.add_spec("vignette:raduis=1"), "did you mean 'radius'?"));
  EXPECT_TRUE(fails_with(stack.add_spec("vignette:radius"), "expected key=value"));
  EXPECT_TRUE(fails_with(stack.add_spec("vignette:radius=nan"), "needs a number"));
  EXPECT_TRUE(fails_with(stack.add_spec("vignette:weight=2"), "from 0 to 1"));
  EXPECT_TRUE(fails_with(stack.add_spec("missing.wgsl:a=1"), "missing.wgsl: error: cannot read"));
  EXPECT_EQ(stack.order().size(), 1);
}

TEST(Look, ReadsAsPeopleSaveIt) {
  const TemporaryFolder folder;
  folder.write("fx/mine.wgsl", "\xEF\xBB\xBF// @param strength float 0.5\r\n" + effect_text(passthrough, settings));
  Stack stack;
  unwrap(stack.add_look(
      folder.write("a.look.toml",
                   "\xEF\xBB\xBF[[effect]]\r\nUse = \"Sepia\"\r\nweight = 1\r\nparams = { intensity = 1 }\r\n"
                   "[[effect]]\r\nuse = 'fx\\mine.wgsl'\r\nenabled = false\r\n[effect.params]\r\ntaps = 3.0\r\ntint = "
                   "[1, 0.5, 0, 1]\r\n")));
  EXPECT_EQ(order_of(stack), "sepia:ldr_post mine:ldr_post");
  const Entry& mine = *stack.find("mine");
  EXPECT_FALSE(mine.enabled);
  EXPECT_EQ(unwrap(mine.get("taps")), Value(3));
  EXPECT_EQ(unwrap(mine.get("strength")), Value(0.5));
}

TEST(Look, FaultsAreLocatedAndAddNothing) {
  const TemporaryFolder folder;
  std::string deep = "a";
  while (deep.size() < 60'000) deep += ".a";
  const std::pair<std::string, const char*> cases[] = {
      {"[[effect]]\nuse = \"sepai\"", "x.look.toml:4:7: error: there is no effect 'sepai'"},
      {"[[effect]]\nuse = \"sepia\"\nparams = { intensty = 1 }",
       "x.look.toml:5:12: error: 'sepia' has no parameter 'intensty'"},
      {"[[effect]]\nuse = \"sepia\"\nparams = { intensity = \"lots\" }", ":5:24: error: 'intensity' needs a number"},
      {"[[effect]]\nuse = \"sepia\"\nintensity = 1", "go in `params`"},
      {"[[effect]]\nuse = \"sepia\"\nparams = { intensity = 1, Intensity = 0 }", "'intensity' is given twice"},
      {"[[effect]]\nuse = \"sepia\"\nweight = nan", "'weight' should be a finite number"},
      {"[[effect]]\nweight = 1", "needs use ="},
      {"[[effects]]", "did you mean 'effect'?"},
      {"[[effect", "x.look.toml:3:"},
      {deep + " = 1", "a key can have 16 parts"},
      {deep.substr(0, 31) + " = 1", "unknown key 'a'"},
      {std::string(70'000, '#'), "the limit is 65536"},
  };
  for (const auto& [text, message] : cases) {
    Stack stack;
    EXPECT_TRUE(
        fails_with(stack.add_look(folder.write("x.look.toml", "[[effect]]\nuse = \"sepia\"\n" + text)), message));
    EXPECT_TRUE(stack.order().empty());
  }
  EXPECT_TRUE(fails_with(Stack().add_look(folder.write("new.look.toml", "version = 2")), "version 1"));
}

}  // namespace
}  // namespace lacquer::testing
