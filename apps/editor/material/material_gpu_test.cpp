#include <lacquer/material_graph.h>

#include "editor/driver_test.h"

namespace lacquer::testing {
namespace {

class MaterialEditor : public InTheEditor {
 protected:
  void open(const std::string& name) {
    start(name, "1000x560");
    rest();
    key("ctrl+b");
  }

  MaterialFile saved(const std::string& name) {
    rest();
    key("ctrl+s");
    return unwrap(read_material_file((folder_ / name).string()));
  }

  /// Drops a wire from `pin` on nothing, and adds what the search finds first.
  void pull_out(const std::string& pin, Point to, const std::string& query) {
    drag(at(pin), to);
    type(query);
    key("Return");
    rest();
  }

  /// Which of red, green and blue are on, at the middle of a landmark.
  std::string lights_at(const std::string& landmark) const {
    const Rgba color = color_at(at(landmark));
    std::string lit;
    for (const int i : {0, 1, 2})
      if (color[i] > 0.6) lit += "rgb"[i];
    return lit;
  }

  std::filesystem::path red_ = folder_.write("red.material", R"({
    "name": "Red", "domain": "Unlit", "next_id": 3,  // Mine
    "nodes": [
      {"id": 1, "node_type": "output/unlit", "position": [460, 0], "input_values": {}},
      {"id": 2, "node_type": "param/color", "position": [0, 0],
       "input_values": {"name": {"String": "Tint"}, "default": {"Color": [1, 0, 0, 1]}}}],
    "connections": [{"from_node": 2, "from_pin": "value", "to_node": 1, "to_pin": "color"}]})");
};

TEST_F(MaterialEditor, WiresNodesUndoesRedoesSavesAndReopens) {
  open("red.material");
  EXPECT_EQ(lights_at("viewport"), "r");
  pull_out("node.2.out.value", at("graph", 0.38, 0.25), "one minus");
  drag(at("node.3.out.result"), at("node.1.in.color"));
  EXPECT_EQ(lights_at("viewport"), "gb");
  EXPECT_EQ(lights_at("node.3.thumbnail"), "gb");

  key("ctrl+z");
  EXPECT_EQ(lights_at("viewport"), "r");
  key("ctrl+z");
  rest();
  EXPECT_FALSE(shows("node.3"));
  key("ctrl+shift+z ctrl+shift+z");
  using Wires = std::vector<MaterialGraph::Wire>;
  EXPECT_EQ(saved("red.material").graph.wires, Wires({{2, "value", 3, "value"}, {3, "result", 1, "color"}}));
  EXPECT_TRUE(contents_of(red_).contains("// Mine"));

  crash();
  open("red.material");
  EXPECT_EQ(lights_at("viewport"), "gb");
}

TEST_F(MaterialEditor, OpensFromAMeshAndUpdatesItsScene) {
  folder_.write("a.scene.toml", R"(gi = "forward"
      tonemap = false
      camera = { position = [0, 0, 3] }
      environment = { color = "black" }
      mesh = [{ shape = "cube", material = "red.material" }])");
  open("a.scene.toml");
  EXPECT_EQ(lights_at("viewport"), "r");
  click("viewport");
  rest();
  click("material.open");
  rest();
  pull_out("node.2.out.value", at("graph", 0.38, 0.25), "one minus");
  drag(at("node.3.out.result"), at("node.1.in.color"));
  rest();
  click("tool.Apply");
  rest();
  click("tab.a.scene.toml");
  const Point off_the_handles = at("viewport", 0.45, 0.56);
  until([&] { return color_at(off_the_handles)[1] > 0.6; }, "the scene to follow the material");
  EXPECT_LT(color_at(off_the_handles)[0], 0.1);

  move(off_the_handles);
  const auto has_flown_past = [&] {
    input("keydown d sleep 0.2 keyup d");
    return color_at(off_the_handles)[1] < 0.1;
  };
  until(has_flown_past, "the camera to fly");
}

TEST_F(MaterialEditor, RefusesBadWiresAndMakesADragOneStep) {
  open("red.material");
  pull_out("node.2.out.value", at("graph", 0.38, 0.25), "multiply");
  const MaterialFile before = saved("red.material");
  for (const char* target : {"node.3.in.b", "node.2.value.default"}) {
    move(at("node.3.out.result"));
    input("mousedown 1");
    move(at(target));
    at("wire.refusal");
    input("mouseup 1");
  }
  EXPECT_EQ(saved("red.material"), before);

  drag(at("node.1.value.alpha", 0.9), at("node.1.value.alpha", 0.4));
  EXPECT_NEAR(saved("red.material").graph.nodes[0].values.at("alpha").numbers[0], 0.5, 0.05);
  key("ctrl+z");
  EXPECT_EQ(saved("red.material"), before);

  click("node.3");
  key("ctrl+c");
  move(at("graph", 0.4, 0.65));
  key("ctrl+v");
  EXPECT_EQ(saved("red.material").graph.nodes.back().id, 4);
}

TEST_F(MaterialEditor, SwitchesAnInstancesOverrides) {
  folder_.write("green.material", R"({"master": "red.material", "overrides": {"Tint": {"Vec3": [0, 1, 0]}}})");
  open("green.material");
  EXPECT_EQ(lights_at("viewport"), "g");
  click("param.Tint.override");
  EXPECT_EQ(lights_at("viewport"), "r");
  click("tool.Apply");
  EXPECT_TRUE(unwrap(read_material_file((folder_ / "green.material").string())).overrides.empty());
}

}  // namespace
}  // namespace lacquer::testing
