#pragma once

// What OpenImageIO does not offer for JPEG.

#include <lacquer/image.h>

#include <optional>
#include <string_view>

namespace lacquer::media {

/// From the header alone; OpenImageIO decodes a whole progressive file before it tells. Empty if that is damaged.
std::optional<Size> jpeg_size(std::string_view file);

/// Fills `inks`, rgba8 and of the file's size, with CMYK from 0 for none. False if the file is damaged or not CMYK.
bool read_jpeg_inks(std::string_view file, Image& inks);

}  // namespace lacquer::media
