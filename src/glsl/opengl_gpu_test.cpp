// Translated shaders against the same GLSL on Mesa's OpenGL.

#include <lacquer/morph.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "glsl/glsl_test.h"
#include "opengl/opengl.h"
#include "testing/gpu.h"

namespace lacquer::testing {
namespace {

using Json = nlohmann::json;
using Uniforms = std::map<std::string, std::vector<double>>;

constexpr double tolerance = 2.0 / 255;
constexpr double share = 0.99;
constexpr Encoding codes{ColorSpace::srgb};

/// Has no symmetry, and has both gradients and edges.
Image picture(Size size, int seed) {
  const auto color = [&](int x, int y) {
    const double u = (x + 0.5) / size.width, v = (y + 0.5) / size.height;
    const bool in_patch = std::hypot(u - 0.3 - 0.15 * seed, v - 0.25) < 0.15;
    return Rgba{in_patch ? 0.9 : u * v, 0.5 + 0.45 * std::sin(9 * u + 5 * v * v + 2 * seed), seed % 2 == 0 ? v : 1 - u,
                1};
  };
  return paint(size, PixelFormat::rgba32f, color, codes);
}

/// As an 8-bit target would have it.
Image clipped(const Image& image, bool opaque = false) {
  return paint(image.size, PixelFormat::rgba32f, [&](int x, int y) {
    Rgba color = pixel_at(image, x, y);
    for (double& channel : color) channel = channel > 0 ? std::min(channel, 1.0) : 0;
    if (opaque) color[3] = 1;
    return color;
  });
}

/// Into 8 bits, and so through half floats, as most users will have it.
Image draw(const Stack& stack, const Image& source, double time = 0) {
  static ImageRenderer renderer(shared_device());
  Image result;
  unwrap(renderer.render(stack, source, result, time));
  return result;
}

/// Prints the share of pixels that agree, for docs/performance.md.
::testing::AssertionResult agree(const Image& ours, const Image& theirs, const std::string& name) {
  if (std::getenv("LACQUER_SHOW_AGREEMENT")) {
    double close = 0;
    for (std::size_t i = 0; i < ours.size.area(); ++i) {
      const auto x = static_cast<int>(i % ours.size.width), y = static_cast<int>(i / ours.size.width);
      close += std::ranges::equal(pixel_at(ours, x, y), pixel_at(theirs, x, y),
                                  [](double a, double b) { return std::abs(a - b) <= tolerance; });
    }
    fmt::println("{:7.3f}% {}", 100 * close / static_cast<double>(ours.size.area()), name);
  }
  return alike(ours, theirs, tolerance, share) << " in " << name;
}

std::vector<double> numbers_of(const Json& value) {
  if (value.is_array()) return value.get<std::vector<double>>();
  return {value.is_boolean() ? static_cast<double>(value.get<bool>()) : value.get<double>()};
}

/// These hash with `fract(sin(x) * FACTOR)`, which turns the last bit of x or of its sine into other noise, so no two
/// implementations agree on them. They are judged with a small factor, which shows that nothing else differs.
const std::map<std::string, std::string_view> hash_factors{
    {"TVStatic", "43758.5453"},     {"crosshatch", "43758.5453"},  {"fragment", "43758.5453"},
    {"randomNoisex", "43758.5453"}, {"static_wipe", "12345.5453"}, {"tangentMotionBlur", "43758.5453"},
    {"wind", "43758.5453"},
};

void compare_transition(const std::string& name, const std::string& code, Uniforms uniforms, bool must_agree) {
  SCOPED_TRACE(name);
  constexpr Size size{256, 144};
  static const Image from = picture(size, 0);
  static const auto to = std::make_shared<const Image>(picture(size, 1));
  static const auto extra = std::make_shared<const Image>(picture({100, 80}, 2));
  const opengl::Texture gl_from(from), gl_to(*to), gl_extra(*extra), target(size);

  Stack stack;
  Entry& entry = *unwrap(stack.add(unwrap(translate("transition.glsl", code))));
  ASSERT_TRUE(is_morph(*entry.effect()));
  std::map<std::string, opengl::Sampled> textures{{"from", {&gl_from}}};
  for (const Param& param : entry.effect()->params) {
    if (param.type != ParamType::image) continue;
    unwrap(entry.set_image(param.name, param.name == morph_target ? to : extra));
    textures[param.name] = {param.name == morph_target ? &gl_to : &gl_extra};
  }
  const opengl::Program program(
      "#version 130\nvarying vec2 v_uv; uniform sampler2D from, to; uniform float progress, ratio;"
      "vec4 getFromColor(vec2 uv) { return texture2D(from, uv); }"
      "vec4 getToColor(vec2 uv) { return texture2D(to, uv); }\n" +
      code + "\nvoid main() { gl_FragColor = transition(v_uv); }");
  uniforms["ratio"] = {static_cast<double>(size.width) / size.height};
  for (const double progress : {0.25, 0.5, 0.75}) {
    unwrap(entry.set(morph_progress, progress));
    uniforms["progress"] = {progress};
    program.draw(target, uniforms, textures);
    const auto verdict = agree(draw(stack, from), clipped(target.read()), fmt::format("{} at {}", name, progress));
    EXPECT_TRUE(verdict || !must_agree) << verdict.message();
  }
}

TEST(OpenGl, AgreesOnEveryTransition) {
  SKIP_WITHOUT_TRANSITIONS();
  const Json package = Json::parse(contents_of(project_path("node_modules/gl-transitions/gl-transitions.json")));
  ASSERT_EQ(package.size(), 125u);
  for (const Json& transition : package) {
    const std::string name = transition["name"];
    std::string code = transition["glsl"];
    // As the package's own parser finds them, which misses one in a block comment and takes a bool's 1 for false.
    Uniforms defaults;
    for (const auto& [param, value] : transition["defaultParams"].items()) defaults[param] = numbers_of(value);
    if (name == "luminance_melt") defaults["direction"] = {1};
    if (name == "burn") defaults["color"] = {0.9, 0.4, 0.2};

    const auto hash = hash_factors.find(name);
    compare_transition(name, code, defaults, hash == hash_factors.end());
    if (hash != hash_factors.end())
      compare_transition(name + " with a tame hash",
                         code.replace(code.find(hash->second), hash->second.size(), "0.43758"), defaults, true);
  }
}

/// WebGL clears a variable each time that its declaration runs, and Mesa only once. A comment marks where that counts.
opengl::Program toy_program(std::string code) {
  // It clears `out` parameters too.
  for (const auto& [mark, explicit_form] :
       {std::pair<std::string_view, std::string_view>{"/* cleared */", "= 0"}, {"(out vec4", "(inout vec4"}})
    for (std::size_t at = 0; (at = code.find(mark)) != std::string::npos;) code.replace(at, mark.size(), explicit_form);
  return opengl::Program(
      "#version 430\n"
      "uniform vec3 iResolution, iChannelResolution[4]; uniform float iTime, iTimeDelta; uniform int iFrame;"
      "uniform vec4 iMouse, iDate; uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3; out vec4 result;\n" +
      code + "\nvoid main() { result = vec4(0); mainImage(result, gl_FragCoord.xy); }");
}

TEST(OpenGl, AgreesOnShaderToyStyles) {
  constexpr Size size{256, 160};
  const Image frame = picture(size, 0);
  const auto extra = std::make_shared<const Image>(picture({100, 80}, 1));
  const opengl::Texture gl_frame(frame), gl_extra(*extra), target(size);
  ASSERT_GE(toys().size(), 8u);
  for (const std::filesystem::path& file : toys()) {
    SCOPED_TRACE(file.filename());
    Stack stack{Library(with_glsl())};
    Entry& entry = *unwrap(stack.add(file.string()));
    if (entry.get("iChannel1")) unwrap(entry.set_image("iChannel1", extra));
    if (entry.get("iMouse")) unwrap(entry.set("iMouse", {90, 30, 0, 0}));
    toy_program(contents_of(file))
        .draw(target,
              {{"iResolution", {256, 160, 1}},
               {"iChannelResolution", {256, 160, 1, 100, 80, 1, 0, 0, 0, 0, 0, 0}},
               {"iTime", {1.5}},
               {"iTimeDelta", {1.0 / 60}},
               {"iFrame", {0}},
               {"iMouse", {90, 30, 0, 0}},
               {"iDate", {0, 0, 0, 1.5}}},
              {{"iChannel0", {&gl_frame}}, {"iChannel1", {&gl_extra}}});
    EXPECT_TRUE(agree(draw(stack, frame, 1.5), clipped(target.read(), true), file.stem()));
  }
}

TEST(OpenGl, AgreesOnBuffersWithFeedback) {
  constexpr Size size{96, 64};
  const auto code = [](const std::string& name) {
    return contents_of(project_path("src/glsl/testdata/buffers/" + name + ".glsl"));
  };
  const auto input = [](int channel, const char* id, const char* filter, const char* wrap,
                        const char* kind = "buffer") {
    return Json{{"channel", channel},
                {"id", id},
                {"type", kind},
                {"filepath", "/media/a/moss.png"},
                {"sampler", {{"filter", filter}, {"wrap", wrap}, {"vflip", "false"}}}};
  };
  const auto pass = [&](const char* name, const char* type, const char* id, const char* file,
                        std::vector<Json> inputs) {
    return Json{{"name", name},
                {"type", type},
                {"code", code(file)},
                {"inputs", inputs},
                {"outputs", Json::array({{{"id", id}}})}};
  };
  constexpr const char *a = "4dXGR8", *b = "XsXGR8", *d = "XdfGR8";
  const Json exported{
      {"renderpass",
       {pass("Image", "image", "4dfGRr", "image",
             {input(0, a, "nearest", "clamp"), input(1, b, "linear", "clamp"), input(2, d, "linear", "clamp")}),
        pass("Buffer D", "buffer", d, "stamp",
             {input(0, b, "nearest", "clamp"), input(1, "XdX3Rn", "linear", "repeat", "texture")}),
        pass("Common", "common", "", "common", {}),
        pass("Buffer A", "buffer", a, "life", {input(0, a, "nearest", "clamp")}),
        pass("Buffer B", "buffer", b, "trail",
             {input(0, b, "linear", "repeat"), input(1, a, "linear", "clamp"), input(2, d, "linear", "clamp")})}}};

  const Image moss = picture({40, 30}, 1);
  LibraryDesc desc = with_glsl();
  desc.read_image = [&](const std::string& path) {
    return path == "moss.png" ? Result<Image>(moss) : std::unexpected(Diagnostic{});
  };
  Library library(desc);
  Stack stack(library);
  unwrap(stack.add(unwrap(library.add("life.json", exported.dump()))));

  const opengl::Program life = toy_program(code("common") + code("life")),
                        trail = toy_program(code("common") + code("trail")),
                        stamp = toy_program(code("common") + code("stamp")),
                        image = toy_program(code("common") + code("image"));
  const opengl::Texture gl_moss(moss, false), stamps(size), target(size);
  opengl::Texture cells(size), old_cells(size), trails(size), old_trails(size);
  const Image frame = picture(size, 0);
  for (int i = 0; i < 12; ++i) {
    const Uniforms uniforms{{"iResolution", {96, 64, 1}}, {"iFrame", {static_cast<double>(i)}}};
    std::swap(cells, old_cells);
    std::swap(trails, old_trails);
    life.draw(cells, uniforms, {{"iChannel0", {&old_cells, false}}});
    trail.draw(trails, uniforms,
               {{"iChannel0", {&old_trails, true, true}}, {"iChannel1", {&cells}}, {"iChannel2", {&stamps}}});
    stamp.draw(stamps, uniforms, {{"iChannel0", {&trails, false}}, {"iChannel1", {&gl_moss, true, true}}});
    image.draw(target, uniforms, {{"iChannel0", {&cells, false}}, {"iChannel1", {&trails}}, {"iChannel2", {&stamps}}});
    const Image ours = draw(stack, frame, i / 60.0);
    EXPECT_TRUE(agree(ours, clipped(target.read(), true), fmt::format("buffers in frame {}", i)));
    EXPECT_TRUE(alike(ours, clipped(target.read(), true), tolerance)) << "the edges wrap";
  }
}

TEST(OpenGl, AgreesOnWebGl1) {
  const std::string code = contents_of(project_path("src/glsl/testdata/webgl1.frag"));
  constexpr Size size{128, 96};
  const Image frame = picture(size, 0);
  const opengl::Texture gl_frame(frame), target(size);
  opengl::Program("#version 100\n" + code)
      .draw(
          target,
          {{"time", {2}}, {"resolution", {128, 96}}, {"weights", {0.2, 0.5, 0.3}}, {"smooth", {0.25}}, {"invert", {1}}},
          {{"texture", {&gl_frame}}});
  Stack stack;
  unwrap(stack.add(unwrap(translate("old.frag", code)),
                   {{"weights_0", 0.2}, {"weights_1", 0.5}, {"weights_2", 0.3}, {"invert", "true"}}));
  EXPECT_TRUE(agree(draw(stack, frame, 2), clipped(target.read()), "WebGL 1"));
}

}  // namespace
}  // namespace lacquer::testing
