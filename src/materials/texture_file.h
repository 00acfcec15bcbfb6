#pragma once

#include <lacquer/library.h>
#include <lacquer/texture_data.h>

namespace lacquer {

/// A `.rmip` file, or any image that the library can read. It is not cached.
TextureRef read_texture(const std::string& path, TextureRole role, TextureData::Kind kind, const LibraryDesc& library);

/// Opaque white, for a node that names no file. Always the same one for a kind.
const TextureRef& white_texture(TextureData::Kind kind);

}  // namespace lacquer
