#include <gtest/gtest.h>
#include <imgui_internal.h>
#include <lacquer/inspector.h>

#include "testing/errors.h"

namespace lacquer::imgui {
namespace {

class Inspector : public ::testing::Test {
 protected:
  Inspector() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {400, 600};
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    desc.after_control = [this](const std::string& name) {
      boxes[name] = ImGui::GetCurrentContext()->LastItemData.Rect;
    };
  }
  ~Inspector() override { ImGui::DestroyContext(); }

  /// Enough for Dear ImGui to take in the events so far.
  void settle() {
    for (int frame = 0; frame < 5; ++frame) {
      boxes.clear();
      ImGui::NewFrame();
      ImGui::SetNextWindowPos({0, 0});
      ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
      ImGui::Begin("window");
      contents();
      ImGui::End();
      ImGui::Render();
    }
  }

  void inspect_one(const Param& param) {
    value = param.default_value;
    contents = [=, this] {
      if (const auto change = inspect({&param, 1}, {&value, 1}, desc)) {
        was_reset = !change->value;
        value = change->value.value_or(param.default_value);
      }
    };
    settle();
  }

  void move(ImVec2 to) {
    ImGui::GetIO().AddMousePosEvent(to.x, to.y);
    settle();
  }
  void button(bool down) {
    ImGui::GetIO().AddMouseButtonEvent(0, down);
    settle();
  }
  void click(ImVec2 at) {
    move(at);
    button(true);
    button(false);
  }
  /// By a share of its width, a pixel at a time.
  void drag(const std::string& name, float share) {
    const ImRect box = boxes.at(name);
    move(box.GetCenter());
    button(true);
    for (int step = 1; static_cast<float>(step) <= share * box.GetWidth(); ++step)
      move({box.GetCenter().x + static_cast<float>(step), box.GetCenter().y});
    button(false);
  }
  void type(const char* text) {
    ImGui::GetIO().AddInputCharactersUTF8(text);
    for (const bool down : {true, false}) ImGui::GetIO().AddKeyEvent(ImGuiKey_Enter, down);
    settle();
  }

  InspectorDesc desc;
  std::map<std::string, ImRect> boxes;
  std::function<void()> contents;
  Value value;
  bool was_reset = false;
};

TEST_F(Inspector, ASlowDragGoesByStepsAndStopsAtTheEnd) {
  inspect_one({.name = "x", .default_value = 0, .min = 0, .max = 1, .step = 0.1});
  EXPECT_FALSE(boxes.contains("x.reset"));
  drag("x", 0.32F);
  EXPECT_EQ(value, Value(0.3));
  drag("x", 0.9F);
  EXPECT_EQ(value, Value(1));
  click(boxes.at("x.reset").GetCenter());
  EXPECT_TRUE(was_reset);
}

TEST_F(Inspector, ATypedValueIsBoundByNeitherRangeNorStep) {
  inspect_one({.name = "x", .default_value = 0, .min = 0, .max = 1, .step = 0.1});
  click(boxes.at("x").GetCenter());
  click(boxes.at("x").GetCenter());
  type("12.345");
  EXPECT_EQ(value, Value(12.345));
}

TEST_F(Inspector, APickerWorksInSrgbWhateverTheSpace) {
  for (const ColorSpace space : {ColorSpace::linear, ColorSpace::srgb}) {
    inspect_one({.name = "x", .type = ParamType::color, .default_value = "black", .space = space, .components = 3});
    click(boxes.at("x").GetCenter());
    const ImGuiWindow& picker = *ImGui::GetCurrentContext()->OpenPopupStack.back().Window;
    const float side = 15 * picker.FontRefSize - 23;  // The square, less the bar of hues.
    click({picker.DC.CursorStartPos.x + 1, picker.DC.CursorStartPos.y + side / 2});
    ASSERT_EQ(value.numbers.size(), 3U);
    EXPECT_NEAR(value.numbers[0], space == ColorSpace::srgb ? 0.5 : 0.214, 0.02);
    click({390, 590});
  }
}

TEST_F(Inspector, ASwitchOverridesWithTheInheritedValueAndInheritsAgain) {
  bool is_own = false;
  desc.is_overridden = [&](const Param&) { return is_own; };
  inspect_one({.name = "x", .default_value = 1});
  value = 7;
  click(boxes.at("x.override").GetCenter());
  EXPECT_EQ(value, Value(7));
  EXPECT_FALSE(was_reset);
  is_own = true;
  click(boxes.at("x.override").GetCenter());
  EXPECT_TRUE(was_reset);
}

TEST_F(Inspector, ShowsEveryEffectAndChangesOnlyWhatIsDragged) {
  const Library library;
  for (const std::string& name : library.names()) {
    Stack stack(library);
    const Entry& entry = *unwrap(stack.add(name));
    contents = [&] { EXPECT_FALSE(unwrap(inspect(stack, desc))) << name; };
    settle();
    for (const Param& param : entry.effect()->params) {
      EXPECT_EQ(boxes.contains(param.name), !param.hidden) << name << ' ' << param.name;
      EXPECT_FALSE(boxes.contains(param.name + ".reset")) << name << ' ' << param.name;
    }
  }
  Stack stack(library);
  Entry& entry = *unwrap(stack.add("sepia", {{"intensity", 0}}));
  contents = [&] { unwrap(inspect(stack, desc)); };
  settle();
  drag("intensity", 0.5F);
  EXPECT_NEAR(unwrap(entry.get("intensity")).numbers[0], 0.5, 0.03);
}

}  // namespace
}  // namespace lacquer::imgui
