#include <algorithm>
#include <random>

#include "editor/material/arrange.h"
#include "editor/material/diagram.h"
#include "editor/material/live_material.h"
#include "editor/material/material_tab.h"
#include "editor/material/remarks.h"
#include "testing/errors.h"
#include "testing/files.h"

namespace lacquer::editor::nodes {
namespace {

namespace fs = std::filesystem;
using testing::project_path;

constexpr const char* hand_written = R"(// Top
{ "name": "a // b", "domain": "Unlit", "next_id": 1, "mine": [1, /* Inside */ 2],
  "nodes": [
    // Above 2
    { "id": 2, "node_type": "color/float", "position": [0, 0], "input_values": {
        "value": {"Float": 0.5} // Half
    }},
    { "id": 3, "node_type": "odd/one", "position": [10, 0], "input_values": {"k": {"Int": 4}}, "tag": "x" }, // Odd
    { "id": 4, "node_type": "output/unlit", "position": [20, 0], "input_values": {} }
  ],
  "connections": [
    { "from_node": 2, "from_pin": "value", "to_node": 3, "to_pin": "in" }, /* One
    */ /* Two
    */ { "from_node": 2, "from_pin": "value", "to_node": 4, "to_pin": "color", "bend": 1 }
  ]
} // End)";

class AGraph : public ::testing::Test {
 protected:
  Id add(const std::string& type) { return add_node(graph_, type, {}); }
  std::string why_not(const PinAt& output, const PinAt& input) const {
    return refusal(graph_, catalogue_, output, input);
  }
  std::string wgsl_of(const MaterialGraph& graph) const { return to_wgsl(*unwrap(materials_.compile(graph))); }

  int overlaps(const MaterialGraph& graph) const {
    const Diagram diagram(graph, catalogue_);
    int count = 0;
    for (const Box& a : diagram.boxes)
      for (const Box& b : diagram.boxes) count += &a < &b && a.rect.Overlaps(b.rect);
    return count;
  }

  MaterialLibrary materials_;
  Catalogue catalogue_ = Catalogue::read(materials_, project_path("examples/materials"));
  MaterialFile file_;
  MaterialGraph& graph_ = file_.graph;
  Id uv_ = add("input/uv"), sine_ = add("math/sin"), sum_ = add("math/add"), output_ = add("output/surface");

  AGraph() {
    connect(graph_, {uv_, "uv"}, {sine_, "value"});
    connect(graph_, {sine_, "result"}, {sum_, "a"});
    connect(graph_, {sum_, "result"}, {output_, "base_color"});
  }
};

TEST_F(AGraph, RefusesBadWiresAndSaysWhy) {
  EXPECT_EQ(why_not({uv_, "uv"}, {sum_, "b"}), "");
  EXPECT_EQ(why_not({sum_, "result"}, {sine_, "value"}), "That would make a cycle");
  EXPECT_EQ(why_not({sum_, "result"}, {sum_, "b"}), "That would make a cycle");
  EXPECT_EQ(why_not({uv_, "uv"}, {add("color/float"), "value"}), "Value is a setting, so no wire can drive it");
  EXPECT_EQ(why_not({uv_, "uv"}, {add("texture/sample"), "texture"}), "A Vec2 cannot go into a TexturePath");
  EXPECT_EQ(why_not({uv_, "uv"}, {add("odd/one"), "in"}), "Nothing is known of the pin 'in'");
}

TEST_F(AGraph, HasOneWireToAnInputAndNoneToWhatIsGone) {
  connect(graph_, {uv_, "uv"}, {sum_, "a"});
  EXPECT_EQ(graph_.wires.size(), 3);
  EXPECT_EQ(wire_into(graph_, {sum_, "a"})->from_node, uv_);
  remove(graph_, {.nodes = {uv_}});
  EXPECT_EQ(graph_.wires, std::vector<Wire>({{sum_, "result", output_, "base_color"}}));
}

TEST_F(AGraph, PastesUnderNewIdsAndWithoutASecondOutput) {
  const std::string clipboard = to_json({.graph = extract(graph_, {.nodes = {sine_, sum_, output_}})});
  graph_.next_id = 1;
  const Selection pasted = insert(file_, unwrap(parse_material_file(clipboard, "")).graph, {100, 50});
  EXPECT_EQ(pasted.nodes, std::set<Id>({5, 6}));
  EXPECT_EQ(find_node(graph_, 5)->position, Vec2({100, 50}));
  EXPECT_EQ(graph_.wires.size(), 4);
  EXPECT_EQ(graph_.wires.back(), Wire(5, "result", 6, "a"));
  EXPECT_EQ(duplicate(file_, {.nodes = {sine_}}).nodes, std::set<Id>({7}));
  EXPECT_EQ(graph_.wires.back(), Wire(uv_, "uv", 7, "value"));
}

TEST_F(AGraph, StillCompilesInEveryDomain) {
  set_value(graph_, {output_, "ior"}, PinValue{PinType::number, {2}});
  using enum MaterialDomain;
  for (const MaterialDomain domain : {vegetation, unlit, terrain_layer, surface}) {
    set_domain(graph_, catalogue_, domain);
    EXPECT_EQ(unwrap(materials_.compile(graph_))->domain, domain);
    EXPECT_TRUE(wgsl_of(graph_).contains("sin("));
  }
}

TEST_F(AGraph, KeepsOneValueForAParameter) {
  const Id first = add("param/float"), other = add("param/float");
  const Id copy = *duplicate(file_, {.nodes = {first}}).nodes.begin();
  set_value(graph_, {copy, "default"}, PinValue{PinType::number, {3}});
  EXPECT_EQ(find_node(graph_, first)->values.at("default").numbers[0], 3);
  EXPECT_FALSE(find_node(graph_, other)->values.contains("default"));
}

TEST_F(AGraph, DigestsChangeOnlyDownstreamOfAValue) {
  const auto before = digests_of(graph_, catalogue_, 0);
  move(graph_, everything(graph_), {5, 5});
  EXPECT_EQ(digests_of(graph_, catalogue_, 1), before);
  set_value(graph_, {sum_, "b"}, PinValue{PinType::number, {0.25}});
  const auto after = digests_of(graph_, catalogue_, 0);
  for (const Id id : {uv_, sine_, sum_, output_}) EXPECT_EQ(after.at(id) == before.at(id), id == uv_ || id == sine_);
}

TEST_F(AGraph, NeedsNoNewProgramWhileAValueIsDragged) {
  const Id constant = add("color/float");
  connect(graph_, {constant, "value"}, {output_, "metallic"});
  for (const PinAt& input : {PinAt{sum_, "b"}, {constant, "value"}, {output_, "roughness"}}) {
    std::vector<MaterialRef> steps;
    for (const double value : {0.25, 0.75}) {
      set_value(graph_, input, PinValue{PinType::number, {value}});
      steps.push_back(unwrap(materials_.compile(with_knob(graph_, catalogue_, input))));
      EXPECT_EQ(steps.back()->values, std::vector<Value>({Value(value)}));
    }
    EXPECT_EQ(steps[0]->program, steps[1]->program);
  }
}

TEST_F(AGraph, OffersTheBestMatchFirst) {
  EXPECT_EQ(search(catalogue_, file_, "Sin")[0].type->name, "math/sin");
  EXPECT_EQ(search(catalogue_, file_, "color lerp")[0].type->name, "color/lerp");
  EXPECT_EQ(search(catalogue_, file_, "veins")[0].function, "veins");
  for (const Offer& offer : search(catalogue_, file_, "")) EXPECT_NE(category_of(offer.type->name), "output");
}

TEST_F(AGraph, TidiesAnyTangle) {
  std::mt19937 random(1);
  for (int i = 0; i < 60; ++i) {
    const Id id =
        add_node(graph_, "math/add", {static_cast<float>(random() % 900), static_cast<float>(random() % 900)});
    for (const char* pin : {"a", "b"}) connect(graph_, {sine_ + random() % (id - sine_), "result"}, {id, pin});
  }
  const std::vector<Wire> wires = graph_.wires;
  tidy(graph_, catalogue_);
  EXPECT_EQ(overlaps(graph_), 0);
  EXPECT_EQ(graph_.wires, wires);
  for (const Wire& wire : wires)
    EXPECT_LT(find_node(graph_, wire.from_node)->position[0], find_node(graph_, wire.to_node)->position[0]);

  connect(graph_, {sum_, "result"}, {sine_, "value"});
  const Vec2 corner = find_node(graph_, 20)->position;
  const Selection box{.comments = {add_comment(graph_, {corner[0] - 300, corner[1] - 300, 700, 700})}};
  const auto contents = [&] { return with_contents(graph_, Diagram(graph_, catalogue_), box).nodes; };
  const std::set<Id> before = contents();
  tidy(graph_, catalogue_);
  EXPECT_EQ(overlaps(graph_), 0);
  EXPECT_EQ(contents(), before);
}

TEST_F(AGraph, OpensRealFilesWithRoomAndUnchanged) {
  for (const fs::path& folder : {project_path("examples/materials"), project_path("../shared/corpus/materials")}) {
    if (!fs::exists(folder)) GTEST_SKIP() << "there is no " << folder;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      const fs::path& path = entry.path();
      if (!path.extension().string().starts_with(".material")) continue;
      Document document = unwrap(Document::open(path));
      Work work;
      work.set_catalogue(catalogue_);
      unwrap(Result<>(work.follow(document)));
      work.change("Nothing");
      work.commit(document);
      EXPECT_EQ(overlaps(work.graph()), 0) << path;
      EXPECT_FALSE(document.dirty()) << path;
    }
  }
}

TEST_F(AGraph, IsSavedWithAllThatTheEditorDoesNotUnderstand) {
  Document document = Document::untitled("a.material", hand_written);
  Work work;
  work.set_catalogue(catalogue_);
  ASSERT_TRUE(work.follow(document));
  work.set({2, "value"}, PinValue{PinType::number, {0.75}});
  std::ranges::reverse(work.change("Shuffle").graph.nodes);
  work.commit(document);

  const std::string saved = document.text();
  const MaterialGraph read = unwrap(parse_material_file(saved, "")).graph;
  EXPECT_EQ(read, work.graph());
  EXPECT_TRUE(read.unknown.contains("mine") && read.wires[1].unknown.contains("bend"));
  EXPECT_EQ(find_node(read, 3)->unknown.at("tag"), R"("x")");
  EXPECT_EQ(wire_into(read, {3, "in"})->from_node, 2);
  for (const char* kept :
       {"// Top\n{", "// Above 2\n    {\n      \"id\": 2", "0.75 } // Half", "// Odd\n      \"id\": 3"})
    EXPECT_TRUE(saved.contains(kept)) << kept << " in\n" << saved;
  EXPECT_EQ(with_remarks_of(saved, to_json(work.file())), saved);

  remove(work.change("Delete").graph, everything(work.graph()));
  work.commit(document);
  EXPECT_EQ(unwrap(parse_material_file(document.text(), "")).graph, work.graph());
  for (const char* remark : {"Top", "Inside", "Above 2", "Half", "Odd", "One", "Two", "End"})
    EXPECT_TRUE(document.text().contains(remark)) << remark;
  document.undo();
  document.undo();
  EXPECT_EQ(document.text(), hand_written);
}

TEST_F(AGraph, KeepsItsLastGoodMaterialAndBlamesAPin) {
  Document document = Document::untitled("a.material", to_json(file_));
  Work work;
  work.set_catalogue(catalogue_);
  ASSERT_TRUE(work.follow(document));
  LiveMaterial live(materials_);
  const auto settle = [&] {
    work.commit(document);
    live.update(work, document.path(), 0);
    return live.material;
  };
  const MaterialRef good = settle();
  move(work.change("Move").graph, {.nodes = {sum_}}, {9, 9});
  EXPECT_EQ(settle(), good);

  const Id call = add_node(work.change("Add").graph, "function/call", {});
  connect(work.change("Connect").graph, {call, "out_0"}, {sum_, "b"});
  EXPECT_EQ(settle(), good);
  ASSERT_TRUE(live.error && live.fault);
  EXPECT_EQ(PinAt(live.fault->node, live.fault->pin), PinAt(call, "function"));
}

TEST_F(AGraph, StartsFromFilesThatCompile) {
  EXPECT_EQ(unwrap(materials_.compile(unwrap(parse_material_file(starter_material(), "")).graph))->params.size(), 1);
  const MaterialFile function = unwrap(parse_material_file(starter_material_function(), ""));
  EXPECT_EQ(function.kind, MaterialFile::Kind::function);
  EXPECT_EQ(unwrap(materials_.compile(on_trial(function.graph, {.first_is_uv = false})))->params.size(), 1);
}

}  // namespace
}  // namespace lacquer::editor::nodes
