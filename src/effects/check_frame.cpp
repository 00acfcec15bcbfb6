#include "effects/check_frame.h"

#include <cmath>

#include "base/failure.h"
#include "gpu/texture.h"

namespace lacquer {

void check_frame(const gpu::Context& context, const Frame& frame) {
  gpu::check_size(context, frame.source.size);
  gpu::check_size(context, frame.target.size);
  if (!(frame.source.usage & WGPUTextureUsage_TextureBinding))
    fail(Code::bad_value, {}, "the source needs the usage TextureBinding");
  if (!(frame.target.usage & WGPUTextureUsage_RenderAttachment))
    fail(Code::bad_value, {}, "the target needs the usage RenderAttachment");
  if (!std::isfinite(frame.time)) fail(Code::bad_value, {}, "the time is not a finite number");
}

void check_views(WGPUCommandEncoder encoder, const Frame& frame) {
  if (!encoder || !frame.source.view || !frame.target.view) fail(Code::bad_value, {}, "the encoder or a view is null");
  if (frame.source.view == frame.target.view)
    fail(Code::bad_value, {}, "the source and the target must be different textures");
}

}  // namespace lacquer
