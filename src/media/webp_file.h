#pragma once

#include <lacquer/image.h>

#include <optional>
#include <string>

namespace lacquer::media {

/// The EXIF block of a WebP file, or nothing. OpenImageIO skips those that follow the specification.
std::string read_webp_exif(std::string_view file);

/// Encodes rgba8 pixels, losslessly unless a quality is given. `icc` and `exif` may be empty.
/// OpenImageIO's writer is of no use here: it erases colour under transparent pixels, and leaves out EXIF.
std::string encode_webp(const Image& image, std::optional<int> quality, std::string_view icc, std::string_view exif,
                        const std::string& file);

}  // namespace lacquer::media
