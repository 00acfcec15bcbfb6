#pragma once

#include <lacquer/media/formats.h>

#include <string>
#include <vector>

namespace lacquer::media {

struct ImageFile {
  /// Upright. rgba8 for 8-bit files, rgba16f for half floats, rgba32f for the rest and after a colour conversion.
  Image image;
  Description description;
  std::vector<std::string> warnings;  ///< What the file holds and `image` does not, such as further frames or channels.
};

struct ReadOptions {
  /// Applies the colour profile instead of carrying it. For a picture that is mixed with others, such as a texture.
  bool convert_to_srgb = false;
  /// Ignores the colour profile and the orientation that the file states.
  bool as_stored = false;
};

/// Reads PNG, JPEG, WebP, TIFF, EXR, Radiance HDR or GIF, whichever the content is. Safe to call from many threads.
[[nodiscard]] Result<ImageFile> read_image(const std::filesystem::path& path, const ReadOptions& options = {});
/// The same for the bytes of a PNG, JPEG or WebP file. Errors give `name` as the file.
[[nodiscard]] Result<ImageFile> decode_image(std::string_view bytes, const std::string& name,
                                             const ReadOptions& options = {});

/// Writes the format that the extension names, whole or not at all. Safe to call from many threads.
/// `image` is scratch space for the writer: move it in to save a copy.
[[nodiscard]] Result<> write_image(const std::filesystem::path& path, Image image, const Description& source = {},
                                   const WriteOptions& options = {});

}  // namespace lacquer::media
