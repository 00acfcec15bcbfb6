#include "media/output_plan.h"

#include <algorithm>

#include "base/failure.h"
#include "media/profile.h"

namespace lacquer::media {
namespace {

using enum FileFormat;

bool can_carry_profile(FileFormat format, const Description& source) {
  if (!source.profile || format == gif || format == radiance) return false;
  const ColorProfile& profile = *source.profile;
  if (profile.origin == format) return true;
  if (is_video(format)) return is_video(profile.origin);
  if (format == exr || source.hdr) return false;
  // An odd curve alone holds no colour that sRGB lacks, and many viewers would ignore it.
  return profile.near_srgb_curve || !profile.srgb_primaries;
}

Depth stored_depth(FileFormat format, Depth source, bool deep_video) {
  switch (format) {
    case png: return source == Depth::uint8 ? Depth::uint8 : Depth::uint16;
    case tiff: return source;
    case exr: return source == Depth::uint8 || source == Depth::float16 ? Depth::float16 : Depth::float32;
    case radiance: return Depth::float32;
    case jpeg:
    case webp:
    case gif: return Depth::uint8;
    // Deep video stays deep. Video made from a deep still is 8-bit, which every player shows.
    default: return deep_video ? Depth::uint16 : Depth::uint8;
  }
}

}  // namespace

OutputPlan::OutputPlan(const std::filesystem::path& path, Description described, const WriteOptions& options)
    : format(format_to_write(path)),
      source(std::move(described)),
      options(options),
      carries_profile(can_carry_profile(format, source)),
      holds_alpha(format != jpeg && format != radiance && (!is_video(format) || format == gif || format == webm)) {
  if (options.quality && (*options.quality < 1 || *options.quality > 100))
    fail(Code::bad_value, {}, fmt::format("the quality is {}, but must be from 1 to 100", *options.quality));

  const bool hdr_signal = carries_profile && source.profile->transfer.hdr;
  stored.depth = stored_depth(format, source.depth, hdr_signal || (carries_profile && source.depth != Depth::uint8));
  stored.format = pixel_format_for(stored.depth);
  // A float TIFF is linear unless a profile says otherwise.
  const bool linear = is_float(stored.depth) && !(carries_profile && source.profile->near_srgb_curve);
  stored.hdr = linear || hdr_signal;
  stored.encoding.space = linear ? ColorSpace::linear : ColorSpace::srgb;
  if (format == exr || format == radiance) stored.encoding.alpha = AlphaMode::premultiplied;
  if (format == tiff) stored.encoding.alpha = source.alpha;
}

OutputFormat OutputPlan::wanted() const {
  OutputFormat wanted = stored;
  const ColorProfile* profile = source.profile.get();
  if (!profile) return wanted;
  const bool converts = carries_profile
                            ? !profile->near_srgb_curve && format != exr
                            : !profile->srgb_primaries || (profile->near_srgb_curve && !profile->srgb_curve);
  if (converts) {
    wanted.format = PixelFormat::rgba32f;
    wanted.encoding.space = profile->working_space();
    // The file's own alpha form belongs to its own numbers, and is applied after the curves.
    if (!profile->transfer.to_light.empty()) wanted.encoding.alpha = AlphaMode::straight;
  }
  return wanted;
}

Conversion OutputPlan::conversion(Encoding encoding, std::size_t pixel_count, bool flatten) const {
  Conversion conversion(encoding.alpha, pixel_count);
  Rgb background = options.background;
  const auto linearize = [&] { std::ranges::transform(background, background.begin(), srgb_to_linear); };

  if (carries_profile && !source.profile->near_srgb_curve && flatten) {
    // The file's numbers are not sRGB, so the background goes in while they are still light.
    conversion.change_space(std::exchange(encoding.space, ColorSpace::linear), ColorSpace::linear);
    linearize();
    conversion.flatten(background);
    flatten = false;
  }
  if (carries_profile) {
    source.profile->encode(conversion, encoding.space);
  } else if (source.profile) {
    source.profile->to_srgb(conversion, encoding.space, stored.encoding.space);
  } else {
    conversion.change_space(encoding.space, stored.encoding.space);
  }

  if (flatten) {
    if (stored.encoding.space == ColorSpace::linear) linearize();
    conversion.flatten(background);
  } else {
    conversion.change_alpha(stored.encoding.alpha);
  }
  if (format == radiance) conversion.clamp(1e38f);  // A shared exponent has no sign, and no infinity.
  if (stored.depth == Depth::uint16) conversion.clamp(1);
  return conversion;
}

Result<OutputFormat> output_format(const std::filesystem::path& path, const Description& source) {
  return capture([&] { return OutputPlan(path, source).wanted(); });
}

}  // namespace lacquer::media
