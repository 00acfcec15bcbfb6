#pragma once

#include "media/conversion.h"
#include "media/file_format.h"

namespace lacquer::media {

/// How a picture that came from `source` is stored in one output file, be it an image or a video.
struct OutputPlan {
  OutputPlan(const std::filesystem::path& path, Description source, const WriteOptions& options = {});

  /// What the caller should render.
  OutputFormat wanted() const;
  /// From pixels in `encoding` to the numbers that the file holds.
  Conversion conversion(Encoding encoding, std::size_t pixel_count, bool flatten) const;

  FileFormat format;
  Description source;
  WriteOptions options;
  bool carries_profile;  ///< If not, the source's profile is applied and the file is sRGB.
  bool holds_alpha;
  OutputFormat stored;  ///< What the encoder takes. Its `encoding.space` is moot if the profile is carried.
};

}  // namespace lacquer::media
