#pragma once

// The textures through which pixels in main memory reach the GPU and come back.

#include <lacquer/frame.h>

#include "gpu/texture.h"

namespace lacquer {

/// Describes `texture` as holding the image, after making it anew if its size or format is another.
FrameTexture texture_for(const gpu::Context& context, gpu::Texture& texture, const Image& image,
                         WGPUTextureFormat format);

/// Waits, and fills `result` from `target`, whose size and format it has.
void submit_and_read(const gpu::Context& context, const gpu::CommandEncoder& encoder, const gpu::Texture& target,
                     Image& result);

}  // namespace lacquer
