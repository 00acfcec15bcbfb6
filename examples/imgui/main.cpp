// Dear ImGui windows with frosted glass, a filter and a morph. An argument is the seconds after which to close.

#include <imgui_impl_glfw.h>
#include <lacquer/imgui.h>
#include <lacquer/window.h>

#include <array>
#include <cmath>
#include <iostream>

namespace {

template <class T>
T must(lacquer::Result<T> result) {
  if (!result) throw std::runtime_error(to_string(result.error()));
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// Something for the glass to blur. A game would pass its frame to `record` as the scene.
void draw_background() {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  list.AddRectFilledMultiColor({0, 0}, size, 0xff4a1d1b, 0xff5c1a3d, 0xff40214a, 0xff2e1a0f);
  for (int i = 0; i < 28; ++i) {
    const float turn = i * 2.4f + ImGui::GetTime() * 0.05f, reach = 0.1f * std::sqrt(i + 1.0f);
    list.AddCircleFilled({size.x * (0.5f + reach * std::cos(turn)), size.y * (0.5f + reach * std::sin(turn))},
                         18 + i * 37 % 50, ImColor::HSV(std::fmod(0.55f + i * 0.019f, 1.0f), 0.65f, 1));
  }
}

void begin(const char* title, ImVec2 position, ImVec2 size) {
  ImGui::SetNextWindowPos(position, ImGuiCond_FirstUseEver);
  ImGui::SetNextWindowSize(size, ImGuiCond_FirstUseEver);
  ImGui::Begin(title);
}

struct Panels {
  void glass(lacquer::imgui::Backend& ui) {
    begin("Frosted glass", {50, 50}, {400, 270});
    ui.backdrop("blur(" + std::to_string(radius) + "px) saturate(1.4)");
    ImGui::TextWrapped("Drag a window over another: each blurs all that is beneath it.");
    ImGui::SliderInt("Radius", &radius, 0, 40);
    ImGui::PlotLines("Wave", [](void*, int i) { return std::sin(i * 0.2f); }, nullptr, 80, 0, nullptr, -1, 1, {0, 90});
    ImGui::End();
  }

  void filtered(lacquer::imgui::Backend& ui) {
    ImGui::SetNextWindowBgAlpha(1);
    begin("Filter", {520, 70}, {400, 200});
    ui.filter(chain.data(), lacquer::Timing{});
    ImGui::TextWrapped("Any CSS filter chain. Changes are gradual.");
    ImGui::InputTextMultiline("##chain", chain.data(), chain.size(), {-1, -1}, ImGuiInputTextFlags_WordWrap);
    ImGui::End();
  }

  void morphing(lacquer::imgui::Backend& ui) {
    constexpr std::array morphs{"pixelize", "pageCurl", "tileWave", "dust"};
    begin("Morph", {300, 250}, {400, 290});
    const int shown = page;
    ui.backdrop("blur(10px)");
    ui.morph(shown, {morphs[shown % morphs.size()]}, lacquer::Timing{.duration = 1.2});
    if (ImGui::Button("Next page")) ++page;
    ImGui::PushFont(nullptr, 72);
    ImGui::TextColored(ImColor::HSV(std::fmod(shown * 0.27f + 0.1f, 1.0f), 0.6f, 1), "Page %d", shown + 1);
    ImGui::PopFont();
    ImGui::ProgressBar((shown % 4 + 1) / 4.0f);
    ImGui::End();
  }

  int radius = 14;
  std::array<char, 256> chain{"hue-rotate(110deg) drop-shadow(0 0 14px #ff5ca8)"};
  int page = 0;
};

void run(double seconds) {
  const lacquer::Device device = must(lacquer::Device::create());
  lacquer::Window window = must(lacquer::Window::open(device, {.title = "Lacquer and Dear ImGui", .size = {960, 600}}));
  ImGui::GetIO().IniFilename = nullptr;
  ImGuiStyle& style = ImGui::GetStyle();
  style.FontSizeBase = 18;
  style.WindowRounding = 12;
  style.FrameRounding = 6;
  style.WindowPadding = {16, 16};
  style.Colors[ImGuiCol_WindowBg] = {0.04f, 0.04f, 0.1f, 0.5f};
  style.Colors[ImGuiCol_TitleBg].w = style.Colors[ImGuiCol_TitleBgActive].w = 0.7f;
  ImGui_ImplGlfw_InitForOther(window.handle(), true);
  lacquer::imgui::Backend ui = must(lacquer::imgui::Backend::create(device));

  Panels panels;
  while (window.poll() && ImGui::GetTime() < seconds) {
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    draw_background();
    panels.glass(ui);
    panels.filtered(ui);
    panels.morphing(ui);
    ImGui::Render();
    must(window.draw([&](WGPUCommandEncoder encoder, const lacquer::FrameTexture& target) {
      return ui.record(encoder, target).transform([](const lacquer::LayerReport&) {});
    }));
    for (const lacquer::StyleWarning& warning : ui.take_warnings()) std::cerr << warning.cause.message << '\n';
  }
  ImGui_ImplGlfw_Shutdown();
}

}  // namespace

int main(int argc, char** argv) try {
  ImGui::CreateContext();
  run(argc > 1 ? std::stod(argv[1]) : HUGE_VAL);
  ImGui::DestroyContext();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
