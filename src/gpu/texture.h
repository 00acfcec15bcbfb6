#pragma once

#include <lacquer/image.h>

#include <span>

#include "gpu/context.h"

namespace lacquer::gpu {

/// A two-dimensional texture of one level that can be read, drawn to, copied and, if its format allows, stored to.
struct Texture {
  TextureHandle handle;
  TextureView view;
  Size size;
  WGPUTextureFormat format = WGPUTextureFormat_Undefined;
};

/// Fails for a size that is empty or too large for the device.
void check_size(const Context& context, Size size);

/// It starts as transparent black.
Texture create_texture(const Context& context, Size size, WGPUTextureFormat format);

/// Fills the whole texture from unpadded rows, before any commands that are submitted later.
void upload(const Context& context, const Texture& texture, std::span<const std::byte> pixels);

/// Waits for the GPU, and copies the whole texture into unpadded rows.
void download(const Context& context, const Texture& texture, std::span<std::byte> pixels);

/// Waits for the GPU, and gives the start of a buffer that is made for mapping. The caller unmaps it.
const std::byte* map_for_reading(const Context& context, WGPUBuffer buffer, std::size_t bytes);

}  // namespace lacquer::gpu
