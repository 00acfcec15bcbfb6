#include <lacquer/image_renderer.h>

#include <algorithm>

#include "c/handles.h"

using namespace lacquer;
using namespace lacquer::c;

struct LacquerRenderer {
  Device device;
  Renderer for_textures;
  std::optional<ImageRenderer> for_pixels;
  std::optional<Error> refusal;
};

namespace {

static_assert(std::to_underlying(FrameReport::State::stale) == LACQUER_STALE);

template <class Array>
Array read_floats(const float* numbers) {
  Array read{};
  std::copy_n(numbers, read.size(), read.begin());
  return read;
}

SceneBuffers read_scene(const LacquerSceneBuffers& scene) {
  const auto optional = [](const LacquerTexture& each) {
    return each.texture || each.view ? read_texture(each) : FrameTexture();
  };
  SceneBuffers read{.camera = {.view_from_world = std::to_array(scene.view_from_world),
                               .clip_from_view = std::to_array(scene.clip_from_view),
                               .jitter = std::to_array(scene.jitter)},
                    .depth = optional(scene.depth),
                    .normals = optional(scene.normals),
                    .motion = optional(scene.motion),
                    .ambient = optional(scene.ambient),
                    .reflected = optional(scene.reflected),
                    .reflectance = optional(scene.reflectance)};
  if (scene.previous_clip_from_world)
    read.camera.previous_clip_from_world = read_floats<Mat4>(scene.previous_clip_from_world);
  if (scene.to_sun) read.to_sun = read_floats<Vec3>(scene.to_sun);
  if (scene.sunlight) read.sunlight = read_floats<Vec3>(scene.sunlight);
  return read;
}

Frame read_frame(const LacquerRecordDesc& desc) {
  Frame frame{read_texture(desc.source), read_texture(desc.target), desc.time};
  frame.view = desc.view;
  if (desc.phases) {
    frame.first = read_phase(desc.phases->first);
    frame.last = read_phase(desc.phases->last);
  }
  if (desc.scene) frame.scene = read_scene(*desc.scene);
  return frame;
}

}  // namespace

LacquerError* lacquer_renderer_create(const LacquerDevice* device, uint32_t flags, LacquerRenderer** renderer) {
  return guard([&] {
    auto& result = *GIVEN(renderer);
    const RendererDesc desc{.offline = choice(flags, 0, LACQUER_OFFLINE, "flag") != 0};
    result = new LacquerRenderer{GIVEN(device)->device, Renderer(device->device, desc)};
  });
}

void lacquer_renderer_destroy(LacquerRenderer* renderer) { delete renderer; }

LacquerError* lacquer_renderer_record(LacquerRenderer* renderer, WGPUCommandEncoder encoder, const LacquerStack* stack,
                                      const LacquerRecordDesc* desc, LacquerReport* report) {
  return guard([&] {
    const FrameReport done =
        unwrap(GIVEN(renderer)->for_textures.record(encoder, GIVEN(stack)->stack, read_frame(*GIVEN(desc))));
    if (!report) return;
    *report = {static_cast<uint32_t>(done.state), static_cast<uint32_t>(done.passes),
               done.error ? &renderer->refusal.emplace(*done.error) : nullptr};
  });
}

LacquerError* lacquer_renderer_prepare(LacquerRenderer* renderer, const LacquerStack* stack,
                                       const LacquerRecordDesc* desc) {
  return guard([&] { unwrap(GIVEN(renderer)->for_textures.prepare(GIVEN(stack)->stack, read_frame(*GIVEN(desc)))); });
}

LacquerError* lacquer_renderer_render(LacquerRenderer* renderer, const LacquerStack* stack, const LacquerImage* source,
                                      const LacquerImage* result, double time) {
  return guard([&] {
    const Image from = read_image(*GIVEN(source));
    Image drawn = blank_for(*GIVEN(result), from.size);
    if (!GIVEN(renderer)->for_pixels) renderer->for_pixels.emplace(renderer->device);
    unwrap(renderer->for_pixels->render(GIVEN(stack)->stack, from, drawn, time));
    write_image(drawn, *result);
  });
}

LacquerError* lacquer_renderer_forget_history(LacquerRenderer* renderer, uint32_t view) {
  return guard([&] {
    GIVEN(renderer)->for_textures.forget_history(view);
    if (view == 0 && renderer->for_pixels) renderer->for_pixels->forget_history();
  });
}
