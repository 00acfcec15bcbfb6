#include "shader/transform/transforms.h"

#include "shader/analysis/frequency.h"
#include "shader/ir/rewrite.h"
#include "shader/transform/link.h"
#include "shader/transform/without_derivatives.h"
#include "shader/wgsl/reader.h"
#include "shader/wgsl/writer.h"
#include "testing/errors.h"

namespace lacquer::ir {
namespace {

FunctionRef main_of(const std::string& text) { return wgsl::read(make_source("test", text)).module.function("main"); }

/// Reading the text again validates it.
std::string text_of(const FunctionRef& entry) {
  return wgsl::write({.functions = {main_of(wgsl::write({.functions = {entry}}))}});
}

void expect_transform(FunctionRef (*transform)(const FunctionRef&), const std::string& before,
                      const std::string& after) {
  EXPECT_EQ(text_of(transform(main_of(before))), text_of(main_of(after)));
}

void expect_left_alone(FunctionRef (*transform)(const FunctionRef&), const std::string& text) {
  const FunctionRef entry = main_of(text);
  EXPECT_EQ(transform(entry), entry) << text;
}

TEST(RemoveDeadCode, RemovesWhatOnlyFeedsUnusedValues) {
  expect_transform(remove_dead_code,
                   "var<private> g: f32; fn note(x: f32) { g = x; } fn first(a: f32, b: f32) -> f32 { return a; }"
                   "fn main(x: f32) -> f32 { let a = sin(x); var b = a; if b > 0.0 { b += 1.0; } note(x); return "
                   "first(x, cos(x)); }",
                   "fn first(a: f32, b: f32) -> f32 { return a; } fn main(x: f32) -> f32 { return first(x, 0.0); }");
}

TEST(RemoveDeadCode, KeepsSideEffects) {
  for (const char* text : {
           "var<private> g: f32; fn up() -> f32 { g += 1.0; return g; } fn main() -> f32 { let a = up(); return g; }",
           "fn put(p: ptr<function, f32>) { *p = 1.0; } fn main() -> f32 { var a = 0.0; put(&a); return a; }",
           "fn main() -> f32 { var a = 0.0; let p = &a; *p = 2.0; return a; }",
           "fn cut(x: f32) -> bool { if x > 0.0 { discard; } return true; } fn main(x: f32) { if cut(x) {} }",
           "@group(0) @binding(0) var<storage, read_write> b: f32; fn main() { b = 1.0; }",
       })
    expect_left_alone(remove_dead_code, text);
}

TEST(WithoutDerivatives, ReadsTheFirstLevel) {
  const std::string start = R"(
      @group(0) @binding(0) var s: sampler;
      @group(0) @binding(1) var c: sampler_comparison;
      @group(0) @binding(2) var t: texture_2d<f32>;
      @group(0) @binding(3) var layers: texture_2d_array<f32>;
      @group(0) @binding(4) var depth: texture_depth_2d;
      fn no_change(value: f32) -> f32 { return 0.0; }
      fn main(p: vec2f) -> f32 { return )";
  for (const auto& [before, after] : {
           std::pair{"textureSample(t, s, p, vec2(1, 2)).x", "textureSampleLevel(t, s, p, 0.0, vec2(1, 2)).x"},
           {"textureSampleBias(layers, s, p, 3, 2.0).x", "textureSampleLevel(layers, s, p, 3, 0.0).x"},
           {"textureSample(depth, s, p)", "textureSampleLevel(depth, s, p, 0)"},
           {"textureSampleCompare(depth, c, p, 0.5)", "textureSampleCompareLevel(depth, c, p, 0.5)"},
           {"1.0 / fwidth(p.x)", "1.0 / no_change(p.x)"},
       })
    expect_transform(without_derivatives, start + before + "; }", start + after + "; }");
  expect_left_alone(without_derivatives, start + "textureSampleLevel(t, s, p, 2.0).x; }");
}

TEST(BindHandleParameters, CopiesAFunctionForItsTexture) {
  const std::string texture = "@group(0) @binding(0) var a: texture_2d<f32>;";
  const std::string after =
      texture +
      "fn size(k: u32) -> vec2u { return textureDimensions(a) * k; } fn main() -> vec2u { return size(1) + size(2); }";
  expect_transform(bind_handle_parameters,
                   texture +
                       "fn size(t: texture_2d<f32>, k: u32) -> vec2u { return textureDimensions(t) * k; } fn main() -> "
                       "vec2u { return size(a, 1) + size(a, 2); }",
                   after);
  expect_left_alone(bind_handle_parameters, after);
}

TEST(ResolveOverrides, FoldsThemAway) {
  expect_transform(
      resolve_overrides,
      "override a = 2.0; override b = a * 2.0; var<private> g = b; fn main() -> f32 { return g + (b + 1.0); }",
      "var<private> g = 4.0; fn main() -> f32 { return g + 5.0; }");
  expect_left_alone(resolve_overrides, "var<private> g = 4.0; fn main() -> f32 { return g; }");
}

TEST(UnrollLoops, WritesOutOnlyLoopsThatRunToTheirEnd) {
  const auto around = [](std::string_view code) {
    return fmt::format("fn main(n: i32) -> i32 {{ var s = 0; {} return s; }}", code);
  };
  expect_transform(unroll_loops, around("for (var i = 3; i <= 5; i += 2) { let k = i; s += n / k; }"),
                   around("{ var i = 3; { let k = i; s += n / k; } i += 2; { let k = i; s += n / k; } }"));
  for (const char* loop :
       {"for (var i = 0; i < 4; i++) { if s > n { break; } s++; }",
        "for (var i = 0; i < 4; i++) { switch n { default { continue; } } }",
        "for (var x = 0.0; x < 1.0; x += 0.1) { s++; }", "for (var i = 0; i < 100000; i++) { s++; }"})
    expect_left_alone(unroll_loops, around(loop));
}

TEST(TripCount, IsKnownOnlyForLoopsThatCount) {
  const std::pair<const char*, std::optional<double>> cases[] = {
      {"for (var i = 0; i < 8; i++) {}", 8},
      {"for (var i = -2; i <= 2; i += 1) {}", 5},
      {"for (var i = 9u; i > 0u; i = i - 3u) {}", 3},
      {"for (var x = -1.0; x <= 1.0; x += 0.5) {}", 5},
      {"for (var i = 0; i < n; i++) {}", std::nullopt},
      {"for (var i = 0; i < 8; i--) {}", std::nullopt},
      {"for (var i = 0; i < 8; i++) { i -= n; }", std::nullopt},
      {"while n > 0 {}", std::nullopt},
  };
  for (const auto& [loop, trips] : cases)
    EXPECT_EQ(trip_count(*main_of(fmt::format("fn main(n: i32) {{ {} }}", loop))->body[0].as<Loop>()), trips) << loop;
}

TEST(Link, MakesOneOfWhatTwoReadsImport) {
  const std::string imports = "#import lacquer::surface::{Surface, point, plain_surface}\n";
  const FunctionRef material = main_of(imports + "fn main() -> Surface { return plain_surface(); }");
  const Module host = wgsl::read(make_source("host", imports + R"(
      fn stand_in() -> Surface { return Surface(); }
      fn shade(surface: Surface) -> vec3f { return surface.base_color; }
      fn main() -> vec3f { point.color = vec4(0.5); return shade(stand_in()); })"))
                          .module;
  const FunctionRef joined =
      Substitution().replace(host.function("stand_in"), material).function(host.function("main"));
  const Module linked = wgsl::read(make_source("linked", wgsl::write(link({joined})))).module;
  EXPECT_EQ(linked.globals.size(), 1);
  EXPECT_EQ(linked.structs.size(), 2);
}

}  // namespace
}  // namespace lacquer::ir
