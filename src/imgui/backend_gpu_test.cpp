#include <lacquer/imgui.h>

#include <cmath>

#include "gpu/texture.h"
#include "testing/errors.h"
#include "testing/gpu.h"
#include "testing/pictures.h"

namespace lacquer::imgui {
namespace {

using testing::Rgba;

constexpr ImU32 red = IM_COL32(255, 0, 0, 255), blue = IM_COL32(0, 0, 255, 255), clear = 0;

class ImGuiBackend : public ::testing::Test {
 protected:
  static constexpr Size size{96, 64};

  ImGuiBackend() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = ImVec2(size.width, size.height);
    ImGui::GetIO().DeltaTime = 0.1f;
    ImGui::GetStyle().WindowBorderSize = 0;
    ImGui::GetStyle().WindowPadding = {0, 0};
    ui = unwrap(Backend::create(testing::shared_device(), {.offline = true}));
  }
  ~ImGuiBackend() override {
    ui.reset();
    ImGui::DestroyContext();
  }

  /// Over white on the left and black on the right.
  void frame(const std::function<void()>& build, WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm) {
    ImGui::NewFrame();
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, {48, 64}, IM_COL32_WHITE);
    ImGui::GetBackgroundDrawList()->AddRectFilled({48, 0}, {96, 64}, IM_COL32_BLACK);
    build();
    ImGui::Render();
    const auto scale = static_cast<std::uint32_t>(ImGui::GetIO().DisplayFramebufferScale.x);
    picture = {.size = {size.width * scale, size.height * scale}};
    picture.pixels.resize(picture.size.area() * 4);
    const gpu::Texture target = gpu::create_texture(context, picture.size, format);
    const gpu::CommandEncoder encoder = context.create_encoder();
    report = unwrap(ui->record(encoder, {target.handle, target.view}));
    context.submit(encoder);
    gpu::download(context, target, picture.pixels);
  }

  static void window(const char* name, ImVec2 corner, ImU32 color, const std::function<void()>& inside = [] {}) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize({40, 40});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration);
    inside();
    ImGui::End();
    ImGui::PopStyleColor();
  }

  /// In codes from 0 to 255.
  ::testing::AssertionResult shows(int x, int y, std::array<double, 3> codes, double tolerance = 1) const {
    const Rgba found = testing::pixel_at(picture, x, y);
    for (int c = 0; c < 3; ++c)
      if (std::abs(found[c] * 255 - codes[c]) > tolerance)
        return ::testing::AssertionFailure() << found[0] * 255 << " " << found[1] * 255 << " " << found[2] * 255;
    return ::testing::AssertionSuccess();
  }

  const gpu::Context& context = testing::shared_gpu();
  std::optional<Backend> ui;
  Image picture;
  LayerReport report;
};

TEST_F(ImGuiBackend, BlendsCodesOnEitherKindOfTargetAndAtAnyScale) {
  for (const int scale : {1, 2})
    for (const auto format : {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_RGBA8UnormSrgb}) {
      ImGui::GetIO().DisplayFramebufferScale = ImVec2(scale, scale);
      frame([] { window("a", {30, 10}, IM_COL32(200, 100, 0, 128)); }, format);
      EXPECT_TRUE(shows(30 * scale - 1, 20, {255, 255, 255}));
      EXPECT_TRUE(shows(30 * scale, 20, {227.4, 177.2, 127}));
      EXPECT_TRUE(shows(70 * scale - 1, 20, {100.4, 50.2, 0}));
      EXPECT_TRUE(shows(70 * scale, 20, {0, 0, 0}));
    }
}

TEST_F(ImGuiBackend, AnIdentityFilterChangesNothingEvenAsTheAtlasGrows) {
  for (const float font_size : {13.0f, 30.0f, 300.0f}) {
    const auto text = [&] {
      ImGui::PushFont(nullptr, font_size);
      ImGui::SetCursorPos({-font_size / 5, -font_size / 3});
      ImGui::TextUnformatted("HW#\nABCDEFGIJKLMNOPQ");
      ImGui::PopFont();
    };
    frame([&] { window("a", {30, 10}, blue, text); });
    const Image plain = picture;
    frame([&] { window("a", {30, 10}, blue, [&] { ui->filter("brightness(1)"), text(); }); });
    EXPECT_TRUE(testing::alike(plain, picture, 1.01 / 255));
    int lit = 0;
    for (int i = 0; i < 1600; ++i) lit += testing::pixel_at(picture, 30 + i % 40, 10 + i / 40)[0] > 0.5;
    EXPECT_GT(lit, 20) << font_size;
  }
}

TEST_F(ImGuiBackend, AFilterTakesOneWindowWithItsChildren) {
  frame([&] {
    window("a", {4, 4}, red, [&] {
      ui->filter("invert(1)");
      ImGui::PushStyleColor(ImGuiCol_ChildBg, blue);
      ImGui::BeginChild("child", {10, 10});
      ImGui::GetWindowDrawList()->AddRectFilled({4, 4}, {8, 8}, IM_COL32_WHITE);
      ImGui::EndChild();
      ImGui::PopStyleColor();
    });
    window("b", {30, 20}, red);
  });
  EXPECT_TRUE(shows(5, 5, {0, 0, 0}));
  EXPECT_TRUE(shows(12, 12, {255, 255, 0}));
  EXPECT_TRUE(shows(20, 30, {0, 255, 255}));
  EXPECT_TRUE(shows(35, 30, {255, 0, 0}));
  EXPECT_TRUE(shows(2, 2, {255, 255, 255}));
}

TEST_F(ImGuiBackend, ABackdropBlursTheWindowsBeneathInsideItsCorners) {
  frame([&] {
    window("below", {48, 12}, red);
    ImGui::GetStyle().WindowRounding = 12;
    window("glass", {28, 12}, clear, [&] { ui->backdrop("blur(3px)"); });
  });
  for (int x = 42; x < 54; ++x) {  // A Gaussian across the step from white to red.
    const double white = 255 * std::erfc((x + 0.5 - 48) / 3 / std::sqrt(2)) / 2;
    EXPECT_TRUE(shows(x, 32, {255, white, white}, 4)) << x;
  }
  EXPECT_TRUE(shows(67, 12, {255, 0, 0}));
  EXPECT_TRUE(shows(48, 8, {0, 0, 0}));
}

TEST_F(ImGuiBackend, AMorphGoesFromTheLastPictureToTheNew) {
  const auto page = [&](int key) {
    frame([&] {
      window("a", {8, 8}, key ? blue : red, [&] { ui->morph(key, {"linearWipe"}, Timing{.duration = 0.4}); });
    });
  };
  for (const int key : {0, 1}) page(key);
  EXPECT_TRUE(shows(10, 20, {255, 0, 0}));
  for (const int key : {1, 1}) page(key);
  EXPECT_TRUE(shows(24, 20, {0, 0, 255}));
  EXPECT_TRUE(shows(32, 20, {255, 0, 0}));
  for (const int key : {1, 1, 1}) page(key);
  EXPECT_TRUE(shows(46, 20, {0, 0, 255}));
}

TEST_F(ImGuiBackend, PaintsOnlyWhatChanged) {
  const auto scene = [&](ImVec2 corner, ImU32 color) {
    frame([&] { window("a", corner, color, [&] { ui->filter("blur(2px)"); }); });
    return std::pair(report.painted, report.filter_passes > 0);
  };
  EXPECT_EQ(scene({8, 8}, red), std::pair(2uz, true));
  EXPECT_EQ(scene({8, 8}, red), std::pair(0uz, false));
  EXPECT_EQ(scene({20, 9}, red), std::pair(0uz, false));
  EXPECT_EQ(scene({20, 9}, blue), std::pair(1uz, true));
  frame([] {});
  EXPECT_TRUE(shows(40, 30, {255, 255, 255}));
}

TEST_F(ImGuiBackend, AStyledModalStillDimsTheWholeDisplay) {
  ImGui::GetStyle().Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 1, 1};
  for (int i = 0; i < 5; ++i)
    frame([&] {
      if (i == 0) ImGui::OpenPopup("modal");
      ASSERT_TRUE(ImGui::BeginPopupModal("modal"));
      ui->filter("invert(1)");
      ImGui::EndPopup();
    });
  EXPECT_TRUE(shows(0, 0, {0, 0, 255}));
}

TEST_F(ImGuiBackend, ShowsTheHostsTexturesAsTheyChange) {
  const gpu::Texture texture = gpu::create_texture(context, {2, 2}, WGPUTextureFormat_RGBA16Float);
  for (const double light : {0.2, 0.5}) {
    gpu::upload(context, texture,
                testing::paint({2, 2}, PixelFormat::rgba16f, [&](int, int) { return Rgba{light, 0, 1, 1}; }).pixels);
    frame(
        [&] { window("a", {8, 8}, red, [&] { ImGui::Image(ui->image({texture.handle, texture.view}), {20, 20}); }); });
    EXPECT_TRUE(shows(15, 15, {255 * linear_to_srgb(light), 0, 255}));
  }
}

TEST_F(ImGuiBackend, DrawsMoreVerticesThanAnIndexCanCount) {
  frame([] {
    for (int i = 0; i < 20000; ++i) ImGui::GetForegroundDrawList()->AddRectFilled({0, 0}, {1, 1}, red);
    ImGui::GetForegroundDrawList()->AddRectFilled({60, 20}, {70, 30}, blue);
  });
  EXPECT_TRUE(shows(65, 25, {0, 0, 255}));
}

TEST_F(ImGuiBackend, AFaultyFilterWarnsOnceAndLeavesTheWindowVisible) {
  for (const char* chain : {"blur(", R"({"name": "blurr"})"}) {
    for (int i = 0; i < 3; ++i) frame([&] { window("a", {8, 8}, red, [&] { ui->filter(chain); }); });
    EXPECT_EQ(ui->take_warnings().size(), 1) << chain;
    EXPECT_TRUE(shows(20, 20, {255, 0, 0}));
  }
}

TEST_F(ImGuiBackend, RefusesMisuseAndCanBeMadeAgain) {
  EXPECT_TRUE(testing::fails_with(ui->record(context.create_encoder(), {}), "call ImGui::Render first"));
  EXPECT_TRUE(testing::fails_with(Backend::create(testing::shared_device()), "already has the renderer"));
  frame([] {});
  ui.reset();
  ui = unwrap(Backend::create(testing::shared_device(), {.offline = true}));
  frame([] { window("a", {8, 8}, red); });
  EXPECT_TRUE(shows(20, 20, {255, 0, 0}));
}

}  // namespace
}  // namespace lacquer::imgui
