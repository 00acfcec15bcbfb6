#include "base/text.h"
#include "effects/effects_test.h"
#include "testing/dawn.h"

namespace lacquer::testing {
namespace {

/// Such as "a b | c", for two passes.
std::string plan_of(const Stack& stack, const ExplainDesc& desc = {}) {
  std::vector<std::string> passes;
  for (const PassInfo& pass : unwrap(explain(stack, desc))) passes.push_back(join(pass.effects, " "));
  return join(passes, " | ");
}

/// After a producer so costly that it is never worth evaluating twice, and that can run only at its own pixel.
std::string plan_after_costly(std::string_view body, std::string_view before = "") {
  static const EffectRef costly = unwrap(Library().add(
      "costly",
      effect_text(
          "var c = textureSample(source, s, uv); for (var i = 0; i < 99; i++) { c = sin(c); } return dpdx(c);")));
  Stack stack;
  unwrap(stack.add(costly));
  unwrap(stack.add(unwrap(make_effect(body, before))));
  return plan_of(stack);
}

TEST(Plan, TheReferenceChainIsOnePassOnEveryAdapter) {
  const Stack stack = stack_of(reference_chain);
  for (const AdapterClass adapter : {AdapterClass::discrete, AdapterClass::integrated, AdapterClass::software}) {
    EXPECT_EQ(plan_of(stack, {adapter}), join(reference_chain, " "));
    EXPECT_EQ(plan_of(stack, {adapter, Fusion::per_effect}), join(reference_chain, " | "));
  }
}

TEST(Plan, ReadsOfTheOwnPixelAreSeenThrough) {
  const std::pair<const char*, const char*> cases[] = {
      {"return textureSample(source, s, uv) * textureSampleLevel(source, s, uv.xy, 0.0);", "// @effect sampler=linear"},
      {"let a = uv; let b = vec2(a.x, a[1]); { let uv = b.yx; return textureSample(source, s, uv.yx); }", ""},
      {"return textureLoad(source, vec2i(pos.xy), 0) + textureLoad(source, vec2u(floor(pos.xy)), 0);", ""},
      {"let size = vec2f(textureDimensions(source)); return textureSample(source, s, pos.xy / size) + "
       "textureLoad(source, vec2i(uv * size), 0);",
       ""},
      {"let texel = 1.0 / vec2f(textureDimensions(source)); return textureSample(source, s, texel * (floor(pos.xy) + "
       "0.5));",
       ""},
      {"return read(source, s, Wrapped(1.0, uv));",
       "struct Wrapped { a: f32, at: vec2f } fn read(t: texture_2d<f32>, z: sampler, w: Wrapped) -> vec4f { return "
       "textureSample(t, z, w.at); }"},
      {"return textureSample(source, s, same(uv)) * same(pos.xy).x;", "fn same(p: vec2f) -> vec2f { return p; }"},
      {"var at = uv; let c = textureSample(source, s, at); at += c.xy; return c * at.x;", ""},
      {"here = uv; return read();",
       "var<private> here: vec2f; fn read() -> vec4f { return textureSample(source, s, here); }"},
      {"var c = vec4f(); for (var i = 0; i < i32(pos.x); i++) { c += textureSample(source, s, uv); } return c;", ""},
      // Samples that are never used.
      {"let a = textureSample(source, s, uv * 2.0); var b = a; b += a; _ = textureSample(source, s, -uv); return "
       "textureSample(source, s, uv);",
       ""},
      {"var b = vec4f(); if textureSample(source, s, -uv).r > 0.5 { b.x = 1.0; } return first(textureSample(source, s, "
       "uv), textureSample(source, s, -uv));",
       "fn first(a: vec4f, b: vec4f) -> vec4f { return a; }"},
      {"if debug { return textureSample(source, s, -uv); } note(); return textureSample(source, s, uv);",
       "override debug = false; var<private> seen: vec4f; fn note() { seen = textureLoad(source, vec2(0), 0); }"},
  };
  for (const auto& [body, before] : cases) EXPECT_EQ(plan_after_costly(body, before), "costly test") << body;
}

TEST(Plan, ReadsThatOnlyLookLikeTheOwnPixelAreNotMistakenForIt) {
  const std::pair<const char*, const char*> cases[] = {
      {"return textureSample(source, s, uv.yx);", ""},
      {"return textureSample(source, s, uv, vec2(1, 0));", ""},
      {"return textureSample(source, s, pos.xy);", ""},
      {"return textureLoad(source, vec2i(pos.xy + 0.5), 0);", ""},
      {"return textureSample(source, s, floor(pos.xy) / vec2f(textureDimensions(source)));", ""},
      {"return textureSample(source, s, pos.xy / vec2f(textureDimensions(source)).yx);", ""},
      {"return textureSample(source, s, pos.xy * vec2f(1u / textureDimensions(source)));", ""},
      {"{ let uv = uv * 0.5; return textureSample(source, s, uv); }", ""},
      {"var at = uv; if pos.x > 3.0 { at = -uv; } return textureSample(source, s, at);", ""},
      {"var at = -uv; if pos.x > 3.0 { at = uv; } return textureSample(source, s, at);", ""},
      {"var at = uv; at.x = 0.0; return textureSample(source, s, at);", ""},
      {"var at = uv; let p = &at; (*p).y += 0.1; return textureSample(source, s, at);", ""},
      {"var at = uv; var c = vec4f(); for (var i = 0; i < 2; i++) { c += textureSample(source, s, at); at = -uv; } "
       "return c;",
       ""},
      {"return read(uv) + read(-uv);", "fn read(at: vec2f) -> vec4f { return textureSample(source, s, at); }"},
      {"return textureSample(source, s, pick(uv));",
       "fn pick(p: vec2f) -> vec2f { if p.x > 0.5 { return -p; } return p; }"},
      {"here = uv; shift(); return textureSample(source, s, here);",
       "var<private> here: vec2f; fn shift() { here += 0.1; }"},
  };
  for (const auto& [body, before] : cases) EXPECT_EQ(plan_after_costly(body, before), "costly | test") << body;
}

TEST(Plan, AFewComputedReadsFuseOnlyWhenThatIsCheaper) {
  EXPECT_EQ(plan_of(stack_of({"color_grading", "film_grain", awkward("warp_nearest")})),
            "color_grading film_grain warp_nearest");
  EXPECT_EQ(plan_of(stack_of({awkward("threshold"), awkward("warp_linear")})), "threshold warp_linear");
  EXPECT_EQ(plan_of(stack_of({awkward("threshold"), "color_split"})), "threshold color_split");
  EXPECT_EQ(plan_of(stack_of({"color_grading", "film_grain", "vignette", awkward("warp_linear")})),
            "color_grading film_grain vignette | warp_linear");
}

TEST(Plan, ManyReadsNearbyTakeTheirInputFromATile) {
  const Stack stack = stack_of({"sepia", awkward("box_blur"), "vignette", "sobel_edge", "invert"});
  EXPECT_EQ(plan_of(stack_of({"sepia", awkward("box_blur"), "vignette"})), "sepia box_blur vignette");
  const std::vector<PassInfo> passes = unwrap(explain(stack));
  ASSERT_EQ(passes.size(), 2);  // Each has one tile at most.
  for (const PassInfo& pass : passes) EXPECT_TRUE(pass.wgsl.contains("var<workgroup>"));
}

TEST(Plan, ATileIsOnlyForReadsThatAreSureToBeInIt) {
  const auto has_tile = [](std::string_view read, std::string_view before = "") {
    const std::string body = fmt::format(
        "let p = vec2i(pos.xy); let texel = 1.0 / vec2f(textureDimensions(source)); var c = vec4f();"
        "for (var y = -2; y <= 2; y++) {{ for (var x = -2; x <= 2; x++) {{ c += {}; }} }} return c;",
        read);
    return unwrap(explain(stack_with(body, before)))[0].wgsl.contains("var<workgroup>");
  };
  for (const char* read :
       {"textureLoad(source, p + 2 * vec2(x, y), 0)", "textureSample(source, s, uv + vec2f(vec2(x, y)) * texel)"})
    EXPECT_TRUE(has_tile(read)) << read;
  for (const char* read : {"textureLoad(source, p + 3 * vec2(x, y), 0)", "textureLoad(source, p.yx + vec2(x, y), 0)",
                           "textureLoad(source, p + vec2(x, i32(c.r)), 0)", "textureLoad(source, vec2(x, y), 0)",
                           "textureSample(source, s, uv + vec2f(vec2(x, y)) * texel.x)",
                           "textureSample(source, s, uv + vec2f(vec2(x, y)) * texel, vec2(7, 0))"})
    EXPECT_FALSE(has_tile(read)) << read;
  EXPECT_FALSE(has_tile("textureSample(source, s, uv + vec2f(vec2(x, y)) * texel)", "// @effect sampler=linear"));
}

TEST(Plan, ManyOrUnboundedReadsStoreTheirInputAndFuseWithWhatFollows) {
  const Stack stack = stack_of({"sepia", awkward("box_blur"), "vignette", awkward("unbounded"), "sepia", "sepia"});
  const ExplainDesc without_tiles{AdapterClass::integrated};
  EXPECT_EQ(plan_of(stack, without_tiles), "sepia | box_blur vignette | unbounded sepia sepia");
  const std::vector<PassInfo> passes = unwrap(explain(stack, without_tiles));
  EXPECT_TRUE(passes[0].reason.contains("25 texels")) << passes[0].reason;
  EXPECT_TRUE(passes[1].reason.contains("loop")) << passes[1].reason;
}

TEST(Plan, OnlyAnAlphaThatChangesIsRoundedAgain) {
  const auto skips_alpha = [](std::string_view result) {
    Stack stack = stack_with(fmt::format("let c = textureSample(source, s, uv); {}", result));
    unwrap(stack.add(unwrap(make_effect("return textureSample(source, s, uv);"))));
    return unwrap(explain(stack))[0].wgsl.contains("color_to_half");
  };
  EXPECT_TRUE(skips_alpha("return vec4(c.bgr * 0.3, c.a);"));
  for (const char* result : {"return c * 0.3;", "return c.argb;", "return vec4(c.rgb, c.a + 0.1);", "return floor(c);",
                             "return vec4f(vec4u(c));", "if c.r > 0.5 { return c; } return vec4(0.3);"})
    EXPECT_FALSE(skips_alpha(result)) << result;
}

TEST(Plan, WhatIsNeverReadIsCulled) {
  EXPECT_EQ(plan_of(stack_of({"sepia", awkward("box_blur"), awkward("generator")})), "generator");
}

TEST(Plan, DerivativesMakeAFragmentPass) {
  EXPECT_EQ(unwrap(explain(stack_of({"sepia"})))[0].form, PassForm::compute);
  EXPECT_EQ(unwrap(explain(stack_of({"sepia", awkward("derivatives"), "sepia"}))).at(0).form, PassForm::fragment);
  EXPECT_EQ(plan_of(stack_of({awkward("derivatives"), awkward("derivatives")})), "derivatives | derivatives");
}

TEST(Plan, LongStacksSplitBeforeALimit) {
  const auto passes_for = [](int count, std::string_view body, std::string_view before) {
    Stack stack;
    const EffectRef effect = unwrap(make_effect(body, before));
    while (count-- > 0) unwrap(stack.add(effect));
    return unwrap(explain(stack)).size();
  };
  EXPECT_EQ(passes_for(256, "return textureSample(source, s, uv) * 0.9;", ""), 6);
  // 64 KiB of uniforms holds three of these with their extents, and 16 textures hold the source and fifteen images.
  EXPECT_EQ(passes_for(6, "return textureSample(source, s, uv) * p[i32(pos.x)];",
                       "@group(0) @binding(2) var<uniform> p: array<vec4f, 1024>;"),
            2);
  const char* image = "// @image a\n@group(0) @binding(3) var a: texture_2d<f32>;";
  EXPECT_EQ(passes_for(15, "return textureSample(source, s, uv) * textureSample(a, s, uv);", image), 1);
  EXPECT_EQ(passes_for(16, "return textureSample(source, s, uv) * textureSample(a, s, uv);", image), 2);
}

TEST(Plan, DawnAcceptsEveryPass) {
  SKIP_WITHOUT_DAWN();
  std::vector<std::string> effects = awkward_shaders();
  effects.append_range(shared_library().names());
  std::vector<std::string> shaders;
  for (std::size_t i = 0; i < effects.size(); ++i) {
    const Stack stack = stack_of({effects[i], effects[i] + ":weight=0.5", effects[(i + 5) % effects.size()]});
    for (const PassInfo& pass : unwrap(explain(stack, {i % 2 ? AdapterClass::discrete : AdapterClass::integrated})))
      shaders.push_back(pass.wgsl);
  }
  EXPECT_TRUE(dawn_accepts(shaders));
}

}  // namespace
}  // namespace lacquer::testing
