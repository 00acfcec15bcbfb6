#include <lacquer/window.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "base/failure.h"
#include "gpu/texture.h"
#include "window/surface.h"

namespace lacquer {
namespace {

[[noreturn]] void fail_with_glfw_error() {
  const char* reason = nullptr;
  glfwGetError(&reason);
  fail(Code::device, {}, fmt::format("cannot open a window: {}", reason ? reason : "no reason given"),
       "a window needs a display: set DISPLAY or WAYLAND_DISPLAY");
}

/// GLFW is never terminated, since the host may have windows of its own.
GLFWwindow* create_window(const WindowDesc& desc) {
  if (!glfwInit()) fail_with_glfw_error();
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(desc.size.width, desc.size.height, desc.title.c_str(), nullptr, nullptr);
  if (!window) fail_with_glfw_error();
  return window;
}

}  // namespace

struct Window::State {
  State(Device opened, const WindowDesc& desc)
      : device(std::move(opened)),
        window(create_window(desc), glfwDestroyWindow),
        surface(device.context(), window.get(), desc.vsync) {
    glfwSetWindowUserPointer(window.get(), this);
    glfwSetWindowRefreshCallback(window.get(), [](GLFWwindow* at) { of(at).damaged = true; });
    glfwSetFramebufferSizeCallback(window.get(), [](GLFWwindow* at, int, int) { of(at).damaged = true; });
    glfwSetCursorPosCallback(window.get(), [](GLFWwindow* at, double x, double y) { of(at).move_pointer(x, y); });
    glfwSetCursorEnterCallback(window.get(), [](GLFWwindow* at, int entered) {
      of(at).pointer.inside = entered;
      if (!entered) of(at).events.push_back(of(at).pointer);
    });
    glfwSetMouseButtonCallback(window.get(), [](GLFWwindow* at, int button, int action, int) {
      if (button != GLFW_MOUSE_BUTTON_LEFT) return;
      of(at).pointer.down = action == GLFW_PRESS;
      of(at).events.push_back(of(at).pointer);
    });
  }

  static State& of(GLFWwindow* at) { return *static_cast<State*>(glfwGetWindowUserPointer(at)); }

  Size size() const {
    int width = 0, height = 0;
    if (!glfwGetWindowAttrib(window.get(), GLFW_ICONIFIED)) glfwGetFramebufferSize(window.get(), &width, &height);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  }

  float scale() const {
    float factor = 1;
    glfwGetWindowContentScale(window.get(), &factor, nullptr);
    return factor;
  }

  /// GLFW's coordinates are physical pixels on X11, and logical ones on Wayland.
  void move_pointer(double x, double y) {
    const double unit = glfwGetPlatform() == GLFW_PLATFORM_X11 ? scale() : 1;
    pointer.x = x / unit;
    pointer.y = y / unit;
    events.push_back(pointer);
  }

  Device device;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window;
  window::Surface surface;
  PointerEvent pointer;
  std::vector<PointerEvent> events;
  bool damaged = true;
};

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::~Window() = default;
Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;

Result<Window> Window::open(const Device& device, const WindowDesc& desc) {
  return capture([&] {
    gpu::check_size(device.context(), desc.size);
    return Window(std::make_unique<State>(device, desc));
  });
}

bool Window::poll(double seconds) {
  state_->events.clear();
  if (size().area() == 0) seconds = std::max(seconds, 0.05);  // No vertical blank paces a minimised window.
  seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
  return !glfwWindowShouldClose(handle());
}

const std::vector<PointerEvent>& Window::pointer_events() const { return state_->events; }

bool Window::damaged() const { return state_->damaged; }

Result<> Window::draw(const Draw& record) {
  return capture([&] { state_->damaged = !state_->surface.draw(size(), record); });
}

Size Window::size() const { return state_->size(); }

float Window::scale() const { return state_->scale(); }

GLFWwindow* Window::handle() const { return state_->window.get(); }

}  // namespace lacquer
