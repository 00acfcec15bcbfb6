#include <lacquer/watcher.h>

#include <algorithm>
#include <random>

#include "base/text.h"
#include "materials/draft.h"
#include "materials/materials_test.h"
#include "shader/wgsl/reader.h"
#include "testing/dawn.h"

namespace lacquer::testing {
namespace {

using namespace std::chrono_literals;

constexpr const char* grey = "128 128 128 255";

std::size_t count_in(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::string checked_wgsl(const Material& material) {
  std::string wgsl = to_wgsl(material);
  wgsl::read(make_source("written", wgsl, false, SIZE_MAX));
  return wgsl;
}

/// Gives `in_0` times `factor`, after calling `inner` twice if that is not empty.
std::string function_file(const std::string& name, const std::string& inner = "", double factor = 2) {
  GraphBuilder graph = graph_with("function/output_point");
  From value{graph.add("function/input_point"), "in_0"};
  for (int i = 0; i < 2 && !inner.empty(); ++i) value = graph.call(inner, {{"in_0", value}});
  return graph.feed("out_0", {graph.add("math/multiply", {{"b", number(factor)}}, {{"a", value}})}).function_json(name);
}

GraphBuilder graph_calling(const std::string& function) {
  GraphBuilder graph = graph_with();
  return graph.feed("roughness", graph.call(function, {{"in_0", {graph.add("input/uv"), "u"}}}));
}

TEST_F(Materials, FoldsSharesAndLeavesOut) {
  GraphBuilder graph = graph_with();
  const From half{graph.add("math/divide", {{"a", number(3)}, {"b", number(8)}})};
  graph.feed("roughness", {graph.add("math/one_minus", {}, {{"value", half}})});
  for (const char* pin : {"metallic", "ao"})
    graph.feed(pin, {graph.add("math/sin", {}, {{"value", {graph.add("input/uv"), "u"}}})});
  graph.feed("thickness", {graph.add("math/cos", {}, {{"value", {graph.add("input/world_position"), "position"}}})});
  graph.add("no/such_type");
  const std::string wgsl = checked_wgsl(*compile(graph));
  EXPECT_TRUE(wgsl.contains("result.roughness = 0.625;")) << wgsl;
  EXPECT_FALSE(wgsl.contains("divide"));
  EXPECT_EQ(count_in(wgsl, "= math_sin("), 1);
  EXPECT_EQ(count_in(wgsl, "= math_cos("), 1) << "only one lane is used";
}

TEST_F(Materials, WritesLiteralsExactlyAndNeverFoldsToInfinity) {
  GraphBuilder graph = graph_with("output/surface", {{"roughness", number(1e-7)},
                                                     {"metallic", number(0.1234567891)},
                                                     {"ior", number(NAN)},
                                                     {"attenuation_distance", number(HUGE_VAL)}});
  graph.feed("ao", {graph.add("math/multiply", {{"a", number(1e30)}, {"b", number(1e30)}})});
  graph.feed("alpha", {graph.add("math/negate", {{"value", number(-2)}})});
  const std::string wgsl = checked_wgsl(*compile(graph));
  for (const char* line :
       {"roughness = 1e-07;", "metallic = 0.12345679;", "= math_multiply(1e+30, 1e+30);", "alpha = 2.0;"})
    EXPECT_TRUE(wgsl.contains(line)) << line << wgsl;
}

TEST_F(Materials, EqualGraphsShareAProgram) {
  const auto make = [&](const std::string& file, double tint, int unused_nodes) {
    write(file, grey);
    GraphBuilder graph = graph_with();
    for (int i = 0; i < unused_nodes; ++i) graph.add("input/time");
    graph.feed("base_color", graph.texture(file)).feed("metallic", graph.param("float", "Metal", number(tint)));
    if (unused_nodes > 0) std::ranges::reverse(graph.nodes);
    return graph;
  };
  const MaterialRef a = compile(make("a.png", 0, 0)), b = compile(make("b.png", 1, 3));
  EXPECT_EQ(a->program, b->program);
  EXPECT_NE(a->textures[0].data, b->textures[0].data);
  EXPECT_NE(pack_values(*a), pack_values(*b));
  EXPECT_NE(a->program->id, compile(graph_with())->program->id);

  const MaterialRef red = unwrap(materials.standard({.base_color = {1, 0, 0, 1}, .metallic = 1}));
  EXPECT_EQ(red->program, unwrap(materials.standard({.roughness = 0}))->program);
  EXPECT_NE(red->program, unwrap(materials.standard({.clearcoat = 1}))->program);
}

TEST_F(Materials, SaysWhatItUses) {
  GraphBuilder graph =
      graph_with("output/surface", {{"diffuse_transmission", number(0.5)}, {"emissive", vec3(0, 0, 0)}});
  MaterialProgram::Uses uses = compile(graph)->program->uses;
  EXPECT_TRUE(uses.diffuse_transmission);
  EXPECT_FALSE(uses.specular_transmission || uses.emissive || uses.clearcoat || uses.time || uses.scene_buffers);
  graph.feed("clearcoat", {graph.add("input/time"), "time"}).feed("alpha", {graph.add("scene/depth_fade"), "fade"});
  uses = compile(graph)->program->uses;
  EXPECT_TRUE(uses.clearcoat && uses.time && uses.scene_buffers && !uses.scene_color);
}

TEST_F(Materials, AStaticSwitchLeavesOutItsOtherBranch) {
  GraphBuilder graph = graph_with();
  const From choice{graph.add("control/greater_than", {{"a", number(-1)}})};
  const From kept = graph.param("float", "Kept", number(1));
  graph.feed(
      "ao", {graph.add("control/static_switch", {}, {{"a", graph.texture("no.png")}, {"b", kept}, {"use_a", choice}})});
  const MaterialRef material = compile(graph);
  EXPECT_TRUE(material->textures.empty());
  EXPECT_EQ(material->params.size(), 1);
}

TEST_F(Materials, BindsEachImageOnceForItsRole) {
  write("a.png", grey);
  write("b.png", grey);
  const auto decoded = [&](const GraphBuilder& graph) {
    std::vector<bool> all;
    for (const MaterialTexture& each : compile(graph)->textures)
      all.push_back(each.data->format == WGPUTextureFormat_RGBA8UnormSrgb);
    return all;
  };
  GraphBuilder graph = graph_with();
  graph.feed("base_color", graph.texture("a.png")).feed("emissive", graph.texture(".\\a.png", "rgb"));
  graph.feed("alpha", graph.texture("a.png", "a")).feed("metallic", graph.texture("b.png", "b"));
  graph.feed("normal", graph.texture("b.png", "normal", "texture/sample_normal"));
  EXPECT_EQ(decoded(graph), (std::vector{true, false}));

  graph = graph_with();
  graph.feed(
      "base_color",
      {graph.add("color/lerp", {}, {{"a", graph.texture("a.png")}, {"t", graph.texture("b.png", "r")}}), "color"});
  EXPECT_EQ(decoded(graph), (std::vector{true, false}));
}

TEST_F(Materials, TakesManyTexturesAndParametersUpToItsLimits) {
  const auto sum_of = [&](std::size_t count, const std::function<From(GraphBuilder&, std::string)>& term) {
    GraphBuilder graph = graph_with();
    From sum{graph.add("math/add")};
    for (std::size_t i = 0; i < count; ++i)
      sum = {graph.add("math/add", {}, {{"a", sum}, {"b", term(graph, fmt::format("n{}", i))}})};
    return try_compile(graph.feed("ao", sum));
  };
  const auto texture = [&](GraphBuilder& graph, const std::string& name) { return graph.texture(write(name, grey)); };
  const auto param = [&](GraphBuilder& graph, const std::string& name) { return graph.param("vec4", name, number(1)); };
  EXPECT_EQ(unwrap(sum_of(max_material_textures, texture))->textures.size(), max_material_textures);
  EXPECT_TRUE(fails_with(sum_of(max_material_textures + 1, texture), "pin 'texture': a material can have 16"));
  EXPECT_EQ(pack_values(*unwrap(sum_of(max_material_params, param))).size(), 16 * max_material_params);
  EXPECT_TRUE(fails_with(sum_of(max_material_params + 1, param), "pin 'name': a material can have 1023"));
}

TEST_F(Materials, ErrorsNameTheFileTheNodeAndThePin) {
  write("broken.png", "");
  write("self.material_function", function_file("self", "other"));
  write("other.material_function", function_file("other", "self"));
  struct Case {
    std::function<From(GraphBuilder&)> make;  ///< What feeds `ao`.
    GraphFault fault;
    std::string message;
  };
  using G = GraphBuilder&;
  const std::vector<Case> cases{
      {[](G g) { return From{g.add("math/ad")}; }, {2, ""}, "did you mean 'math/add'"},
      {[](G g) { return From{g.add("math/add", {{"c", number(1)}})}; }, {2, "c"}, "no such input"},
      {[](G g) { return From{g.add("math/add", {}, {{"c", {1}}})}; }, {2, "c"}, "no such input"},
      {[](G g) { return From{g.add("math/add"), "reslt"}; },
       {1, "ao"},
       "node 2 (math/add), which has no output 'reslt'"},
      {[](G) { return From{9}; }, {1, "ao"}, "node 9, which is not there"},
      {[](G g) { return From{g.add("math/add", {}, {{"b", {2}}})}; }, {2, "b"}, "cycle: 2 -> 2"},
      {[](G g) { return From{g.add("math/add", {}, {{"a", {g.add("math/abs", {}, {{"value", {3}}})}}})}; },
       {2, "value"},
       "cycle: 3 -> 2 -> 3"},
      {[](G g) { return From{g.add("param/float", {}, {{"default", {1}}}), "value"}; }, {2, "default"}, "a setting"},
      {[](G g) { return g.texture("gone.png"); }, {2, "texture"}, "there is no texture 'gone.png'"},
      {[](G g) { return g.texture("broken.png"); }, {2, "texture"}, "broken.png: error: no image"},
      {[](G g) { return g.call("slef"); }, {2, "function"}, "no material function 'slef'"},
      {[](G g) { return g.call("self"); }, {2, "function"}, "pin 'function': the function 'self' calls itself"},
      {[](G g) { return From{g.add("function/input_point"), "in_1"}; }, {2, "in_1"}, "only a material function"},
      {[](G g) { return g.feed("metallic", g.param("float", "P", {})).param("vec2", "P", {}); },
       {3, "name"},
       "'P' is a vec2 here, but a float elsewhere"},
      {[](G g) { return g.code("let x = 1.0;\r\nresult = oops;"); }, {2, "code"}, "line 2, column 10: "},
      {[](G g) { return g.code("result = a"); }, {2, "code"}, "line 1, column 11: "},
      {[](G g) { return g.code("return a; } fn f() -> vec4f { let result = vec4f();"); }, {2, "code"}, "column 11"},
      {[](G g) { return g.code("if true {"); }, {2, "code"}, "never closed"},
      {[](G g) { return g.code("result = a; /* "); }, {2, "code"}, "column 13"},
      {[](G g) { return g.code("#import lacquer::noise"); }, {2, "code"}, "line 1, column 1: "},
      {[](G g) { return g.code("workgroupBarrier();"); }, {2, "code"}, "workgroupBarrier"},
  };
  for (const auto& [make, expected, message] : cases) {
    GraphBuilder graph = graph_with();
    graph.feed("ao", make(graph));
    EXPECT_TRUE(fails_with(try_compile(graph), message));
    ASSERT_TRUE(fault) << message;
    EXPECT_EQ(std::pair(fault->node, fault->pin), std::pair(expected.node, expected.pin)) << message;

    const Result<MaterialRef> found = materials.find(write("a.material", graph.json()));
    for (const std::string& part : {message, path, fmt::format("node {} (", expected.node), expected.pin})
      EXPECT_TRUE(fails_with(found, part));
    EXPECT_TRUE(found.error().line > 1 || found.error().file.ends_with(".png")) << message;
  }
  EXPECT_TRUE(fails_with(try_compile(graph_with("math/add")), "a.material: error: the graph has no output node"));
}

TEST_F(Materials, AChainOfTenThousandNodesCompiles) {
  GraphBuilder graph = graph_with();
  From last{graph.add("input/uv"), "u"};
  for (int i = 0; i < 10000; ++i) last = {graph.add("math/sin", {}, {{"value", last}})};
  EXPECT_EQ(count_in(checked_wgsl(*compile(graph.feed("ao", last))), "= math_sin("), 10000);
  graph.wires[0] = {last.node, "result", 3, "value"};
  EXPECT_TRUE(fails_with(try_compile(graph), "-> ... ->"));
}

TEST_F(Materials, FunctionsThatDoubleAtEachLevelMeetALimit) {
  for (int i = 0; i < 40; ++i)
    write(fmt::format("f{}.material_function", i), function_file(std::to_string(i), i ? std::to_string(i - 1) : ""));
  EXPECT_EQ(count_in(to_wgsl(*compile(graph_calling("5"))), "= math_multiply("), 63);
  EXPECT_TRUE(fails_with(try_compile(graph_calling("39")), "the graph has over 100000 nodes"));
}

TEST_F(Materials, AFaultyFileStopsOnlyWhatNeedsIt) {
  write("good.material_function", function_file("good"));
  write("bad.material_function", "{");
  write("bad.node.wgsl", "// @node math/sin\nfn mine(value: f32) -> f32 { return oops; }");
  EXPECT_TRUE(try_compile(graph_calling("good")));
  EXPECT_TRUE(fails_with(try_compile(graph_calling("bad")), "bad.material_function:1:"));
  GraphBuilder graph = graph_with();
  EXPECT_TRUE(fails_with(try_compile(graph.feed("ao", {graph.add("math/sin")})), "bad.node.wgsl:2:"));
}

TEST_F(Materials, InstancesCastTheirValuesAndNest) {
  GraphBuilder graph = graph_with();
  graph.feed("base_color", graph.param("color", "Tint", color(1, 0, 0)))
      .feed("ao", graph.param("bool", "On", flag(false)));
  const MaterialRef master = unwrap(materials.find(write("looks/m.material", graph.json())));
  write("looks/one.material",
        R"({"master": "looks/m.material", "overrides": {"Tint": {"Float": 0.5}, "Old": {"Int": 1}}})");
  const MaterialRef two =
      unwrap(materials.find(write("looks/deep/two.material_instance",
                                  R"({"master": "looks\\one.material", "overrides": {"On": {"Float": 0.7}}})")));
  EXPECT_EQ(two->program, master->program);
  EXPECT_EQ(two->values, (std::vector<Value>{{0.5, 0.5, 0.5, 1}, 1}));
  EXPECT_EQ(unwrap(with_values(two, {{"Tint", "#00f"}}))->values, (std::vector<Value>{{0, 0, 1, 1}, 1}));
  EXPECT_TRUE(fails_with(with_values(two, {{"Tnt", 1}}), "did you mean 'Tint'"));
  EXPECT_TRUE(fails_with(materials.find(write("x.material", R"({"master": "./x.material"})")),
                         "x.material:1:12: error: instances form a cycle"));
  EXPECT_TRUE(fails_with(materials.find(write("y.material", R"({"master": "gone"})")), "there is no master 'gone'"));
}

TEST_F(Materials, APrecompiledShaderIsUsedOnlyWhileItIsCurrent) {
  GraphBuilder graph = graph_with("output/vegetation", {{"roughness", number(0.375)}});
  graph.feed("vertex_offset", {graph.add("animation/wind"), "displacement"}).feed("base_color", graph.texture(""));
  graph.feed("ao", graph.param("float", "Shade", number(1)));
  graph.wgsl_path = "a.wgsl";
  const MaterialRef compiled = compile(graph);
  std::string wgsl = to_wgsl(*compiled);
  write("a.wgsl", wgsl);
  EXPECT_EQ(compile(graph)->program, compiled->program);

  write("a.wgsl", wgsl.replace(wgsl.find("0.375"), 5, "0.875"));
  graph.nodes[1].position = {5, 5};
  EXPECT_TRUE(checked_wgsl(*compile(graph)).contains("0.875"));
  graph.nodes[1].values["speed"] = number(2);
  EXPECT_TRUE(checked_wgsl(*compile(graph)).contains("0.375"));
}

TEST_F(Materials, FollowsEveryFileThatAMaterialIsMadeFrom) {
  const auto module = [](int value) { return fmt::format("#define_import_path mine\nconst k = {}.5;\n", value); };
  const auto node = [](char op) {
    return fmt::format("#import mine::k\n// @node my/node\nfn my_node(x: f32) -> f32 {{ return x {} k; }}\n", op);
  };
  GraphBuilder graph = graph_with();
  graph.feed("ao", {graph.add("my/node", {}, {{"x", graph.call("f", {{"in_0", graph.texture("a.png")}})}})});
  const std::string instance = write("i.material", R"({"master": "a.material"})");
  Watcher watcher(library, {.quiet = 1ms, .patience = 1ms});
  EXPECT_FALSE(materials.find(instance));

  const auto after_writing = [&](const char* name, const std::string& contents, const std::string& expected) {
    write(name, contents);
    std::string seen;
    for (const auto end = std::chrono::steady_clock::now() + 30s; std::chrono::steady_clock::now() < end;) {
      const Reload reload = watcher.wait(materials, 100ms);
      if (!reload) continue;
      const MaterialRef material = reload.errors.empty() ? unwrap(materials.find(instance)) : nullptr;
      seen = material ? fmt::format("{}texel {}", to_wgsl(*material), int(material->textures[0].data->levels[0][0]))
                      : to_string(reload.errors[0]);
      if (seen.contains(expected)) return;
    }
    FAIL() << name << " should give " << expected << ", but gave " << seen;
  };
  write("mine.wgsl", module(1));
  after_writing("a.material", graph.json(), "no node type 'my/node'");
  after_writing("my.node.wgsl", node('+'), "no material function 'f'");
  after_writing("f.material_function", function_file("f"), "no texture 'a.png'");
  after_writing("a.png", grey, "texel 128");
  after_writing("a.png", "7 7 7 7", "texel 7");
  after_writing("f.material_function", function_file("f", "", 0.375), "0.375");
  after_writing("my.node.wgsl", node('-'), "x - k");
  after_writing("mine.wgsl", module(77), "77.5");
  graph.nodes[0].values["ior"] = number(1.125);
  after_writing("a.material", graph.json(), "1.125");

  unwrap(materials.add_nodes("added", "// @node my/node\nfn added(x: f32) -> f32 { return x; }"));
  EXPECT_TRUE(materials.refresh().changed);
  EXPECT_TRUE(to_wgsl(*unwrap(materials.find(instance))).contains("added("));
}

TEST_F(Materials, RefusesCodeThatAMeshCannotFeed) {
  const std::string entry = "@fragment fn f() -> @location(0) vec4f { return vec4f(";
  for (const auto& [code, error] : {
           std::pair<std::string, std::string>{"fn f() {}", "exactly one @fragment"},
           {"@group(2) @binding(0) var<uniform> mine: f32;\n" + entry + "mine); }", "a.wgsl:1:"},
           {"@fragment fn f(@location(9) x: f32) -> @location(0) vec4f { return vec4f(x); }", "no input 'x'"},
           {"@fragment fn f() -> @location(0) f32 { return 1.0; }", "must return a vec4"},
       })
    EXPECT_TRUE(fails_with(materials.find(write("a.wgsl", code)), error));
}

/// Any node, with any pin wired to any output before it or given a value of any tag, awkward numbers among them.
GraphBuilder random_graph(unsigned seed, const std::vector<NodeTypeRef>& types) {
  std::mt19937 random(seed);
  const auto pick = [&](const auto& all) { return all[random() % std::size(all)]; };
  const std::vector<double> numbers{0, -0.0, 1, -1, 0.5, -2.5, 3, 1e-7, 1e-42, 1e20, -3e38, HUGE_VAL};
  GraphBuilder graph;
  std::vector<From> outputs;
  const auto add = [&](const NodeType& type) {
    std::map<std::string, PinValue> values;
    std::map<std::string, From> inputs;
    for (const Pin& pin : type.inputs) {
      if (!can_wire(PinType::number, pin.type) || random() % 5 == 0) continue;
      if (random() % 2 == 0)
        values[pin.name] = {static_cast<PinType>(random() % 10), {pick(numbers), pick(numbers), pick(numbers), 1}};
      if (!pin.is_setting && !outputs.empty() && random() % 3 > 0) inputs[pin.name] = pick(outputs);
    }
    if (type.name == "function/call") values["function"] = text("f");
    const std::uint64_t id = graph.add(type.name, values, inputs);
    for (const Pin& pin : type.outputs) outputs.push_back({id, pin.name});
  };
  while (graph.nodes.size() < 40)
    if (const NodeTypeRef type = pick(types); !type->outputs.empty() && type->name != "function/input_point")
      add(*type);
  add(**std::ranges::find(types, pick(std::array{"output/surface", "output/vegetation", "output/terrain_layer"}),
                          &NodeType::name));
  return graph;
}

TEST_F(Materials, RandomGraphsGiveValidWgsl) {
  write("f.material_function", function_file("f"));
  const std::vector<NodeTypeRef> types = unwrap(materials.node_types());
  EXPECT_GE(types.size(), 159);
  std::vector<std::string> shaders;
  for (unsigned seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    const MaterialRef material = compile(random_graph(seed, types));
    shaders.push_back(checked_wgsl(seed % 10 == 0 ? *unwrap(materials.blend_layers({material, material})) : *material));
  }
  GraphBuilder graph = graph_with("output/vegetation");
  graph.feed("vertex_offset", graph.code("if a.x > globals.time { discard; }\nreturn fwidth(a); // the end"));
  shaders.push_back(checked_wgsl(*compile(graph)));
  SKIP_WITHOUT_DAWN();
  EXPECT_TRUE(dawn_accepts(shaders));
}

/// Each file saves as it was read, and gives valid WGSL. Gives the errors of those that do not compile.
std::vector<std::string> errors_in(const std::filesystem::path& folder) {
  const MaterialLibrary materials;
  std::vector<std::string> shaders, errors;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (!entry.path().extension().string().starts_with(".material")) continue;
    const MaterialFile file = unwrap(read_material_file(entry.path().string()));
    EXPECT_EQ(unwrap(parse_material_file(to_json(file), "saved")), file) << entry;
    if (file.kind == MaterialFile::Kind::function) continue;
    const Result<MaterialRef> material = materials.find(entry.path().string());
    material ? shaders.push_back(checked_wgsl(**material)) : errors.push_back(to_string(material.error()));
  }
  EXPECT_FALSE(shaders.empty());
  EXPECT_TRUE(!has_dawn() || dawn_accepts(shaders));
  return errors;
}

TEST(MaterialFiles, TheExamplesCompile) { EXPECT_EQ(join(errors_in(project_path("examples/materials"))), ""); }

TEST(MaterialFiles, RealOnesCompileUnlessAFunctionIsMissing) {
  const std::filesystem::path corpus = project_path("../shared/corpus/materials");
  if (!exists(corpus)) GTEST_SKIP() << "there is no " << corpus;
  const std::vector<std::string> errors = errors_in(corpus);
  ASSERT_EQ(errors.size(), 1) << join(errors);
  EXPECT_TRUE(
      errors[0].contains("53_uses_function.material:25:9: error: node 7 (function/call), pin 'function': "
                         "there is no material function 'macro_variation'"));
}

}  // namespace
}  // namespace lacquer::testing
