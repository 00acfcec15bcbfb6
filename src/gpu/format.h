#pragma once

#include <lacquer/image.h>
#include <webgpu.h>

#include <string_view>

namespace lacquer::gpu {

struct FormatInfo {
  WGPUTextureFormat format;
  std::string_view name;  ///< As WebGPU and WGSL spell it.
  std::uint32_t bytes;    ///< For each pixel.
  float highest_code;     ///< Of a colour channel; 0 for floats.
  bool srgb;              ///< The hardware applies the sRGB curve, so shaders see linear light.
  bool storage;           ///< Compute shaders can write it on any device.
};

/// Fails for a format that is not a colour format of floats.
const FormatInfo& format_info(WGPUTextureFormat format);

WGPUTextureFormat texture_format(PixelFormat format);

}  // namespace lacquer::gpu
