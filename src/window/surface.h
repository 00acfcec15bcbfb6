#pragma once

#include <lacquer/window.h>

#include "gpu/context.h"

namespace lacquer::window {

/// A window's swap chain. wgpu aborts on most misuse of a surface, so every call on one is made here, in a safe order.
class Surface {
 public:
  Surface(const gpu::Context& context, GLFWwindow* window, bool vsync);

  /// False if the frame was not shown, because `size` is empty or the window system had no image to give.
  bool draw(Size size, const Window::Draw& record);

 private:
  /// Null if there is none now.
  gpu::TextureHandle acquire(Size size);

  const gpu::Context& context_;
  gpu::Handle<WGPUSurface, wgpuSurfaceAddRef, wgpuSurfaceRelease> surface_;
  WGPUSurfaceConfiguration configuration_{};
  Size configured_;  ///< Empty if the surface must be configured before its next use.
};

}  // namespace lacquer::window
