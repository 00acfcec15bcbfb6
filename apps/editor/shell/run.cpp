// The editor's two ways to run: in a window, and for a screenshot.

#include <fmt/format.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>
#include <lacquer/canvas.h>
#include <lacquer/files.h>
#include <lacquer/media/image_file.h>
#include <lacquer/window.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>

#include "editor/editor.h"
#include "editor/shell/shell.h"
#include "editor/shell/theme.h"

namespace lacquer::editor {
namespace {

namespace fs = std::filesystem;

/// In seconds.
constexpr double poll_interval = 0.05;
constexpr double tooltip_delay = 0.45;
/// Dear ImGui takes this many frames to lay out what an input has changed.
constexpr int frames_to_settle = 3;
constexpr int most_screenshot_frames = 400;

fs::path journal_folder() {
  if (const char* state = std::getenv("XDG_STATE_HOME"); state && *state) return fs::path(state) / "lacquer/unsaved";
  const char* home = std::getenv("HOME");
  return home ? fs::path(home) / ".local/state/lacquer/unsaved" : "";
}

/// Keys that went down since the last frame come up in the next. Otherwise a slow frame would see the Z of a quick
/// Ctrl+Z with Ctrl already let go.
void begin_frame() {
  ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
  const auto key_goes = [](bool down) {
    return
        [down](const ImGuiInputEvent& each) { return each.Type == ImGuiInputEventType_Key && each.Key.Down == down; };
  };
  ImGuiInputEvent* release = std::find_if(std::ranges::find_if(queue, key_goes(true)), queue.end(), key_goes(false));
  const std::vector later(release, queue.end());
  queue.shrink(static_cast<int>(release - queue.begin()));
  ImGui::NewFrame();
  for (const ImGuiInputEvent& each : later) queue.push_back(each);
}

class GuiContext {
 public:
  GuiContext() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;
    io.ConfigErrorRecoveryEnableAssert = false;
    io.UserData = &widgets;
    widgets.fonts = load_fonts();
  }
  ~GuiContext() {
    if (ImGui::GetIO().BackendPlatformUserData) ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
  }
  GuiContext(const GuiContext&) = delete;
  GuiContext& operator=(const GuiContext&) = delete;

  WidgetState widgets;
};

class Application {
 public:
  Application(const Options& options, const Device& device, imgui::Backend& ui, WidgetState& widgets)
      : options_(options),
        widgets_(widgets),
        bench_{.device = device, .library = Library(options.library), .ui = ui, .offline = !options.screenshot.empty()},
        shell_(bench_, options.files.empty() ? "" : fs::path(options.files[0]).parent_path(),
               bench_.offline ? "" : journal_folder()) {
    widgets.keeps_landmarks = !options.landmarks.empty();
    for (const std::string& plugin : options.plugins) bench_.succeeded(bench_.library.load_plugin(plugin));
    for (const std::string& file : options.files) bench_.open(file);
  }

  Result<> take_screenshot() {
    const float scale = options_.scale.value_or(1);
    const Size size{static_cast<std::uint32_t>(std::lround(options_.size.width * scale)),
                    static_cast<std::uint32_t>(std::lround(options_.size.height * scale))};
    const Result<Canvas> canvas = Canvas::create(bench_.device, size);
    if (!canvas) return std::unexpected(canvas.error());
    apply_theme(scale);
    ImGui::GetIO().DisplaySize = ImVec2(size.width, size.height);
    for (int calm = 0; calm < frames_to_settle && frames_ < most_screenshot_frames; calm = bench_.busy ? 0 : calm + 1) {
      bench_.now += 1.0 / 60;
      lay_out();
    }
    return canvas->draw(recorder()).and_then([&] { return canvas->read(); }).and_then([&](Image image) {
      return media::write_image(options_.screenshot, std::move(image));
    });
  }

  Result<> run_in(Window& window) {
    glfwSetDropCallback(window.handle(), [](GLFWwindow*, int count, const char** paths) {
      for (int i = 0; i < count; ++i) static_cast<Workbench*>(ImGui::GetIO().BackendLanguageUserData)->open(paths[i]);
    });
    ImGui::GetIO().BackendLanguageUserData = &bench_;
    while (!shell_.finished()) {
      if (wait_for_work(window)) draw_in(window);
      write_landmarks();
    }
    return {};
  }

 private:
  Window::Draw recorder() {
    return [this](WGPUCommandEncoder encoder, const FrameTexture& target) {
      return bench_.ui.record(encoder, target).transform([&](const LayerReport& report) {
        if (report.animating || report.compiling > 0) bench_.wake();
      });
    };
  }

  void lay_out() {
    bench_.busy = false;
    widgets_.landmarks.clear();
    begin_frame();
    const bool is_pressed = std::ranges::contains(ImGui::GetIO().MouseClicked, true);
    if (is_pressed || ImGui::GetCurrentContext()->ActiveIdPreviousFrame == 0) ++widgets_.gesture;
    shell_.draw();
    ImGui::Render();
    ++frames_;
  }

  static bool has_input() {
    for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_NamedKey_END; ++key)
      if (ImGui::IsKeyDown(static_cast<ImGuiKey>(key))) return true;  // The mouse's buttons are among them.
    return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
  }

  /// Says whether there is a frame to draw.
  bool wait_for_work(Window& window) {
    if (!window.poll(frames_due_ > 0 ? 0 : std::clamp(bench_.next_frame - glfwGetTime(), 0.0, poll_interval))) {
      glfwSetWindowShouldClose(window.handle(), false);
      glfwRestoreWindow(window.handle());
      shell_.quit();
    }
    bench_.now = glfwGetTime();
    if (bench_.now >= next_poll_) {
      next_poll_ = bench_.now + poll_interval;
      shell_.poll();
    }
    if (has_input()) tooltip_due_ = bench_.now + tooltip_delay;
    const bool tooltip_is_due = bench_.now >= tooltip_due_;
    if (tooltip_is_due) tooltip_due_ = HUGE_VAL;
    if (has_input() || tooltip_is_due || window.damaged() || !bench_.to_open.empty() || bench_.now >= bench_.next_frame)
      frames_due_ = frames_to_settle;
    return frames_due_ > 0 && window.size().area() > 0;
  }

  void draw_in(Window& window) {
    --frames_due_;
    bench_.next_frame = HUGE_VAL;
    ImGui_ImplGlfw_NewFrame();
    const float scale = options_.scale.value_or(window.scale()) / ImGui::GetIO().DisplayFramebufferScale.x;
    if (std::exchange(scale_, scale) != scale) apply_theme(scale);
    lay_out();
    bench_.succeeded(window.draw(recorder()));
    if (const std::string title = shell_.window_title(); std::exchange(title_, title) != title)
      glfwSetWindowTitle(window.handle(), title.c_str());
  }

  void write_landmarks() {
    if (!widgets_.keeps_landmarks) return;
    const bool at_rest = frames_due_ == 0 && bench_.next_frame == HUGE_VAL && tooltip_due_ == HUGE_VAL;
    const std::string state = fmt::format("{} {:d}\n", frames_, at_rest);
    if (std::exchange(written_state_, state) != state)
      bench_.succeeded(save_file(options_.landmarks, state + widgets_.landmarks));
  }

  const Options& options_;
  WidgetState& widgets_;
  Workbench bench_;
  Shell shell_;
  int frames_ = 0, frames_due_ = frames_to_settle;
  double next_poll_ = 0, tooltip_due_ = HUGE_VAL;
  float scale_ = 0;
  std::string title_, written_state_;
};

Result<> run_on(const Device& device, const Options& options, Window* window) {
  const FilterSelection none(std::in_place);
  GuiContext gui;
  if (window) ImGui_ImplGlfw_InitForOther(window->handle(), true);
  return imgui::Backend::create(device, {.precompile = {none, none, none}, .offline = !window})
      .and_then([&](imgui::Backend ui) {
        Application application(options, device, ui, gui.widgets);
        return window ? application.run_in(*window) : application.take_screenshot();
      });
}

}  // namespace

Result<> run(const Options& options) {
  return Device::create().and_then([&](const Device& device) {
    if (!options.screenshot.empty()) return run_on(device, options, nullptr);
    return Window::open(device, {.size = options.size}).and_then([&](Window window) {
      return run_on(device, options, &window);
    });
  });
}

}  // namespace lacquer::editor
