#pragma once

// PNG with libpng. OpenImageIO lets that library print its errors, hides cHRM and writes colour chunks of its own.

#include "media/pixels.h"
#include "media/profile.h"

namespace lacquer::media {

struct PngChunks {
  std::uint32_t frames = 1;             ///< More in an animated PNG.
  std::optional<ColorProfile> profile;  ///< From cICP, or gAMA and cHRM, unless iCCP or sRGB ranks higher.
  std::string color_chunks;             ///< Those that describe colour, but for iCCP, whole and as they were.
};

PngChunks read_png_chunks(std::string_view file);

/// Fills `image` with the numbers as stored, and gives the channels that the file has. Fails if it is damaged.
Channels decode_png(std::string_view file, const std::string& name, Image& image);

/// Replaces the chunks that `PngChunks::color_chunks` would hold.
void replace_color_chunks(std::vector<unsigned char>& file, std::string_view color_chunks);

}  // namespace lacquer::media
