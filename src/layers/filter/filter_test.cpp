#include "layers/filter/filter_test.h"

#include <lacquer/watcher.h>

#include <ranges>

#include "effects/program.h"
#include "testing/dawn.h"
#include "testing/files.h"

namespace lacquer::testing {
namespace {

using filter::Chain;
using Numbers = std::vector<double>;

Numbers numbers_of(const filter::Resolved& entry, std::string_view name) {
  return FilterValues(entry.filter->params, entry.values, 1)[name].numbers;
}

std::vector<StyleWarning> warnings_of(std::string_view text, FilterSlot slot = FilterSlot::filter,
                                      const FilterRegistry& registry = FilterRegistry()) {
  std::vector<StyleWarning> warnings;
  filter::resolve(registry, unwrap(parse_filter_chain(text)), slot, warnings);
  return warnings;
}

/// For a stored image of premultiplied linear light.
graph::Plan plan_of(const std::function<graph::Colored(filter::Stages&, graph::Colored, graph::Colored)>& add) {
  constexpr Encoding encoding{ColorSpace::linear, AlphaMode::premultiplied};
  const graph::External texture{.desc = {{640, 480}, WGPUTextureFormat_RGBA16Float}, .storage = true};
  graph::Graph graph;
  filter::Stages stages(graph);
  const graph::Colored result = add(stages, {graph.import(texture), encoding}, {graph.import(texture), encoding});
  graph::Converter(graph, texture.desc.format).present(result, texture, encoding, false);
  return graph::make_plan(graph, graph::profile_for(AdapterClass::discrete), Fusion::full);
}

graph::Plan plan_of(const Chain& chain) {
  return plan_of(
      [&](filter::Stages& stages, graph::Colored image, graph::Colored) { return stages.add_chain(chain, image, {}); });
}

TEST(FilterChains, SpellingsOfOneChainAgree) {
  const Chain clean = chain_of("blur(4px) drop-shadow(0 2px 6px #00000088) hue-rotate(90deg) sepia(0.5)");
  for (const std::string_view text : {
           "\xEF\xBB\xBF BLUR( 4PX )\r\n\tDrop-Shadow(#0008 0 2px 6px)hue-rotate(0.25turn) sepia(50%)\r\n",
           "filter: blur(3pt) /* soft */ drop-shadow(0px +2px 6.0px #0008) hue-rotate(100grad) sepia(.5);",
           "\"blur(0.25rem) drop-shadow(0 2px 6px rgb(0 0 0 / 0.5333333333333333)) hue-rotate(9e1deg) sepia(0.5)\"",
       })
    EXPECT_EQ(chain_of(text), clean) << text;
  for (const std::string_view text : {"", "none", " NONE; ", "[]", "null"}) EXPECT_TRUE(chain_of(text).empty()) << text;
  EXPECT_EQ(chain_of("sepia() invert(250%)"), chain_of("sepia(1) invert(1)"));
  EXPECT_EQ(chain_of(R"({"name": "blur", "params": null})"),
            chain_of(R"([{"name": "blur", "params": {"radius": "20px"}}])"));
}

TEST(FilterChains, AWrongShapeIsAnErrorWithItsPlace) {
  const std::pair<std::string, std::string_view> cases[] = {
      {"blur(4px), sepia(1)", "filter:1:10: error: expected a filter function"},
      {"blur (4px)", "expected a filter function"},
      {"sepia(1) blur(4px", "filter:1:14: error: this '(' is never closed"},
      {"{name: 'blur'}", "is not JSON"},
      {"[1]", "an object with a \"name\""},
      {R"({"name": 3})", "an object with a \"name\""},
      {R"({"name": "blur", "params": [4]})", "must be an object"},
      {R"({"name": "blur", "params": {"radius": 1e999}})", "number overflow"},
      {std::string(100000, '['), "can nest 256 deep"},
      {std::ranges::to<std::string>(std::views::repeat(std::string_view("sepia()"), 257) | std::views::join),
       "256 entries"},
  };
  for (const auto& [text, message] : cases) EXPECT_TRUE(fails_with(parse_filter_chain(text), message));
}

TEST(FilterChains, TextCutAnywhereIsReadOrRefused) {
  for (const std::string_view text :
       {"filter: drop-shadow(rgb(1 2 3 / 50%) 1px 2px) /* a */ blur(2px);",
        R"([{"name": "gradientMap", "params": {"stops": [{"color": "red", "position": 0.5}]}}])"}) {
    for (std::size_t length = 0; length < text.size(); ++length)
      if (const auto chain = parse_filter_chain(text.substr(0, length)); !chain) {
        EXPECT_EQ(chain.error().code, Code::syntax) << length;
      }
    EXPECT_TRUE(warnings_of(text).empty());
  }
}

TEST(FilterChains, AFaultyEntryWarnsWithItsKind) {
  const std::tuple<std::string_view, std::string_view, std::string_view> cases[] = {
      {R"({"name": "blurr"})", "Unknown", "did you mean 'blur'"},
      {"bloom(4px)", "Unknown", "CSS has no filter function 'bloom'"},
      {"blur(4)", "Params", "blur() needs a length with its unit"},
      {"blur(-1px)", "Params", "from 0 up"},
      {"hue-rotate(90)", "Params", "an angle with its unit"},
      {"brightness(1 2)", "Params", "a number or a percentage"},
      {"drop-shadow(1px red 1px)", "Params", "two offsets"},
      {R"({"name": "crossfade"})", "Params", "a morph, not a filter"},
      {R"({"name": "blur", "radius": 4})", "Params", "no key 'radius'"},
      {R"({"name": "blur", "params": {"radios": 4}})", "Params", "did you mean 'radius'"},
      {R"({"name": "blur", "params": {"radius": "50%"}})", "Params", "a length in px"},
      {R"({"name": "blur", "params": {"radius": true}})", "Params", "a length in px"},
      {R"({"name": "blur", "params": {"radius": {}}})", "Params", "needs a number"},
      {R"({"name": "shadow", "params": {"color": "blurple"}})", "Params", "needs a colour"},
      {R"({"name": "gradientMap", "params": {"stops": [{"color": "red, blue"}]}})", "Params", "is not a colour"},
      {R"({"name": "gradientMap", "params": {"stops": "red,red,red,red,red,red,red"}})", "Params", "1 to 6 stops"},
  };
  for (const auto& [text, problem, message] : cases) {
    for (const FilterSlot slot : {FilterSlot::filter, FilterSlot::backdrop_filter}) {
      const std::vector<StyleWarning> warnings = warnings_of(text, slot);
      ASSERT_EQ(warnings.size(), 1) << text;
      EXPECT_EQ(warnings[0].kind, fmt::format("{}{}", to_string(slot), problem)) << text;
    }
    EXPECT_FAILURE(chain_of(text), message);
  }
  EXPECT_EQ(warnings_of(R"({"name": "blur"})", FilterSlot::morph_filter).at(0).kind, "morphFilterParams");
  EXPECT_EQ(warnings_of(R"({"name": "nope"})", FilterSlot::morph_filter).at(0).kind, "morphFilterUnknown");

  std::vector<StyleWarning> warnings;
  const Chain rest = filter::resolve(FilterRegistry(), FilterChain{{"nope"}, {"sepia"}}, FilterSlot::filter, warnings);
  ASSERT_EQ(rest.size(), 1);
  EXPECT_EQ(rest[0].written_at, 1);
}

TEST(FilterChains, StopsAreFilledInAsCssDoes) {
  const auto positions = [](std::string_view stops) {
    const Chain chain = chain_of(fmt::format(R"({{"name": "gradientMap", "params": {{"stops": {}}}}})", stops));
    return std::ranges::to<Numbers>(std::views::drop(numbers_of(chain[0], "stops"), 24));
  };
  EXPECT_EQ(positions(R"(["red", "red", "red"])"), (Numbers{0, 0.5, 1, 1, 1, 1}));
  EXPECT_EQ(positions(R"("red 25%, red, red 0.75, red 0.5, red 7")"), (Numbers{0.25, 0.5, 0.75, 0.75, 1, 1}));
  EXPECT_EQ(positions(R"([{"color": "red", "position": -1}, {"color": "red", "position": "50%"}])"),
            (Numbers{0, 0.5, 1, 1, 1, 1}));
}

TEST(FilterChains, MarginsAddUpAndRoundUp) {
  const std::tuple<std::string_view, double, std::uint32_t> cases[] = {
      {"sepia(1)", 1, 0},
      {R"({"name": "blur"})", 1, 64},
      {R"({"name": "blur"})", 2, 128},
      {R"({"name": "blur", "params": {"radius": -5}})", 1, 0},
      {R"({"name": "blur", "params": {"radius": 1e30}})", 1, 1024},
      {R"({"name": "bloom"})", 1, 48},
      {R"({"name": "shadow", "params": {"offsetX": -14}})", 1, 32},
      {R"({"name": "shadow", "params": {"offsetX": -14.5}})", 1, 48},
      {R"([{"name": "pinch"}, {"name": "outline"}])", 1, 32},
      {R"({"name": "chromaticAberration", "params": {"rotation": 1}})", 1, 32},
  };
  for (const auto& [text, scale, margin] : cases) EXPECT_EQ(filter::margin_of(chain_of(text), scale), margin) << text;
}

TEST(FilterTransitions, ValuesMoveInAStraightLine) {
  const Chain from = chain_of(R"({"name": "chromaticAberration", "params": {"angle": 350, "offset": 0}})");
  const Chain to = chain_of(R"({"name": "chromaticAberration", "params": {"angle": 10, "offset": 8}})");
  EXPECT_EQ(numbers_of(interpolate(from, to, 0.5)[0], "angle"), Numbers{180});
  EXPECT_EQ(numbers_of(interpolate(from, to, 1.25)[0], "offset"), Numbers{10});
  EXPECT_EQ(interpolate(from, to, 0), from);
  EXPECT_EQ(interpolate(from, to, 1), to);
  const Chain near{morph_of({"pixelize", {{"squaresMin", {10, 30}}}})}, far{morph_of({"pixelize"})};
  EXPECT_EQ(numbers_of(interpolate(near, far, 0.5)[0], "squaresMin"), (Numbers{15, 25}));
}

TEST(FilterTransitions, ExtraEntriesComeFromTheirIdentitiesOrFade) {
  FilterRegistry registry;
  unwrap(add_text(registry, "mine", bevy_shader("return sample_source(in.uv).bgra;")));
  const Chain longer =
      chain_of(R"([{"name": "sepia"}, {"name": "bloom", "params": {"radius": 8}}, {"name": "mine"}])", registry);
  for (const Chain& shorter : {Chain(), Chain{longer[0]}}) {
    for (const Chain& mixed : {interpolate(shorter, longer, 0.25), interpolate(longer, shorter, 0.75)}) {
      EXPECT_EQ(numbers_of(mixed.at(1), "radius"), Numbers{11});
      EXPECT_EQ(numbers_of(mixed[1], "intensity"), Numbers{0.25});
      EXPECT_EQ(mixed.at(2).weight, 0.25);
    }
    EXPECT_EQ(interpolate(longer, shorter, 1), shorter);
    EXPECT_EQ(numbers_of(interpolate(longer, shorter, 1.2)[1], "intensity"), Numbers{0});
  }
  const filter::Resolved shadow = interpolate({}, chain_of("drop-shadow(8px 8px 2px red)"), 0.5).at(0);
  EXPECT_EQ(numbers_of(shadow, "offsetY"), Numbers{4});
  EXPECT_NEAR(numbers_of(shadow, "color")[0], 1, 1e-9);
  EXPECT_EQ(numbers_of(shadow, "color")[3], 0.5);
}

TEST(FilterTransitions, ChainsThatDoNotMatchSwapHalfWay) {
  const Chain from = chain_of("sepia(1)");
  for (const Chain& to : {chain_of("invert(1) sepia(1)"), chain_of(R"({"name": "sepia"})")}) {
    EXPECT_EQ(interpolate(from, to, 0.49), from);
    EXPECT_EQ(interpolate(from, to, 0.5), to);
  }
}

TEST(FilterPlans, ColourFiltersAreOnePass) {
  FilterRegistry registry;
  unwrap(add_text(registry, "mine",
                  bevy_shader("let row = in.uv.y * uniforms.resolution.y;\n"
                              "return sample_source(in.uv) * step(0.5, fract(row / uniforms.params[0].x));")));
  FilterChain seven;
  for (const char* name : {"brightness", "contrast", "saturate", "grayscale", "sepia", "invert", "hueRotate"})
    seven.emplace_back(name);
  EXPECT_EQ(plan_of(filter::resolve_strictly(registry, seven)).passes.size(), 1);
  EXPECT_EQ(
      plan_of(
          chain_of(
              "brightness(2) contrast(2) saturate(2) grayscale(.5) sepia(.5) invert(.2) hue-rotate(9deg) opacity(.5)"))
          .passes.size(),
      1);

  Chain mine = filter::resolve_strictly(registry, FilterChain(7, {"mine"}));
  mine[3].weight = 0.5;
  EXPECT_EQ(plan_of(mine).passes.size(), 1);
  EXPECT_TRUE(mine[0].filter->effects[0]->program->passes[0].kernel->inputs[0].reads.only_own());
}

TEST(FilterPlans, ABlurPaysNoPassForAlphaAndWhatFollowsItFuses) {
  for (const auto& [radius, passes] : {std::pair(2, 2), {10, 3}, {60, 5}}) {
    const std::string text =
        fmt::format(R"([{{"name": "blur", "params": {{"radius": {}}}}}, {{"name": "saturate"}}])", radius);
    EXPECT_EQ(plan_of(chain_of(text)).passes.size(), passes) << radius;
  }
}

TEST(FilterPlans, EveryBuiltInIsValidWgslAndEveryMorphIsOnePass) {
  const FilterRegistry registry;
  std::vector<graph::Plan> plans;
  for (const std::string& name : registry.names(FilterFamily::filter))
    plans.push_back(plan_of(filter::resolve_strictly(registry, FilterChain{{name}})));
  for (const std::string& name : registry.names(FilterFamily::morph)) {
    plans.push_back(plan_of([&](filter::Stages& stages, graph::Colored from, graph::Colored to) {
      return stages.add_morph(morph_of({name}), from, to, 0.5, {});
    }));
    EXPECT_EQ(plans.back().passes.size(), 1) << name;
  }
  EXPECT_EQ(plans.size(), 15 + 18);
  std::vector<std::string> shaders;
  for (const graph::Plan& plan : plans)
    for (const graph::Pass& pass : plan.passes) shaders.push_back(assemble(pass.program).wgsl);
  SKIP_WITHOUT_DAWN();
  EXPECT_TRUE(dawn_accepts(shaders));
}

TEST(FilterShaders, AMistakeIsNamedWithItsPlace) {
  std::string nine = "// @filter\n";
  for (int i = 0; i < 9; ++i) nine += fmt::format("// @param p{} vec3 0\n", i);
  const std::string seven = "// @morph\n" + nine.substr(nine.find("// @param p2"));
  const std::pair<std::string, std::string_view> cases[] = {
      {nine, "x:10:11: error: the parameters take 9 vec4s"},
      {seven, "has room for 6"},
      {"// @filter outset=wide", "x:1:19: error: 'outset' needs pixels"},
      {"// @morph outset=4", "unknown key 'outset'"},
      {"// @filter outset = 4", "out of place"},
      {"// @filter\n// @effect", "only one @effect, @filter or @morph"},
      {"// @morph\n// @param progress float 0", "reserved"},
      {"// @param a float 0\n// @identity b=1", "x:2:14: error: 'x' has no parameter 'b'"},
      {"// @filter\n// @pass output source_texture=previous.output", "cannot be a UI filter"},
  };
  FilterRegistry registry;
  for (const auto& [header, message] : cases)
    EXPECT_TRUE(fails_with(
        add_text(registry, "x", bevy_shader("return uniforms.params[0] * sample_source(in.uv);", header)), message));
  EXPECT_EQ(unwrap(add_text(registry, "x", bevy_shader("return vec4(p0 + p8, uniforms.time);", nine)))->params.size(),
            9);
}

TEST(FilterShaders, NoBreakSpacesInAnnotationsAreSpaces) {
  FilterRegistry registry;
  const std::string text =
      bevy_shader("return vec4(a);", "//\u00A0@filter\u00A0time=true\n// @param\u00A0a float\u00A02");
  const FilterRef filter = unwrap(add_text(registry, "x", text));
  EXPECT_TRUE(filter->time);
  EXPECT_EQ(filter->params.at(0).default_value, Value(2));
}

TEST(FilterRegistries, FamiliesStayApartAndANameCanBeTaken) {
  FilterRegistry registry;
  EXPECT_EQ(unwrap(add_text(registry, "wipe", bevy_shader("return morph_sample_to(in.uv);")))->family,
            FilterFamily::morph);
  EXPECT_TRUE(fails_with(registry.add_filter({.shaders = {"wipe"}}), "'wipe' is a morph"));
  EXPECT_TRUE(fails_with(registry.add_morph({.shaders = {"vignette"}}), "not a morph"));
  EXPECT_TRUE(fails_with(registry.add_morph({.shaders = {"wipe"},
                                             .passes = [](const FilterValues&) { return std::vector<FilterPass>(2); }}),
                         "a morph cannot have"));
  EXPECT_TRUE(unwrap(registry.add("film_grain"))->time);

  const std::uint64_t before = registry.revision();
  unwrap(add_text(
      registry, "blur",
      bevy_shader("return sample_source(in.uv) * size;", "// @filter time=true Mine */\n// @param size vec4 1")));
  EXPECT_GT(registry.revision(), before);
  EXPECT_TRUE(filter::is_time_driven(chain_of(R"({"name": "blur"})", registry)));
  EXPECT_TRUE(chain_of("blur(1px)", registry)[0].filter->builtin);
  const std::string types = registry.typescript();
  EXPECT_TRUE(
      types.contains("/** Mine * / */\nexport type BlurParams = {\n  size: [number, number, number, number];\n};"))
      << types;
  EXPECT_GT(types.find("  wipe: WipeParams;"), types.find("interface MorphFilters"));

  std::vector<StyleWarning> warnings;
  EXPECT_EQ(registry.select({}, warnings).size(), 15 + 18 + 2);
  using Names = std::vector<std::string>;
  const auto few = registry.select({.builtins = Names{"sepia", "wipe", "burn"}, .filters = Names{}}, warnings);
  EXPECT_EQ(std::ranges::to<Names>(std::views::transform(few, &Filter::name)), (Names{"sepia", "burn", "wipe"}));
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_EQ(std::tie(warnings[0].kind, warnings[0].value), std::tuple("precompileFilters", "wipe"));
}

TEST(FilterRegistries, AParameterWithNoDefaultMustBeGiven) {
  FilterRegistry registry;
  unwrap(Library(registry.library()).add("x", bevy_shader("return uniforms.params[0];")));
  unwrap(registry.add_filter({.shaders = {"x"}, .params = {{.name = "needed"}}}));
  EXPECT_EQ(warnings_of(R"({"name": "x"})", FilterSlot::filter, registry).at(0).kind, "filterParams");
  EXPECT_TRUE(warnings_of(R"({"name": "x", "params": {"needed": 1}})", FilterSlot::filter, registry).empty());
}

TEST(FilterRegistries, ASavedShaderReloadsAndABrokenOneKeepsTheLast) {
  const TemporaryFolder folder;
  const auto save = [&](std::string_view body, int outset) {
    return folder.write("mine.wgsl", bevy_shader(body, fmt::format("// @filter outset={}", outset)));
  };
  FilterRegistry registry;
  unwrap(registry.add(save("return vec4f();", 1)));
  Watcher watcher(registry.library());
  const auto margin = [&] { return filter::margin_of(chain_of(R"({"name": "mine"})", registry), 1); };
  constexpr std::chrono::seconds patience(20);

  save("return oops;", 20);
  EXPECT_EQ(watcher.wait(registry, patience).errors.size(), 1);
  EXPECT_EQ(margin(), 16);
  save("return vec4f(1.0);", 40);
  EXPECT_TRUE(watcher.wait(registry, patience).changed);
  EXPECT_EQ(margin(), 48);
}

}  // namespace
}  // namespace lacquer::testing
