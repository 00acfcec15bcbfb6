#pragma once

#include <lacquer/diagnostic.h>
#include <lacquer/image.h>

#include <array>
#include <filesystem>
#include <memory>
#include <optional>

namespace lacquer::media {

/// Larger pictures are refused from their header, before any memory is set aside for them.
inline constexpr std::uint32_t max_side = 16384;
inline constexpr std::size_t max_pixels = std::size_t{1} << 27;

enum class FileKind { other, image, video };

/// By extension alone, in any letter case. GIF is video.
[[nodiscard]] FileKind file_kind(const std::filesystem::path& path);

/// How a file stores each channel. Fewer than 8 bits count as `uint8`, and 9 to 15 as `uint16`.
enum class Depth { uint8, uint16, float16, float32 };

struct ColorProfile;
struct Metadata;

/// What a source file was like, so that the output can be like it. The default suits a picture that has no source.
struct Description {
  Depth depth = Depth::uint8;
  bool has_alpha = false;
  bool grey = false;
  bool hdr = false;  ///< Linear light that may pass 1, and needs tone mapping for a display-referred output.
  AlphaMode alpha = AlphaMode::straight;
  /// The pixels keep the primaries of this profile, and the writer embeds or applies it. Null means sRGB.
  std::shared_ptr<const ColorProfile> profile;
  std::shared_ptr<const Metadata> metadata;  ///< EXIF, resolution, EXR windows and so on. May be null.
};

/// The pixels that a writer takes with the least work and no loss. It converts any others.
struct OutputFormat {
  PixelFormat format = PixelFormat::rgba8;
  Encoding encoding;
  bool hdr = false;            ///< If false, the output is display-referred, and clips at 1.
  Depth depth = Depth::uint8;  ///< What the file will hold, which tells whether to dither.
};

/// For an image or a video at `path` that is made from `source`. Fails for an extension that cannot be written.
[[nodiscard]] Result<OutputFormat> output_format(const std::filesystem::path& path, const Description& source = {});

struct WriteOptions {
  /// 1 to 100, for JPEG, WebP, H.264 and VP9. By default WebP is lossless and the others are close to it.
  std::optional<int> quality;
  /// What shows through transparent pixels in a format that has no alpha: sRGB, 0 to 1.
  std::array<float, 3> background{0, 0, 0};
};

}  // namespace lacquer::media
