#pragma once

#include <string>

namespace lacquer::media {

/// Whether every strip of a deflated TIFF file matches its checksum, which OpenImageIO does not report.
bool tiff_strips_are_intact(const std::string& file);

}  // namespace lacquer::media
