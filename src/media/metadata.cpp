#include "media/metadata.h"

#include <algorithm>
#include <limits>

#include "base/text.h"

namespace lacquer::media {
namespace {

/// Whether an attribute tells how the source was stored, rather than what it shows.
bool describes_storage(std::string_view name) {
  constexpr std::string_view prefixes[] = {"oiio:",
                                           "gif:",
                                           "hdr:",
                                           "jpeg:",
                                           "openexr:",
                                           "png:",
                                           "tiff:",
                                           "webp:",
                                           "iccprofile",
                                           "cicp",
                                           "compression",
                                           "planarconfig",
                                           "thumbnail_",
                                           "orientation",
                                           "exif:orientation",
                                           "exif:pixelxdimension",
                                           "exif:pixelydimension",
                                           "exif:ycbcr",
                                           "exif:photometric",
                                           "exif:compress",
                                           "framespersecond",
                                           "textureformat",
                                           "chunkcount",
                                           "multiview"};
  const std::string lower = to_lower(name);
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return lower.starts_with(prefix); });
}

bool is_png_keyword(std::string_view name) {
  return !name.empty() && name.size() < 80 && name[0] > ' ' && name[0] <= '~';
}

void transpose_resolution(OIIO::ImageSpec& spec) {
  const float x = spec.get_float_attribute("XResolution");
  const float y = spec.get_float_attribute("YResolution");
  if (x > 0 && y > 0) {
    spec.attribute("XResolution", y);
    spec.attribute("YResolution", x);
  }
  if (const float aspect = spec.get_float_attribute("PixelAspectRatio"); aspect > 0)
    spec.attribute("PixelAspectRatio", 1 / aspect);
}

}  // namespace

Metadata::Metadata(FileFormat origin, const OIIO::ImageSpec& source, Orientation orientation) : origin(origin) {
  spec.copy_dimensions(source);
  for (const OIIO::ParamValue& attribute : source.extra_attribs)
    if (!describes_storage(attribute.name().string())) spec.extra_attribs.push_back(attribute);
  // EXIF numbers its units, but the writers know them by name.
  if (const int unit = spec.get_int_attribute("ResolutionUnit"))
    spec.attribute("ResolutionUnit", unit == 2 ? "in" : unit == 3 ? "cm" : "none");
  if (orientation.transpose) transpose_resolution(spec);
}

void Metadata::add_to(OIIO::ImageSpec& output, FileFormat format) const {
  // libjpeg ends the process on a segment over 64 KiB, and XMP may spend six bytes on a character.
  std::size_t room = format == FileFormat::jpeg ? 10'000 : std::numeric_limits<std::size_t>::max();
  for (const OIIO::ParamValue& attribute : spec.extra_attribs) {
    const std::size_t size =
        attribute.type() == OIIO::TypeString ? attribute.get_ustring().size() : attribute.datasize();
    if (size > room || (format == FileFormat::png && !is_png_keyword(attribute.name().string()))) continue;
    room -= size;
    output.extra_attribs.add_or_replace(attribute);
  }
  if (origin != FileFormat::exr) return;
  if (format != FileFormat::exr) {
    for (const char* name : {"chromaticities", "colorInteropID", "screenWindowCenter", "screenWindowWidth"})
      output.erase_attribute(name);
  } else if (output.width == spec.width && output.height == spec.height) {
    output.set_roi(spec.roi());
    output.set_roi_full(spec.roi_full());
  }
}

OIIO::TypeDesc sample_type(PixelFormat format) {
  return format == PixelFormat::rgba8     ? OIIO::TypeUInt8
         : format == PixelFormat::rgba16f ? OIIO::TypeHalf
                                          : OIIO::TypeFloat;
}

}  // namespace lacquer::media
