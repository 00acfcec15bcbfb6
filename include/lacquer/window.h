#pragma once

#include <lacquer/device.h>
#include <lacquer/frame.h>

#include <functional>

struct GLFWwindow;

namespace lacquer {

struct WindowDesc {
  std::string title = "Lacquer";
  Size size{1280, 720};  ///< In logical pixels.
  bool vsync = true;
};

/// Where the mouse is, in logical pixels from the window's top left, after a move or a click.
struct PointerEvent {
  float x = 0;
  float y = 0;
  bool inside = true;
  bool down = false;  ///< The main button.
};

/// A GLFW window with a WebGPU surface, on X11 or Wayland. Use it from the main thread.
class Window {
 public:
  /// Records a frame that overwrites all of `target`. It must keep no reference to the texture.
  using Draw = std::function<Result<>(WGPUCommandEncoder encoder, const FrameTexture& target)>;

  /// The device must come from `Device::create`.
  [[nodiscard]] static Result<Window> open(const Device& device, const WindowDesc& desc = {});
  ~Window();
  Window(Window&&) noexcept;
  Window& operator=(Window&&) noexcept;

  /// Handles events, waiting up to `seconds` for the first. False once the user has asked to close the window.
  bool poll(double seconds = 0);
  /// What the last `poll` saw, in order.
  [[nodiscard]] const std::vector<PointerEvent>& pointer_events() const;
  /// Whether the window lacks a picture: it is new, or was resized or uncovered since the last frame shown.
  [[nodiscard]] bool damaged() const;

  /// Records, submits and shows a frame. Does nothing while there is nothing to draw on, as when minimised.
  Result<> draw(const Draw& record);

  /// In physical pixels.
  [[nodiscard]] Size size() const;
  /// Physical pixels for each logical one.
  [[nodiscard]] float scale() const;
  /// Its user pointer is taken. Callbacks may be replaced by ones that call the earlier, as Dear ImGui's do.
  [[nodiscard]] GLFWwindow* handle() const;

 private:
  struct State;
  explicit Window(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace lacquer
