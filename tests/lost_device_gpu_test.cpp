// wgpuDeviceDestroy stands in for a loss: wgpu then treats the device as it does one that the driver has lost.

#include <lacquer/canvas.h>
#include <lacquer/filter_renderer.h>
#include <lacquer/image_renderer.h>
#include <lacquer/imgui.h>
#include <lacquer/scene_file.h>
#include <lacquer/scene_renderer.h>
#include <lacquer/stage.h>

#include "testing/errors.h"
#include "testing/gpu.h"
#include "testing/pictures.h"

namespace lacquer {
namespace {

constexpr Size size{32, 32};

/// Draws a frame and reads it back. It holds its renderer; what it draws belongs to no device, and outlives it.
using Draw = std::function<Image()>;

struct Subject {
  const char* name;
  Draw (*open)(const Device& device);
};

const Image& picture() {
  static const Image noise = testing::noise(size, 1, true);
  return noise;
}

const Stack& effects() {
  static const Stack stack = [] {
    Stack made;
    unwrap(made.add("sepia"));
    return made;
  }();
  return stack;
}

template <class Render>
Draw into_image(const Render& render) {
  return [render] {
    Image result{.size = size};
    unwrap(render(result));
    return result;
  };
}

template <class Record>
Draw onto_canvas(const Device& device, const Record& record) {
  return [record, canvas = unwrap(Canvas::create(device, size))] {
    unwrap(canvas.draw([&](WGPUCommandEncoder encoder, const FrameTexture& target) {
      return record(encoder, target).transform([](const auto&) {});
    }));
    return unwrap(canvas.read());
  };
}

Draw live_effects(const Device& device) {
  const auto renderer = std::make_shared<Renderer>(device);
  const Canvas source = unwrap(Canvas::create(device, picture()));
  return onto_canvas(device, [=](WGPUCommandEncoder encoder, const FrameTexture& target) {
    return renderer->record(encoder, effects(), {.source = source.texture(), .target = target});
  });
}

Draw images(const Device& device) {
  const auto renderer = std::make_shared<ImageRenderer>(device);
  return into_image([=](Image& result) { return renderer->render(effects(), picture(), result); });
}

Draw filters(const Device& device) {
  const auto renderer = std::make_shared<FilterRenderer>(device);
  return into_image([=](Image& result) { return renderer->render({{"sepia"}}, picture(), result); });
}

Draw layers(const Device& device) {
  static LayerTree tree = [] {
    LayerTree made;
    const LayerId layer = unwrap(made.add(made.root(), {0, 0, 32, 32}));
    unwrap(made.set_content(layer, std::make_shared<const Image>(picture())));
    unwrap(made.set_style_json(layer, R"json({"filter": "sepia(1)"})json"));
    return made;
  }();
  const auto compositor = std::make_shared<Compositor>(device, CompositorDesc{.offline = true});
  return into_image([=](Image& result) { return compositor->render(tree, result); });
}

Draw scenes(const Device& device) {
  static const SceneFile file =
      unwrap(SceneFile::from_text("empty.scene.toml", "gi = 'forward'\n[environment]\ncolor = 'teal'"));
  const auto renderer = std::make_shared<SceneRenderer>(device, RendererDesc{.offline = true});
  return into_image([=](Image& result) { return renderer->render(file.scene(), {.samples = 1}, result); });
}

Draw stages(const Device& device) {
  static const StageFile file = unwrap(StageFile::parse("version = 1", "empty.stage.toml", Library()));
  const auto renderer = std::make_shared<StageRenderer>(device, RendererDesc{.offline = true});
  return into_image([=](Image& result) { return renderer->render(file.stage(), result, 0); });
}

Draw dear_imgui(const Device& device) {
  [[maybe_unused]] static const ImGuiContext* context = ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().DisplaySize = ImVec2(size.width, size.height);
  const auto backend = std::make_shared<imgui::Backend>(unwrap(imgui::Backend::create(device, {.offline = true})));
  return onto_canvas(device, [=](WGPUCommandEncoder encoder, const FrameTexture& target) {
    ImGui::NewFrame();
    ImGui::GetBackgroundDrawList()->AddText({2, 2}, IM_COL32_WHITE, "Hi");
    ImGui::Render();
    return backend->record(encoder, target);
  });
}

/// A host's device, whose errors go to the host.
Device borrow_new_device() {
  WGPUAdapter adapter = testing::shared_gpu().adapter;
  const WGPUDeviceDescriptor desc{.deviceLostCallbackInfo = {.callback = [](const WGPUDevice*, WGPUDeviceLostReason,
                                                                            WGPUStringView, void*, void*) {}},
                                  .uncapturedErrorCallbackInfo = {.callback = [](const WGPUDevice*, WGPUErrorType,
                                                                                 WGPUStringView, void*, void*) {}}};
  const auto keep = [](WGPURequestDeviceStatus, WGPUDevice opened, WGPUStringView, void* out, void*) {
    *static_cast<gpu::DeviceHandle*>(out) = gpu::DeviceHandle(opened);
  };
  gpu::DeviceHandle device;
  wgpuAdapterRequestDevice(adapter, &desc, {.callback = keep, .userdata1 = &device});
  return unwrap(Device::borrow(device, adapter));
}

template <class Call>
void expect_device_error(const Call& call) {
  const Result<Image> result = capture(call);
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().code, Code::device) << to_string(result.error());
}

class LostDevice : public ::testing::TestWithParam<Subject> {};

TEST_P(LostDevice, IsAnErrorAndANewOneDrawsTheSame) {
  const auto open = GetParam().open;
  std::vector<Image> pictures;
  for (const bool borrowed : {false, true}) {
    const Device device = borrowed ? borrow_new_device() : unwrap(Device::create());
    {
      const Draw draw = open(device);
      pictures.push_back(draw());
      wgpuDeviceDestroy(device.handle());
      expect_device_error(draw);
      expect_device_error(draw);
    }
    expect_device_error([&] { return open(device)(); });
  }
  EXPECT_TRUE(testing::same_picture(pictures[0], pictures[1]));
}

INSTANTIATE_TEST_SUITE_P(EachRenderer, LostDevice,
                         ::testing::Values(Subject{"effects", live_effects}, Subject{"images", images},
                                           Subject{"filters", filters}, Subject{"layers", layers},
                                           Subject{"scenes", scenes}, Subject{"stages", stages},
                                           Subject{"imgui", dear_imgui}),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace lacquer
