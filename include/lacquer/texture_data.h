#pragma once

#include <lacquer/diagnostic.h>
#include <lacquer/image.h>
#include <webgpu.h>

#include <memory>

namespace lacquer {

/// A material's texture in main memory, as the GPU will hold it.
struct TextureData {
  enum class Kind { flat, cube, array, volume };

  Kind kind = Kind::flat;
  Size size;
  std::uint32_t depth = 1;  ///< Faces, layers or slices.
  /// One that any device can filter, or a BC format. It says whether the numbers are sRGB.
  WGPUTextureFormat format = WGPUTextureFormat_RGBA8UnormSrgb;
  std::vector<std::vector<std::byte>> levels;  ///< From the largest. Each holds all its layers, with no padding.
};
using TextureRef = std::shared_ptr<const TextureData>;

enum class TextureRole {
  color,  ///< Decoded as its file says, which for 8 bits is sRGB.
  data,   ///< Its numbers are used as they are.
};

/// With all its mip levels. The layers of an array or a volume are a row or a column of squares; any other picture is
/// one layer. A cube is such a strip of six (+x, -x, +y, -y, +z, -z), a cross, a 2:1 panorama, or one square six times.
[[nodiscard]] Result<TextureRef> make_texture(const Image& image, TextureRole role,
                                              TextureData::Kind kind = TextureData::Kind::flat);

/// A texture, and how it is sampled.
struct MaterialTexture {
  TextureRef data;
  WGPUAddressMode wrap_u = WGPUAddressMode_Repeat;
  WGPUAddressMode wrap_v = WGPUAddressMode_Repeat;
  bool nearest = false;  ///< When magnified. Otherwise it is trilinear and anisotropic.
};

}  // namespace lacquer
