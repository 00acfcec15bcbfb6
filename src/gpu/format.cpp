#include "gpu/format.h"

#include <algorithm>

#include "base/failure.h"

namespace lacquer::gpu {
namespace {

constexpr FormatInfo formats[] = {
    {WGPUTextureFormat_RGBA16Float, "rgba16float", 8, 0, false, true},
    {WGPUTextureFormat_RGBA32Float, "rgba32float", 16, 0, false, true},
    {WGPUTextureFormat_RG11B10Ufloat, "rg11b10ufloat", 4, 0, false, false},
    {WGPUTextureFormat_RGBA8Unorm, "rgba8unorm", 4, 255, false, true},
    {WGPUTextureFormat_RGBA8UnormSrgb, "rgba8unorm-srgb", 4, 255, true, false},
    {WGPUTextureFormat_BGRA8Unorm, "bgra8unorm", 4, 255, false, false},
    {WGPUTextureFormat_BGRA8UnormSrgb, "bgra8unorm-srgb", 4, 255, true, false},
    {WGPUTextureFormat_RGB10A2Unorm, "rgb10a2unorm", 4, 1023, false, false},
};

}  // namespace

const FormatInfo& format_info(WGPUTextureFormat format) {
  const auto* found = std::ranges::find(formats, format, &FormatInfo::format);
  if (found != std::end(formats)) return *found;
  std::string names;
  for (const FormatInfo& info : formats) names += fmt::format(" {}", info.name);
  fail(Code::unsupported, {}, fmt::format("texture format {:#x} is not supported", std::to_underlying(format)),
       "use one of" + names);
}

WGPUTextureFormat texture_format(PixelFormat format) {
  switch (format) {
    case PixelFormat::rgba8: return WGPUTextureFormat_RGBA8Unorm;
    case PixelFormat::rgba16f: return WGPUTextureFormat_RGBA16Float;
    case PixelFormat::rgba32f: return WGPUTextureFormat_RGBA32Float;
  }
  std::unreachable();
}

}  // namespace lacquer::gpu
