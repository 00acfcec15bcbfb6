#include <bit>
#include <cmath>
#include <random>

#include "materials/materials_test.h"

namespace lacquer::testing {
namespace {

MaterialFile parse(const std::string& json) { return unwrap(parse_material_file(json, "a.material")); }

constexpr const char* everything = R"({
  "name": "A \"quoted\"\nname", "domain": "Vegetation", "next_id": 18446744073709551615, "editor": {"zoom": [1.5, null]},
  "nodes": [{"id": 1, "node_type": "output/surface", "position": [1, -0.1], "folded": true, "input_values": {
    "a": {"Float": 1e-7}, "b": {"Vec2": [1, 2]}, "c": {"Vec3": [1, 2, 3]}, "d": {"Vec4": [1, 2, 3, 4]},
    "e": {"Color": [1, 2, 3, 4]}, "f": {"Bool": true}, "g": {"Int": -3}, "h": {"TexturePath": "a\\b.png"},
    "i": {"String": "é"}, "j": "None", "k": {"Float": null}, "attenuation_distance": {"Float": null}}}],
  "connections": [{"from_node": 2, "from_pin": "x", "to_node": 1, "to_pin": "y", "bends": [[0, 1]]}],
  "alpha_mode": {"Mask": {"cutoff": 0.3, "dither": false}}, "double_sided": true, "wgsl_path": "a.wgsl",
  "comments": [{"id": 3, "rect": [0, 1, 2, 3], "text": "note", "color": [1, 2, 255], "font": "big"}]
})";

TEST(MaterialFile, KeepsEveryFieldThroughASave) {
  const MaterialFile file = parse(everything);
  const MaterialGraph& graph = file.graph;
  EXPECT_EQ(graph.domain, MaterialDomain::vegetation);
  EXPECT_EQ(graph.coverage, Coverage::mask);
  EXPECT_EQ(graph.cutoff, 0.3F);
  EXPECT_EQ(graph.next_id, UINT64_MAX);
  EXPECT_EQ(graph.nodes[0].values.at("k"), number(0));
  EXPECT_EQ(graph.nodes[0].values.at("attenuation_distance"), number(HUGE_VAL));

  const std::string saved = to_json(file);
  EXPECT_EQ(parse(saved), file);
  for (const char* kept : {R"("editor": {"zoom":[1.5,null]})", R"("folded": true)", R"("bends": [[0,1]])",
                           R"("dither": false)", R"("font": "big")", "\n      \"position\": [1.0, -0.1],\n"})
    EXPECT_TRUE(saved.contains(kept)) << kept << saved;
}

TEST(MaterialFile, SavesInstancesAndFunctions) {
  const MaterialFile instance = parse(R"({"master": "m.material", "overrides": {"Tint": {"Int": 2}}, "by": "me"})");
  EXPECT_EQ(instance.kind, MaterialFile::Kind::instance);
  EXPECT_EQ(instance.unknown.at("by"), "\"me\"");
  EXPECT_EQ(parse(to_json(instance)), instance);
  const MaterialFile function = parse(fmt::format(R"({{"name": "f", "by": 1, "graph": {}}})", everything));
  EXPECT_EQ(function.function_name, "f");
  EXPECT_EQ(function.unknown.size(), 1);
  EXPECT_EQ(parse(to_json(function)), function);
}

TEST(MaterialFile, ABlueprintsStrayKeysGainNoMeaningWhenItIsSaved) {
  const MaterialFile file = parse(R"({"master": null, "comments": 1, "by": "me", "graph": {"name": "Old",
    "graph_type": "Material", "master": "m", "wgsl_path": [], "next_node_id": 1, "nodes": [], "connections": []}})");
  EXPECT_EQ(file.graph.unknown, (UnknownFields{{"by", "\"me\""}}));
  EXPECT_EQ(parse(to_json(file)), file);
}

TEST(MaterialFile, NumbersReadBackExactly) {
  std::mt19937 random(1);
  GraphBuilder graph;
  while (graph.nodes.size() < 300) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    if (std::isnan(value)) continue;
    graph.add("color/vec3", {{"value", vec3(value, value / 3.0, -HUGE_VAL)}});
    graph.nodes.back().position = {value, 7.038531e-26F};
  }
  EXPECT_EQ(parse(graph.json()).graph, MaterialGraph(graph));
}

TEST(MaterialFile, TakesTextAsPeopleSaveIt) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : std::string_view(everything)) saved += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(parse(saved), parse(everything));
}

TEST(MaterialFile, RefusesFaultsWhereTheyAre) {
  for (const auto& [before, after, error] : {
           std::tuple{"\"Vegetation\"", "\"Plant\"", "a.material:2:43: error: 'domain' should be one of"},
           {"\"node_type\"", "\"type\"", "a.material:3:13: error: 'node_type' is missing"},
           {"[1, 2]}", "[1, 2, 3]}", "'Vec2' should be 2 numbers"},
           {"{\"Int\": -3}", "-3", "'g' should be a value with a tag"},
           {"\"Bool\"", "\"Boole\"", "did you mean 'Bool'"},
           {"\"cutoff\"", "\"cut\"", "'cutoff' is missing"},
           {"255]", "256]", "from 0 to 255"},
       }) {
    std::string json = everything;
    json.replace(json.find(before), std::string_view(before).size(), after);
    EXPECT_TRUE(fails_with(parse_material_file(json, "a.material"), error));
  }
  EXPECT_TRUE(fails_with(parse_material_file(R"({"master": "m", "overrides": {"a": {"String": ""}}})", "i"), "'a'"));
  for (std::size_t length = 0; length < std::string_view(everything).size(); length += 7)
    EXPECT_FALSE(parse_material_file(std::string(everything, length), "a.material"));
}

TEST_F(Materials, ABlueprintIsReadIntoThePresentSchema) {
  const std::string blueprint = write("old.material_bp", R"({"version": 1, "graph": {
    "name": "Old", "graph_type": "Material", "variables": [], "next_node_id": 4, "nodes": [
      {"id": 1, "node_type": "shader/pbr_output", "position": [0, 0], "input_values": {}, "comment": null, "pins": [
        {"name": "roughness", "direction": "Input", "default_value": {"Float": 0.25}}]},
      {"id": 2, "node_type": "shader/lerp_color", "position": [0, 0], "input_values": {}, "pins": []},
      {"id": 3, "node_type": "shader/checkerboard", "position": [0, 0], "input_values": {"scale": {"Float": 4}}, "pins": [
        {"name": "uv", "direction": "Input", "default_value": {"Vec2": [0, 0]}},
        {"name": "scale", "direction": "Input", "default_value": {"Float": 2}},
        {"name": "value", "direction": "Output", "default_value": null}]}],
    "connections": [
      {"from": {"node_id": 2, "pin_name": "result"}, "to": {"node_id": 1, "pin_name": "base_color"}},
      {"from": {"node_id": 3, "pin_name": "value"}, "to": {"node_id": 2, "pin_name": "t"}}]}})");
  GraphBuilder graph = graph_with("output/surface", {{"roughness", number(0.25)}});
  const From squares{graph.add("procedural/checkerboard", {{"scale", number(4)}}), "value"};
  graph.feed("base_color", {graph.add("color/lerp", {}, {{"t", squares}}), "color"});
  EXPECT_EQ(unwrap(materials.find(blueprint))->program, compile(graph)->program);
  const MaterialFile file = unwrap(read_material_file(blueprint));
  EXPECT_EQ(parse(to_json(file)), file);
}

}  // namespace
}  // namespace lacquer::testing
