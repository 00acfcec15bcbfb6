#include "scene/history.h"

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "base/vectors.h"
#include "effects/recording.h"
#include "gpu/format.h"

namespace lacquer::scene {
namespace {

bool same_entries(const Stack& a, const Stack& b) {
  return std::ranges::equal(a.order(), b.order(), [](const Stack::Placed& one, const Stack::Placed& other) {
    const Entry &x = *one.entry, &y = *other.entry;
    return x.id() == y.id() && x.effect() == y.effect() && x.weight == y.weight && x.enabled == y.enabled &&
           std::ranges::equal(x.held(), y.held());
  });
}

bool holds_hdr(const FrameTexture& target) {
  return gpu::format_info(target.format).highest_code == 0 && target.space != ColorSpace::srgb;
}

}  // namespace

void History::advance(const Scene& scene, const SceneFrame& frame) {
  check_time(frame.time);
  const Camera& new_camera = frame.camera ? *frame.camera : scene.camera;
  SceneBuffers new_buffers{.camera = unwrap(view_of(new_camera, frame.target.size))};
  std::vector<GpuLight> new_lights = pack_lights(scene.lights);
  parts.update(scene.objects);

  if (continues_ && size_ == frame.target.size)
    new_buffers.camera.previous_clip_from_world = to_array(glm::mat4(
        glm::dmat4(to_glm(buffers.camera.clip_from_view)) * glm::dmat4(to_glm(buffers.camera.view_from_world))));
  if (const GpuLight* sun = sun_of(new_lights)) {
    new_buffers.to_sun = to_array(-to_glm(sun->direction));
    new_buffers.sunlight = sun->intensity;
  }
  const bool still = continues_ && !parts.changed() && camera == new_camera && lights == new_lights &&
                     environment_ == scene.environment && size_ == frame.target.size &&
                     (clock.time == frame.time || std::ranges::none_of(parts.parts(), uses_time));
  still_frames = still ? still_frames + 1 : 1;

  const FeedState now = lacquer::advance(continues_ ? std::optional(clock) : std::nullopt,
                                         {.time = frame.time, .pointer = frame.pointer});
  previous_clock = continues_ ? clock : now;
  clock = now;
  camera = new_camera;
  buffers = new_buffers;
  lights = std::move(new_lights);
  environment_ = scene.environment;
  size_ = frame.target.size;
  continues_ = true;
}

void History::forget() {
  parts.forget_motion();
  continues_ = false;
}

bool has_tonemap(const Stack& stack) {
  return std::ranges::any_of(stack.order(),
                             [](const Stack::Placed& each) { return each.entry->effect()->name == "tonemap"; });
}

const Stack& ToneMappedLook::of(const Scene& scene, const FrameTexture& target) {
  if (!scene.tonemap || holds_hdr(target) || has_tonemap(scene.look)) return scene.look;
  if (!source_ || !same_entries(*source_, scene.look)) {
    Stack mapped = scene.look;
    unwrap(mapped.enable("tonemap"));
    mapped_ = std::move(mapped);
    source_ = scene.look;
  }
  return *mapped_;
}

}  // namespace lacquer::scene
