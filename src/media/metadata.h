#pragma once

#include <OpenImageIO/imageio.h>

#include "media/file_format.h"
#include "media/pixels.h"

namespace lacquer::media {

/// What an image file says besides its pixels and their colour space.
struct Metadata {
  /// Keeps what stays true once the pixels are upright and have been changed.
  Metadata(FileFormat origin, const OIIO::ImageSpec& source, Orientation orientation);

  /// Adds what `format` can hold to the description of an output file.
  void add_to(OIIO::ImageSpec& output, FileFormat format) const;

  FileFormat origin;
  OIIO::ImageSpec spec;
  std::string png_color_chunks;
};

OIIO::TypeDesc sample_type(PixelFormat format);

}  // namespace lacquer::media
