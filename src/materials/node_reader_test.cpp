#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "materials/node_code.h"
#include "testing/errors.h"
#include "testing/files.h"

namespace lacquer {
namespace {

using Numbers = std::array<double, 4>;

std::vector<NodeTypeRef> nodes_of(std::string text) { return read_nodes(make_source("my.node.wgsl", std::move(text))); }

TEST(NodeReader, TakesPinsFromTheSignature) {
  const auto types = nodes_of(R"(
    fn helper() -> f32 { return 1; }
    // @node my/plain
    fn plain(a: f32, b: vec3f, c: bool, d: i32) -> vec2f { return b.xy; }
    struct Pair { low: f32, high: vec4f }
    // @node my/pair
    fn pair(picture: texture_cube<f32>, how: sampler) -> Pair { return Pair(); })");
  ASSERT_EQ(types.size(), 2);
  std::vector<std::string> pins;
  for (const NodeTypeRef& type : types)
    for (const auto* side : {&type->inputs, &type->outputs})
      for (const Pin& pin : *side) pins.push_back(fmt::format("{}:{}", pin.name, to_string(pin.type)));
  EXPECT_EQ(join(pins, " "), "a:Float b:Vec3 c:Bool d:Int result:Vec2 picture:TexturePath low:Float high:Vec4");
  EXPECT_EQ(types[0]->inputs[1].default_value, PinValue{PinType::vec3});
  EXPECT_TRUE(types[1]->inputs[0].is_setting);
  EXPECT_EQ(types[1]->code->outputs[1].member, 1);
}

TEST(NodeReader, ReadsEveryAnnotationHoweverTheFileWasSaved) {
  const std::string clean = R"(struct Parts { bump: vec3f, shade: vec4f }
    fn middle() -> vec2f { return vec2(0.5); }
    // @node my/all Does it all.
    // @in tint 1 0.5 0 1 type=color setting=true The paint
    // @in amount 2 -1 4
    // @in mode 1 options=off|on
    // @in place fallback=middle
    // @in flag true
    // @in map data=true
    // @out shade type=color parts=rgb|a The result
    // @out bump space=tangent
    // @out slope from=bump.xy
    fn everything(tint: vec4f, amount: f32, mode: f32, place: vec2f, flag: bool, map: texture_2d<f32>, how: sampler)
        -> Parts { return Parts(); })";
  std::string windows = "\xEF\xBB\xBF";
  for (const std::string_view line : split(clean, '\n')) windows += fmt::format("{} \r\n", line);

  for (const std::string& text : {clean, windows}) {
    const NodeTypeRef type = nodes_of(text).at(0);
    const std::vector<Pin>& in = type->inputs;
    EXPECT_EQ(type->description, "Does it all.");
    EXPECT_EQ(in[0].default_value, (PinValue{PinType::color, {1, 0.5, 0, 1}}));
    EXPECT_TRUE(in[0].is_setting && !in[1].is_setting);
    EXPECT_EQ(in[0].description, "The paint");
    EXPECT_EQ(std::pair(in[1].min, in[1].max), std::pair(std::optional(-1.0), std::optional(4.0)));
    EXPECT_EQ(join(in[2].options), "off, on");
    EXPECT_EQ(in[3].fallback, "middle");
    EXPECT_EQ(type->code->fallbacks[3]->name, "middle");
    EXPECT_EQ(in[4].default_value, (PinValue{PinType::boolean, {1}}));
    EXPECT_TRUE(type->code->reads_data);

    std::vector<std::string> outputs;
    for (std::size_t i = 0; i < type->outputs.size(); ++i) {
      const auto& [member, lanes, tangent_space] = type->code->outputs[i];
      outputs.push_back(fmt::format("{}:{}={}.{}{}", type->outputs[i].name, to_string(type->outputs[i].type),
                                    member.value_or(9), lanes, tangent_space ? "!" : ""));
    }
    EXPECT_EQ(join(outputs, " "), "shade:Color=1. rgb:Vec3=1.rgb a:Float=1.a bump:Vec3=0.! slope:Vec2=0.xy");
  }
}

TEST(NodeReader, PlacesFaultsInAnnotations) {
  const std::pair<const char*, const char*> cases[] = {
      {"@in sise 1", "2:8: error: 'f' has no input 'sise'"},
      {"@in size 1 2", "2:13: error: the default of 'size' needs 1 number"},
      {"@in at 1", "needs 3 numbers"},
      {"@in size 1e39", "cannot hold"},
      {"@in size 1 5 2", "the minimum is above the maximum"},
      {"@in size fallback=uv", "2:22: error: 'uv' must give a f32"},
      {"@in at fallback=norml", "did you mean 'normal'?"},
      {"@in at type=color", "only a vec4f"},
      {"@in at options=a|b", "only an f32 or an i32"},
      {"@in at seting=true", "did you mean 'setting'?"},
      {"@in at setting = true", "out of place"},
      {"@in size\n// @in size", "3:8: error: 'size' already has an @in line"},
      {"@in", "needs the name of a parameter"},
      {"@param size float 1", "2:4: error: a node has only @in and @out lines"},
      {"@node my/other", "1:4: error: no function follows"},
      {"@out z from=z", "2:16: error"},
      {"@out z from=", "2:16: error"},
      {"@out z from=xy.x", "a swizzle cannot have parts"},
      {"@out x parts=x", "there is already an output 'x'"},
      {"@out from=x", "@out needs a name"},
      {"@out n space=tangent", "only a vec3f"},
  };
  for (const auto& [line, message] : cases) {
    const auto text =
        fmt::format("// @node my/f\n// {}\nfn f(size: f32, at: vec3f) -> vec2f {{ return at.xy; }}", line);
    EXPECT_FAILURE(nodes_of(text), message);
  }
}

TEST(NodeReader, RefusesWhatCannotBeANode) {
  const std::pair<const char*, const char*> cases[] = {
      {"fn f() -> f32 { return 1; }", "the file has no node"},
      {"// @node ripples\nfn f() -> f32 { return 1; }", "its category, a slash and a word"},
      {"// @nod my/f\n// @in a 1\nfn f(a: f32) -> f32 { return a; }", "2:4: error: this line needs a @node line"},
      {"fn f() -> f32 { return 1; }\n// @node my/f", "no function follows"},
      {"// @node my/f\nfn f() {}", "must return a value"},
      {"// @node my/f\nfn f(m: mat2x2f) -> f32 { return 1; }", "2:6: error: a pin cannot be of type mat2x2"},
      {"// @node my/f\nfn f() -> vec2u { return vec2u(); }", "a pin cannot be"},
      {"// @node my/f\nfn f(t: texture_2d<f32>) -> f32 { return 1; }", "must be its sampler"},
      {"// @node my/f\nfn f(t: texture_2d<u32>, s: sampler) -> f32 { return 1; }", "a pin cannot be"},
      {"// @node my/f\nfn f(t: texture_2d<f32>, s: sampler, u: texture_2d<f32>, r: sampler) -> f32 { return 1; }",
       "one texture"},
      {"// @node my/f each=true\nfn f(a: vec2f) -> f32 { return 1; }", "only f32"},
      {"// @node my/f\n@fragment fn f() -> @location(0) f32 { return 1; }", "an entry point"},
      {"// @node my/f\nfn f() -> f32 { return 1; }\n// @node my/f\nfn g() -> f32 { return 1; }", "already a node"},
      {"@group(1) @binding(0) var<uniform> u: f32;\n// @node my/f\nfn f() -> f32 { return u; }", "cannot use 'u'"},
  };
  for (const auto& [text, message] : cases) EXPECT_FAILURE(nodes_of(text), message);
}

TEST(NodeReader, ReadsTheStarter) {
  EXPECT_EQ(read_nodes(embedded_source("templates/node.wgsl")).at(0)->outputs.size(), 3);
}

TEST(BuiltinNodes, AreFoundByNameAndDescribed) {
  for (const NodeTypeRef& type : builtin_nodes()) {
    EXPECT_EQ(builtin_node(type->name), type);
    EXPECT_TRUE(type->description.ends_with('.')) << type->name;
    EXPECT_TRUE(type->per_component || !type->name.starts_with("math/")) << type->name;
    const std::string usual = type->name == "scene/scene_color" ? "screen_uv" : "uv";
    for (const Pin& pin : type->inputs) EXPECT_TRUE(pin.name != "uv" || pin.fallback == usual) << type->name;
  }
  for (const char* name : {"", "math", "math/", "math/ad", "nothing/add"}) EXPECT_EQ(builtin_node(name), nullptr);
}

/// As the table writes pins. A default of zero is left out, since the table has none on some pins.
std::string as_in_table(const std::vector<Pin>& pins) {
  std::vector<std::string> words;
  for (const Pin& pin : pins) {
    if (pin.is_setting) continue;
    const Numbers& n = pin.default_value.numbers;
    words.push_back(fmt::format("{}:{} {} {} {} {}{}", pin.name, to_string(pin.type), n[0], n[1], n[2], n[3],
                                pin.default_value.type == PinType::integer ? " Int" : ""));
  }
  return join(words, "; ");
}

std::vector<Pin> pins_in_table(std::string_view cell) {
  std::vector<Pin> pins;
  if (cell.empty()) return pins;
  for (const std::string_view entry : split(cell, ';')) {
    const auto sides = split(trim(entry), '=');
    const auto head = split(sides[0], ':');
    Pin& pin = pins.emplace_back(std::string(head[0]), PinType::none);
    while (to_string(pin.type) != head[1]) pin.type = static_cast<PinType>(std::to_underlying(pin.type) + 1);
    if (sides.size() == 1) continue;
    if (sides[1].starts_with("Int")) pin.default_value.type = PinType::integer;
    const std::string_view list = sides[1].substr(sides[1].find('(') + 1);
    std::ranges::transform(split(list.substr(0, list.find(')')), ','), pin.default_value.numbers.begin(),
                           [](std::string_view word) { return parse_number(word).value_or(word == "true"); });
  }
  return pins;
}

TEST(BuiltinNodes, HaveTheNamesPinsAndDefaultsOfRenzoras) {
  const auto path = testing::project_path("../shared/spec/material-nodes.tsv");
  if (!std::filesystem::exists(path)) GTEST_SKIP() << path << " is absent";
  const std::string table = testing::contents_of(path);
  const std::set<std::string_view> structural{"output", "param", "function", "custom", "node_type", ""};
  std::size_t count = 0;
  for (const std::string_view row : split(table, '\n')) {
    const auto cells = split(row, '\t');
    if (structural.contains(split(cells[0], '/')[0]) || cells[0] == "control/static_switch") continue;
    const NodeTypeRef type = builtin_node(cells[0]);
    ASSERT_TRUE(type) << cells[0];
    EXPECT_EQ(as_in_table(type->inputs), as_in_table(pins_in_table(cells[1]))) << cells[0];
    EXPECT_EQ(as_in_table(type->outputs), as_in_table(pins_in_table(cells[2]))) << cells[0];
    ++count;
  }
  EXPECT_EQ(count, builtin_nodes().size());
}

}  // namespace
}  // namespace lacquer
