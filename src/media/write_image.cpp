#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/tiffutils.h>
#include <lacquer/media/image_file.h>

#include "base/failure.h"
#include "base/files.h"
#include "base/pixels.h"
#include "media/icc.h"
#include "media/metadata.h"
#include "media/output_plan.h"
#include "media/png_file.h"
#include "media/webp_file.h"

namespace lacquer::media {
namespace {

using enum FileFormat;

constexpr int default_jpeg_quality = 95;
constexpr int png_paeth_filter = 0x80;

void choose_compression(OIIO::ImageSpec& spec, const OutputPlan& plan) {
  switch (plan.format) {
    case png:
      // On photographs, a quarter of the time of the usual level 6, for 4% more bytes.
      spec.attribute("png:filter", png_paeth_filter);
      spec.attribute("png:compressionLevel", 2);
      break;
    case jpeg:
      spec.attribute("compression", fmt::format("jpeg:{}", plan.options.quality.value_or(default_jpeg_quality)));
      spec.attribute("jpeg:subsampling", "4:4:4");
      break;
    case tiff:
      // LZW is five times as fast as zip, but gains nothing on the noisy low bytes of deeper samples.
      spec.attribute("compression", plan.stored.depth == Depth::uint8 ? "lzw" : "zip");
      spec.attribute("tiff:half", 1);
      break;
    case exr: spec.attribute("compression", "zip"); break;
    default: break;
  }
}

OIIO::ImageSpec describe(const Image& image, Channels channels, const OutputPlan& plan) {
  OIIO::ImageSpec spec(static_cast<int>(image.size.width), static_cast<int>(image.size.height), channels.count(),
                       plan.stored.depth == Depth::uint16 ? OIIO::TypeUInt16 : sample_type(image.format));
  if (channels.grey) spec.channelnames.front() = "Y";
  if (channels.alpha) {
    spec.alpha_channel = channels.count() - 1;
    spec.channelnames.back() = "A";
    if (plan.stored.encoding.alpha == AlphaMode::straight) spec.attribute("oiio:UnassociatedAlpha", 1);
  }
  if (plan.source.metadata) plan.source.metadata->add_to(spec, plan.format);
  return spec;
}

std::vector<unsigned char> encode(const Image& image, const OIIO::ImageSpec& spec, FileFormat format,
                                  const std::string& name) {
  std::vector<unsigned char> bytes;
  OIIO::Filesystem::IOVecOutput proxy(bytes);
  const OIIO::ImageOutput::unique_ptr output = OIIO::ImageOutput::create(library_name(format), &proxy);
  if (!output) fail_in(Code::unsupported, name, OIIO::geterror());
  const bool written = output->open(name, spec) &&
                       output->write_image(sample_type(image.format), image.pixels.data()) && output->close();
  const std::string error = output->geterror();
  if (!written) fail_in(Code::io, name, "cannot encode the picture: " + error);
  return bytes;
}

void write(const std::filesystem::path& path, Image& image, const OutputPlan& plan) {
  const std::string name = path.string();
  if (is_video(plan.format)) fail_in(Code::unsupported, name, "this is a video format", "write it with process_video");
  checked_size(image.size.width, image.size.height, name);
  check_pixels(image);

  const Description& source = plan.source;
  const bool transparent = (source.has_alpha && plan.holds_alpha) || !is_opaque(image);
  Image scratch;
  plan.conversion(image.encoding, image.size.area(), transparent && !plan.holds_alpha)
      .run(image, plan.stored.format, scratch);
  const bool holds_grey = plan.format != webp && plan.format != radiance;
  const Channels channels{.grey = source.grey && holds_grey && is_grey(image),
                          .alpha = transparent && plan.holds_alpha};

  // From PNG to PNG, the chunks that a profile came from say it best.
  const bool keeps_chunks = plan.format == png && source.metadata && source.metadata->origin == png;
  const bool embeds_icc = plan.carries_profile && plan.format != exr &&
                          !(source.profile->icc.empty() && (keeps_chunks || source.profile->is_srgb()));
  const std::string icc = embeds_icc ? icc_for(*source.profile, channels.grey) : "";
  OIIO::ImageSpec spec = describe(image, channels, plan);

  if (plan.format == webp) {
    std::vector<char> exif;
    if (source.metadata) OIIO::encode_exif(spec, exif);
    return write_file(path, encode_webp(image, plan.options.quality, icc, {exif.data(), exif.size()}, name));
  }
  if (embeds_icc)
    spec.attribute("ICCProfile", OIIO::TypeDesc(OIIO::TypeDesc::UINT8, static_cast<int>(icc.size())), icc.data());
  choose_compression(spec, plan);
  pack(image, channels);
  std::vector<unsigned char> bytes = encode(image, spec, plan.format, name);
  if (plan.format == png) replace_color_chunks(bytes, keeps_chunks ? source.metadata->png_color_chunks : "");
  write_file(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

Result<> write_image(const std::filesystem::path& path, Image image, const Description& source,
                     const WriteOptions& options) {
  return capture([&] { write(path, image, OutputPlan(path, source, options)); });
}

}  // namespace lacquer::media
