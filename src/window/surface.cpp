#include "window/surface.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/failure.h"
#include "gpu/texture.h"

// From <GLFW/glfw3native.h>, which would need the headers of both window systems.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void* glfwGetX11Display();
unsigned long glfwGetX11Window(GLFWwindow*);
void* glfwGetWaylandDisplay();
void* glfwGetWaylandWindow(GLFWwindow*);
}
// NOLINTEND(readability-identifier-naming)

namespace lacquer::window {
namespace {

/// Those that store sRGB codes as they are come first: user interfaces are designed to blend in that space.
constexpr std::array wanted_formats{WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_RGBA8Unorm,
                                    WGPUTextureFormat_BGRA8UnormSrgb, WGPUTextureFormat_RGBA8UnormSrgb};

WGPUSurface create_surface(WGPUInstance instance, GLFWwindow* window) {
  const auto from = [&](const auto& source) {
    const WGPUSurfaceDescriptor desc{.nextInChain = &source.chain, .label = gpu::label};
    return wgpuInstanceCreateSurface(instance, &desc);
  };
  if (!instance) fail(Code::unsupported, {}, "a window needs a device that Lacquer opened", "use Device::create");
  if (glfwGetPlatform() == GLFW_PLATFORM_X11)
    return from(WGPUSurfaceSourceXlibWindow{.chain = {.sType = WGPUSType_SurfaceSourceXlibWindow},
                                            .display = glfwGetX11Display(),
                                            .window = glfwGetX11Window(window)});
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND)
    return from(WGPUSurfaceSourceWaylandSurface{.chain = {.sType = WGPUSType_SurfaceSourceWaylandSurface},
                                                .display = glfwGetWaylandDisplay(),
                                                .surface = glfwGetWaylandWindow(window)});
  fail(Code::unsupported, {}, "windows need X11 or Wayland");
}

/// The first of `wanted` that is offered, or zero.
template <class T, std::size_t Count>
T choose(const std::array<T, Count>& wanted, const T* offered, std::size_t offered_count) {
  const auto found = std::ranges::find_first_of(wanted, std::span(offered, offered_count));
  return found == wanted.end() ? T{} : *found;
}

}  // namespace

Surface::Surface(const gpu::Context& context, GLFWwindow* window, bool vsync)
    : context_(context), surface_(create_surface(context.instance, window)) {
  WGPUSurfaceCapabilities offered{};
  wgpuSurfaceGetCapabilities(surface_, context.adapter, &offered);
  const std::array eager{WGPUPresentMode_Mailbox, WGPUPresentMode_Immediate, WGPUPresentMode_Fifo};
  configuration_ = {
      .device = context.device,
      .format = choose(wanted_formats, offered.formats, offered.formatCount),
      .usage = WGPUTextureUsage_RenderAttachment,
      .alphaMode = WGPUCompositeAlphaMode_Auto,
      .presentMode = vsync ? WGPUPresentMode_Fifo : choose(eager, offered.presentModes, offered.presentModeCount),
  };
  wgpuSurfaceCapabilitiesFreeMembers(offered);
  if (configuration_.format == WGPUTextureFormat_Undefined)
    fail(Code::device, {}, fmt::format("{} cannot draw on this display", context.adapter_name));
}

gpu::TextureHandle Surface::acquire(Size size) {
  if (configured_ != size) {
    gpu::check_size(context_, size);
    configuration_.width = size.width;
    configuration_.height = size.height;
    wgpuSurfaceConfigure(surface_, &configuration_);
    configured_ = size;
  }
  WGPUSurfaceTexture current{};
  wgpuSurfaceGetCurrentTexture(surface_, &current);
  if (current.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal) configured_ = {};
  return gpu::TextureHandle(current.texture);
}

bool Surface::draw(Size size, const Window::Draw& record) {
  if (size.area() == 0) return false;
  // First, since this fails on a lost device, where the calls of a surface would abort.
  const gpu::CommandEncoder encoder = context_.create_encoder();
  const gpu::TextureHandle texture = acquire(size);
  if (!texture) return false;
  const gpu::TextureView view(wgpuTextureCreateView(texture, nullptr));
  FrameTexture target;
  target.view = view;
  target.format = configuration_.format;
  target.size = size;
  target.usage = configuration_.usage;

  // An image that is never shown is lost to its swap chain, so a frame that fails leaves the next to make a new one.
  const Size configured = std::exchange(configured_, {});
  unwrap(record(encoder, target));
  context_.submit(encoder);
  wgpuSurfacePresent(surface_);
  configured_ = configured;
  return true;
}

}  // namespace lacquer::window
