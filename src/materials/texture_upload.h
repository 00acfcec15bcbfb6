#pragma once

#include <lacquer/texture_data.h>

#include "gpu/context.h"

namespace lacquer {

/// A view of all its levels, in the dimension of its kind. Fails if the device cannot hold it.
gpu::TextureView upload_texture(const gpu::Context& context, const TextureData& texture);

gpu::Sampler make_sampler(const gpu::Context& context, const MaterialTexture& texture);

WGPUTextureViewDimension view_dimension(TextureData::Kind kind);

}  // namespace lacquer
