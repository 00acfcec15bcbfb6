#include "glsl/glsl_test.h"

#include <fmt/ranges.h>
#include <lacquer/morph.h>

#include <random>

#include "effects/program.h"
#include "testing/dawn.h"

namespace lacquer::testing {
namespace {

std::string toy(std::string_view body, std::string_view before = "") {
  return fmt::format("{}\nvoid mainImage(out vec4 o, vec2 p) {{\n{}\n}}", before, body);
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::string wgsl_of(std::string_view code) {
  const TemporaryFolder folder;
  return unwrap(compile_shader(folder.write("test.glsl", code), with_glsl())).wgsl;
}

std::string params_of(const Effect& effect) {
  std::string all;
  for (const Param& param : effect.params)
    all += fmt::format("{} {} {}; ", param.name, to_string(param.type), param.default_value.numbers);
  return all;
}

/// Valid GLSL that WGSL would refuse if it were carried over as it stands.
const std::vector<std::string> awkward_bodies{
    "o = vec4(1.0 / 0.0, -1.0 / 0.0, 0.0 / 0.0, 1e38 * 1e38);",
    "o.x = smoothstep(0.5, 0.5, p.x) + clamp(p.y, 1.0, 0.0);",
    "int n = int(p.x); o.x = float(n / 0 + n % 0 + (n << 40) + (n >> -1));",
    "int zero = 0; float none = 0.0; o.x = float(5 / zero) + 1.0 / none;",
    "o.x = float(uint(-1) + uint(p.x)) + float(-2147483647 - 1 + int(p.y)); o.y = float(-uint(p.x));",
    "float let = p.x, fn = let, f32 = fn, select = f32, _ = select, __x = _; o.x = p.x > 1.0 ? select : __x;",
    "if (p.x > 3.0) discard; o = vec4(dFdx(p.x));",
    "for (int i = 0; i < 4; i++) if (p.x > float(i)) o += texture(iChannel0, p * float(i));",
    "switch (int(p.x)) {} switch (int(p.y)) { default: break; } o.x = 1.0;",
    "bvec2 a = bvec2(p), b = not(a); o.xy = vec2(equal(a, b)); o.z = float(a == b);",
    "float big[4000]; big[int(p.x)] = 1.0; o.x = big[int(p.y)];",
    "o.x = p.x" + repeated(" + p.y", 300) + ";",
    "o.x = " + repeated("sin(", 200) + "p.x" + repeated(")", 200) + ";",
    repeated("if (p.x > 1.0) o.x += 1.0; else ", 50) + "o.y = 1.0;",
    "while (bool more = p.x-- > 0.0) o.x += float(more);",
    "mat3 m = mat3(p.x); m[int(p.y)][1] = 2.0; m++; m /= m; m *= m; o.xyz = m[0];",
};

TEST(Glsl, BecomesWgslThatDawnAcceptsAndThatIsTheSameEffect) {
  std::vector<std::filesystem::path> files = toys();
  files.append_range(transitions());
  files.push_back(project_path("src/glsl/testdata/webgl1.frag"));
  const TemporaryFolder folder;
  for (const std::string& body : awkward_bodies)
    files.push_back(folder.write(fmt::format("{}.glsl", files.size()), toy(body)));

  std::vector<std::string> shaders;
  for (const std::filesystem::path& path : files) {
    const Result<ShaderFile> file = compile_shader(path, with_glsl());
    ASSERT_TRUE(file) << to_string(file.error());
    const Result<EffectRef> again = Library().add("again", file->wgsl);
    ASSERT_TRUE(again) << path << "\n" << to_string(again.error());
    EXPECT_EQ(params_of(**again), params_of(*file->effect)) << path;
    shaders.push_back(file->wgsl);
  }
  SKIP_WITHOUT_DAWN();
  EXPECT_TRUE(dawn_accepts(shaders));
}

TEST(Glsl, ReadsAsItWasWritten) {
  const std::string wgsl = wgsl_of(contents_of(project_path("src/glsl/testdata/toys/ray_marcher.glsl")));
  for (const char* line :
       {"let h = clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);", "for (var i = 0; i < MAX_STEPS && *t < FAR; i++) {",
        "fn march(origin: vec3f, direction: vec3f, t: ptr<function, f32>, id: ptr<function, i32>) -> bool {",
        "if march(eye, ray, &t, &id) {", "var m = MATERIALS[id];", "*fragColor = vec4f(total, 1.0);"})
    EXPECT_TRUE(wgsl.contains(line)) << line << "\nis not in\n" << wgsl;
  EXPECT_TRUE(wgsl_of(toy("o.x = p.x * 1.17549435e-38 + 0.1234567891;")).contains("1.1754944e-38 + 0.12345679"));
}

TEST(Glsl, PlacesErrorsInTheAuthorsCode) {
  const std::pair<std::string, std::string_view> cases[] = {
      {toy("float glow = 1.0;\no.x = glwo;"), "test.glsl:4:7: error: 'glwo' is not declared"},
      {toy("float glow = 1.0;\no.x = glwo;"), "did you mean 'glow'"},
      {toy("o.x = 1.0\no.y = 2.0;"), ":4:1: error: unexpected 'o'"},
      {toy("o = p;"), ":3:3: error:"},
      {toy("o.x = BAD;", "#define BAD \\\r\n  nothing"), ":2:3: error: 'nothing' is not declared"},
      {toy("o.x = missing(p);"), ":3:7: error: 'missing': no matching overloaded function"},
      {toy("o = texture(sky, p.xyx);", "uniform samplerCube sky;"), "the only kind of texture"},
      {toy("o = textureGather(iChannel0, p);"), ":3:30: error: this cannot be translated"},
      {toy("o.x = f(1.0);", "float f(float x) { return f(x); }"), ":1:7: error: 'f' calls itself"},
      {toy("o.x = f(1.0);", "float f(float x);"), ":1:7: error: 'f' is called, but has no body"},
      {toy("iTime = 1.0;"), ":3:1: error: 'iTime' is a uniform"},
      {toy("gl_FragDepth = 0.5;"), "has no 'gl_FragDepth'"},
      {toy("for (;;) {}"), "test.glsl:3:"},
      {toy("o.x = $;"), ":3:7: error: this character"},
      {toy("", "#include \"noise.glsl\""), ":1:2: error: GLSL has no #include"},
      {toy("", "#if 1"), ":1:2: error: this has no #endif"},
      {toy("", "#if 1 +\n#endif"), ":1:2: error: this condition is not complete"},
      {toy("F(1, 2);", "#define F(x) x"), ":3:1: error: 'F' takes 1 argument, not 2"},
      {toy("/* open"), ":3:1: error: this comment does not end"},
      {toy("", "// @param gain float 1\nconst float gain = 2.0;"), ":2:13: error: 'gain' has a @param line"},
      {toy("", "// @effect phase=late"), ":1:18: error: 'phase' cannot be 'late'"},
      {toy("", "// @sampler iChanel0 wrap=repeat"), ":1:13: error: the shader has no sampler"},
      {"void mainImage(out vec3 o) {}", ":1:6: error: 'mainImage': no matching"},
      {"float helper() { return 1.0; }", "has no entry point"},
      {"varying vec3 normal;\nvoid main() { gl_FragColor = normal.xyzz; }",
       ":1:14: error: a full-screen pass has no input 'normal'"},
      {"void main() { gl_Position = vec4(0); }", "an effect is a fragment shader"},
      {"void main() {}", "writes no colour"},
      {"#version 450\nout vec4 o;\nvoid main() { double d = gl_FragCoord.x; o.x = float(d); }", "64-bit"},
      {"uniform float gain; // = lots\nvec4 transition(vec2 uv) { return vec4(gain); }",
       ":1:26: error: 'lots' is not declared"},
  };
  for (const auto& [code, message] : cases) EXPECT_TRUE(fails_with(translate("test.glsl", code), message)) << code;
}

TEST(Glsl, RefusesWhatWouldExhaustTheCompiler) {
  const auto chain = [](std::string first, const auto& next, int count) {
    for (int i = 1; i <= count; ++i) first += next(i, i - 1);
    return first;
  };
  const std::string cases[] = {
      toy("o.x = M60;",
          chain(
              "#define M0 1.\n", [](int i, int j) { return fmt::format("#define M{0} M{1}+M{1}\n", i, j); }, 60)),
      toy("M60", chain(
                     "#define M0\n", [](int i, int j) { return fmt::format("#define M{0} M{1} M{1}\n", i, j); }, 60)),
      toy(repeated("F(", 5000) + repeated(")", 5000), "#define F(x) x"),
      toy(repeated("D(", 40) + "a" + repeated(")", 40), "#define C(x) x##x\n#define D(x) C(x)"),
      toy("", "#if " + repeated("(", 5000) + "\n#endif"),
      toy("o.x = " + repeated("(", 50000) + "1." + repeated(")", 50000) + ";"),
      toy("o.x = p.x" + repeated("+p.x", 20000) + ";"),
      toy("o.x = (p.x" + repeated(",1.", 50000) + ");"),
      toy(repeated("{", 50000) + repeated("}", 50000)),
      toy(repeated("if (p.x > 1.) o.x++; else ", 5000) + ";"),
      toy(repeated("if (p.x > 1.) { o.x++; } else ", 100) + ";"),
      toy("S30 s;", chain(
                        "struct S0 { float a; };",
                        [](int i, int j) { return fmt::format("struct S{} {{ S{} a, b, c; }};", i, j); }, 30)),
      toy("", chain(
                  "const float t0[2] = float[](1., 2.);",
                  [](int i, int j) {
                    return fmt::format("const float t{0}{2} = {{t{1}, t{1}}};", i, j, repeated("[2]", i + 1));
                  },
                  40)),
      toy("float a[1000000000]; a[int(p.x)] = 1.;"),
      toy("o.x = f100();", chain(
                               "float f0() { return 1.; }",
                               [](int i, int j) { return fmt::format("float f{}() {{ return f{}(); }}", i, j); }, 100)),
      toy("o.x = f40();",
          chain(
              "float f0() { return iTime; }",
              [](int i, int j) { return fmt::format("float f{0}() {{ return f{1}() + f{1}(); }}", i, j); }, 40)),
      toy("o.x = many[int(p.x)];", "uniform float many[100000];"),
  };
  for (const std::string& code : cases) {
    const Result<EffectRef> result = translate("test.glsl", code);
    ASSERT_FALSE(result) << code.substr(0, 200);
    EXPECT_EQ(result.error().code, Code::limit) << code.substr(0, 200) << "\n" << result.error().message;
  }
}

TEST(Glsl, GivesAnEffectOrALocatedErrorForDamagedCode) {
  std::mt19937 random(4);
  for (const std::filesystem::path& file : toys()) {
    const std::string code = contents_of(file);
    for (int i = 0; i < 25; ++i) {
      std::string damaged = code;
      const std::size_t at = random() % code.size(), length = random() % 12;
      damaged.replace(at, i == 0 ? code.size() : length, code.substr(random() % code.size(), random() % 8));
      const Result<EffectRef> result = translate("test.glsl", damaged);
      EXPECT_TRUE(result || result.error().file.starts_with("test.glsl")) << damaged << "\n"
                                                                          << to_string(result.error());
    }
  }
}

TEST(Glsl, TakesFilesAsPeopleSaveThem) {
  const std::string clean =
      "// @param gain float 2\n#define TWICE(x) \\\n  (x + x)\nvoid mainImage(out vec4 o, vec2 p) {\n  o.x = "
      "TWICE(gain);\n}\n";
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : clean) saved += c == '\n' ? std::string("\r\n") : std::string(1, c);
  saved.replace(saved.find("  o.x"), 2, "\u00A0\u00A0");
  EXPECT_EQ(wgsl_of(saved + "// größer"), wgsl_of(clean));
}

TEST(Backends, AreChosenByExtensionAndThenByCode) {
  const std::string plain = "void main() {}", transition = "vec4 transition(vec2 uv) { return getToColor(uv); }";
  const std::tuple<std::string, std::string, std::string_view> cases[] = {
      {"a.wgsl", "// mainImage(), iTime and void main()", "WGSL"},
      {"a.WGSL", plain, "WGSL"},
      {"a.bevy.wgsl", "", "Bevy"},
      {"a.shadertoy", plain, "ShaderToy"},
      {"a.vert", toy(""), "GLSL"},
      {"a.glsl", "// void mainImage() {}\n/* vec4 transition(vec2 uv) */" + plain, "GLSL"},
      {"a.glsl", "#if 0\nvoid main() {}\n#endif" + toy(""), "ShaderToy"},
      {"a.frag", "#define ENTRY mainImage\nvoid ENTRY(out vec4 o, vec2 p) {}", "ShaderToy"},
      {"a.glsl", toy("") + plain, "GLSL"},
      {"a.glsl", toy("", "float transition(float t) { return t; }"), "ShaderToy"},
      {"a.glsl", toy("") + transition, "gl-transitions"},
      {"a.glsl", "", "GLSL"},
      {"a.shader", "{}", "Shader JSON"},
      {"a", transition, "gl-transitions"},
      {"a", "// void main()\n@fragment fn main() {}", "WGSL"},
  };
  for (const auto& [name, code, language] : cases)
    EXPECT_EQ(find_backend({name, code}, glsl_backends())->name(), language) << name << code;
  EXPECT_TRUE(fails_with(Library().add("a.glsl", plain), "link lacquer::glsl"));
}

TEST(Glsl, HasParametersOfEveryType) {
  const EffectRef effect =
      unwrap(translate("test.glsl", toy("o = on ? tint * gain * float(count) : vec4(shift, axis.x, filter);", R"(
    // @param gain float 2 0 4
    // @param count int 3
    // @param on bool true
    // @param shift vec2 1 2
    // @param axis vec3 0 1 0
    // @param tint color 1 0.5 0.25 1
    // @param filter angle 90
    uniform float lift = 1.0 / 4.0, other /* = -3 */;
    uniform ivec2 cells; // = ivec2(4); how many
    uniform bool flag; // = 1
    uniform Block { vec2 inside; };)")));
  EXPECT_EQ(
      params_of(*effect),
      "gain float [2]; count int [3]; on bool [1]; shift vec2 [1, 2]; axis vec3 [0, 1, 0]; tint color [1, 0.5, 0.25, "
      "1]; "
      "filter angle [90]; lift float [0.25]; other float [-3]; cells vec2 [4, 4]; flag bool [1]; inside vec2 [0, 0]; ");
  EXPECT_EQ(effect->params[0].max, 4);
  EXPECT_FALSE(is_morph(*effect));
}

TEST(Glsl, FusesWithWgslWhereItReadsItsOwnPixel) {
  const std::pair<std::string, bool> cases[] = {
      {toy("o = texture(iChannel0, p / iResolution.xy);"), true},
      {toy("o = texelFetch(iChannel0, ivec2(p), 0);"), true},
      {toy("p /= iChannelResolution[0].xy; o = texture(iChannel0, p);"), true},
      {toy("vec2 uv = p / iResolution.xy * 2. - 1.; uv.y = -uv.y; o = tap(iChannel0, uv * vec2(.5, -.5) + .5);",
           "vec4 tap(sampler2D s, vec2 uv) { return texture(s, uv); }"),
       true},
      {toy("R = iResolution.xy; o = tap(p);", "vec2 R; vec4 tap(vec2 p) { return texture(iChannel0, p / R); }"), true},
      {toy("o = texture(iChannel0, p / iResolution.xy);", "// @sampler iChannel0 filter=nearest wrap=repeat"), true},
      {"varying vec2 v; uniform sampler2D t; void main() { gl_FragColor = texture2D(t, v); }", true},
      {"vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }", true},
      {toy("vec2 uv = p / iResolution.xy; uv.y = 1. - uv.y; o = texture(iChannel0, uv);"), false},
      {toy("o = texture(iChannel0, p / iResolution.yx);"), false},
      {toy("o = texture(iChannel0, (p + 1e7 - 1e7) / iResolution.xy);"), false},
      {toy("o = texelFetch(iChannel0, ivec2(p / iResolution.xy * iResolution.xy - .5), 0);"), false},
      {toy("if (p.x > 9.) R = iResolution.xy; o = texture(iChannel0, p / R);", "vec2 R = vec2(9);"), false},
      {toy("set(p); o = texture(iChannel0, p / R);",
           "vec2 R = vec2(9); void set(vec2 p) { if (p.x > 9.) return; R = iResolution.xy; }"),
       false},
  };
  for (const auto& [code, is_own] : cases) {
    const EffectRef effect = unwrap(translate("test.glsl", code));
    const EffectPass& pass = effect->program->passes.back();
    EXPECT_EQ(
        pass.kernel->inputs.at(std::ranges::find(pass.inputs, PassInput{}) - pass.inputs.begin()).reads.only_own(),
        is_own)
        << code;
    Stack stack = stack_of({"sepia"});
    unwrap(stack.add(effect));
    unwrap(stack.add("vignette"));
    EXPECT_TRUE(!is_own || unwrap(explain(stack)).size() == 1) << code;
  }
}

TEST(Glsl, KeepsLoopsCountable) {
  const EffectRef blur = unwrap(translate(
      "test.glsl", toy("for (int i = -2, n = 0; i <= 2; ++i) o += texelFetch(iChannel0, ivec2(p) + i + n, 0);")));
  const ir::Frequency& texels = blur->program->passes[0].kernel->inputs[0].reads.texels;
  EXPECT_TRUE(texels.bounded);
  EXPECT_EQ(texels.runs, 5);
}

TEST(ShaderToy, ReadsExportsOrSaysWhyNot) {
  const auto with_input = [](std::string_view input, std::string_view read = "texture(iChannel1, p)") {
    return fmt::format(
        R"json({{"Shader": {{"info": {{"name": "a=b\n@pass x"}}, "renderpass": [{{"type": "image", "name": "Image",
      "inputs": [{{"channel": 1, {}}}], "code": "void mainImage(out vec4 o, vec2 p) {{\no = {}; }}"}}]}}}})json",
        input, read);
  };
  const EffectRef textured =
      unwrap(translate("a.json", with_input(R"("ctype": "texture", "src": "/media/a/rock.jpg")")));
  EXPECT_EQ(textured->params.at(0).default_value.text, "rock.jpg");
  EXPECT_EQ(textured->description, "a b @pass x");
  EXPECT_TRUE(translate("a.json", with_input(R"("ctype": "music")", "vec4(iChannelResolution[0], 1)")));

  const std::pair<std::string, std::string_view> cases[] = {
      {with_input(R"("ctype": "music")"), "a.json (Image):2:13: error: iChannel1 is of the kind 'music'"},
      {with_input(R"("ctype": "buffer", "id": 257)"), "a buffer that the export does not have"},
      {with_input(R"("ctype": "texture", "sampler": {"filter": "mipmap"})", "textureLod(iChannel1, p, 3.)"),
       ":2:27: error: this reads a smaller mip"},
      {"{\"renderpass\":\n [1, }", "a.json:2:6: error: this is not JSON"},
      {R"({"renderpass": [7]})", "no kind of pass"},
      {R"({"renderpass": []})", "no Image pass"},
      {R"({"a": 1})", "not a ShaderToy export"},
      {"[{}, {}]", "holds 2 shaders"},
      {repeated("[", 100000), "can nest 256 deep"},
  };
  for (const auto& [json, message] : cases) EXPECT_TRUE(fails_with(translate("a.json", json), message));
}

TEST(ShaderJson, GivesItsParametersTheSavedValues) {
  const EffectRef effect = unwrap(translate("a.shader", R"({"language": "shadertoy",
    "shader_source": "// @param gain float 1 0 4 Gain\n// @param tint color 1 1 1 1\nfragColor = tint * gain;",
    "params": {"gain": {"default_value": {"Float": 3}}, "tint": {"default_value": {"Color": [0, 0.5, 1, 1]}}}})"));
  EXPECT_EQ(params_of(*effect), "gain float [3]; tint color [0, 0.5, 1, 1]; ");
  EXPECT_EQ(effect->params[0].max, 4);
  EXPECT_TRUE(fails_with(translate("a.shader", R"({"language": "HLSL", "shader_source": ""})"), "no language 'HLSL'"));
}

}  // namespace
}  // namespace lacquer::testing
