#pragma once

#include <lacquer/media/formats.h>

#include <string>

namespace lacquer::media {

enum class FileFormat { png, jpeg, webp, tiff, exr, radiance, gif, mp4, mov, mkv, webm };

constexpr bool is_video(FileFormat format) { return format >= FileFormat::gif; }

constexpr bool is_float(Depth depth) { return depth == Depth::float16 || depth == Depth::float32; }

/// The smallest format that holds every value of that depth.
constexpr PixelFormat pixel_format_for(Depth depth) {
  return depth == Depth::uint8     ? PixelFormat::rgba8
         : depth == Depth::float16 ? PixelFormat::rgba16f
                                   : PixelFormat::rgba32f;
}

/// The format's name in OpenImageIO if it is an image or GIF, and otherwise in FFmpeg.
const char* library_name(FileFormat format);

/// Fails for an extension that cannot be written.
FileFormat format_to_write(const std::filesystem::path& path);

/// Up to four bytes.
constexpr std::uint32_t big_endian_at(std::string_view bytes, std::size_t at) {
  std::uint32_t value = 0;
  for (const unsigned char byte : bytes.substr(at, 4)) value = value << 8 | byte;
  return value;
}

[[noreturn]] void fail_damaged(const std::string& file, std::string_view cause);

/// Fails for a picture that is empty or past the limits.
Size checked_size(std::int64_t width, std::int64_t height, const std::string& file);

}  // namespace lacquer::media
