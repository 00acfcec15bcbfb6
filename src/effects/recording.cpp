#include "effects/recording.h"

#include <cmath>

#include "base/failure.h"
#include "gpu/texture.h"

namespace lacquer {

void check_readable(const gpu::Context& context, const FrameTexture& texture, std::string_view name) {
  gpu::check_size(context, texture.size);
  if (!(texture.usage & WGPUTextureUsage_TextureBinding))
    fail(Code::bad_value, {}, fmt::format("the {} needs the usage TextureBinding", name));
}

void check_target(const gpu::Context& context, const FrameTexture& target) {
  gpu::check_size(context, target.size);
  if (!(target.usage & WGPUTextureUsage_RenderAttachment))
    fail(Code::bad_value, {}, "the target needs the usage RenderAttachment");
}

void check_time(double time) {
  if (!std::isfinite(time)) fail(Code::bad_value, {}, "the time is not a finite number");
}

void check_frame(const gpu::Context& context, const Frame& frame) {
  check_readable(context, frame.source, "source");
  check_target(context, frame.target);
  check_time(frame.time);
}

void check_views(WGPUCommandEncoder encoder, const Frame& frame) {
  if (!encoder || !frame.source.view || !frame.target.view) fail(Code::bad_value, {}, "the encoder or a view is null");
  if (frame.source.view == frame.target.view)
    fail(Code::bad_value, {}, "the source and the target must be different textures");
}

graph::Profile profile_with(const gpu::Context& context, std::optional<PassForm> form) {
  graph::Profile profile = graph::profile_for(context);
  profile.form = form.value_or(profile.form);
  return profile;
}

void wait_for(const graph::Schedule& schedule) {
  schedule.wait();
  if (const Diagnostic* error = schedule.error()) throw Failure(*error);
}

}  // namespace lacquer
