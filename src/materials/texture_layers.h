#pragma once

#include "materials/texel_codec.h"

namespace lacquer {

/// Cuts one picture into the faces, layers or slices of a texture's first level. Fails for a shape that is no cube.
TextureData cut_into_layers(const Image& image, const TexelCodec& codec, TextureData::Kind kind);

}  // namespace lacquer
