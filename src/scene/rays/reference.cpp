#include "scene/rays/reference.h"

#include "scene/rays/frame.h"

namespace lacquer::scene::rays {

Reference::Reference(const gpu::Context& context, Size picture)
    : size(picture),
      picture_(gpu::create_texture(context, size, WGPUTextureFormat_RGBA16Float)),
      mean_(create_image(context, size, WGPUTextureFormat_RGBA32Float)),
      spare_(create_image(context, size, WGPUTextureFormat_RGBA32Float)),
      frames_(context, WGPUBufferUsage_Uniform) {}

void Reference::record(const Kernels& kernels, const BeginPass& begin, Resources resources, const CameraView& camera,
                       bool sky_is_visible, std::uint32_t wanted, std::uint32_t most) {
  if (camera.view_from_world != camera_.view_from_world || camera.clip_from_view != camera_.clip_from_view) forget();
  camera_ = camera;

  std::vector<FrameUniforms> frames;
  while (samples_ < wanted && frames.size() < most)
    frames.push_back({.index = samples_++, .sky_is_visible = sky_is_visible});
  frames_.write(frames);
  resources.set("new_picture", picture_.view);
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    std::swap(mean_, spare_);
    resources.set("frame", frames_.item<FrameUniforms>(frame));
    resources.set("previous_mean", spare_);
    resources.set("new_mean", mean_);
    kernels[Step::reference].dispatch(begin, resources, {size.width, size.height, 1});
  }
}

}  // namespace lacquer::scene::rays
