#include <lacquer/window.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "testing/errors.h"
#include "testing/files.h"
#include "testing/gpu.h"

namespace lacquer {
namespace {

class OnADisplay : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!std::getenv("LACQUER_TEST_DISPLAY")) GTEST_SKIP() << "windows need a display: ctest runs this under xvfb-run";
    window = unwrap(Window::open(testing::shared_device(), {.size = {64, 48}}));
    glfwSetWindowPos(window->handle(), 0, 0);
  }

  /// Gives the size of the frame that was shown.
  Size fill(WGPUColor color) {
    Size drawn;
    const auto clear = [&](WGPUCommandEncoder encoder, const FrameTexture& target) {
      const WGPURenderPassColorAttachment attachment{.view = target.view,
                                                     .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                     .loadOp = WGPULoadOp_Clear,
                                                     .storeOp = WGPUStoreOp_Store,
                                                     .clearValue = color};
      const WGPURenderPassDescriptor desc{.colorAttachmentCount = 1, .colorAttachments = &attachment};
      wgpuRenderPassEncoderEnd(gpu::RenderPass(wgpuCommandEncoderBeginRenderPass(encoder, &desc)));
      drawn = target.size;
      return Result<>();
    };
    for (int tries = 0; tries < 5 && (tries == 0 || window->damaged()); ++tries) {
      window->poll();
      unwrap(window->draw(clear));
    }
    return drawn;
  }

  std::optional<Window> window;
};

TEST_F(OnADisplay, FramesFollowTheWindowsSize) {
  for (const Size size : {Size{1, 1}, Size{300, 7}, Size{64, 48}}) {
    glfwSetWindowSize(window->handle(), size.width, size.height);
    EXPECT_EQ(fill({}), size);
  }
}

TEST_F(OnADisplay, FailedFramesAreErrorsAndTheNextIsShown) {
  const auto refuse = [](WGPUCommandEncoder, const FrameTexture&) -> Result<> {
    return std::unexpected(Diagnostic{.message = "no"});
  };
  const auto spoil = [](WGPUCommandEncoder encoder, const FrameTexture&) {
    wgpuCommandEncoderPopDebugGroup(encoder);
    return Result<>();
  };
  for (int i = 0; i < 8; ++i) {
    EXPECT_TRUE(testing::fails_with(window->draw(refuse), "no"));
    EXPECT_TRUE(testing::fails_with(window->draw(spoil), "reports"));
  }
  for (int i = 0; i < 8; ++i) fill({1, 0.2, 0, 1});  // More than a swap chain holds back.

  const testing::TemporaryFolder folder;
  const std::string grab =
      fmt::format("import -window root -crop 1x1+9+9 -depth 8 'rgb:{}'", (folder / "pixel").string());
  // NOLINTNEXTLINE(bugprone-command-processor): the test writes the text.
  if (std::system(grab.c_str()) != 0) GTEST_SKIP() << "reading the screen needs ImageMagick";
  EXPECT_EQ(testing::contents_of(folder / "pixel"), std::string("\xff\x33\x00", 3));
}

TEST_F(OnADisplay, ASizeThatNoSurfaceCanHaveIsAnError) {
  EXPECT_TRUE(testing::fails_with(Window::open(testing::shared_device(), {.size = {0, 5}}), "is empty"));
  EXPECT_TRUE(testing::fails_with(Window::open(testing::shared_device(), {.size = {1 << 20, 5}}), "too large"));
}

}  // namespace
}  // namespace lacquer
