#include "media/png_file.h"

#include <png.h>

#include <bit>
#include <cstring>
#include <map>

#include "media/cicp.h"

namespace lacquer::media {
namespace {

constexpr std::size_t signature_size = 8;
constexpr std::size_t chunk_overhead = 12;  // Length, type and checksum.

using Chunks = std::map<std::string_view, std::string_view>;

/// In the order of precedence of the PNG specification.
std::optional<ColorProfile> profile_of(Chunks& chunks) {
  if (const std::string_view cicp = chunks["cICP"]; cicp.size() == 4)
    return profile_from_cicp(static_cast<unsigned char>(cicp[0]), static_cast<unsigned char>(cicp[1]), FileFormat::png);
  if (chunks.contains("iCCP") || chunks.contains("sRGB")) return std::nullopt;

  constexpr double unit = 100000;
  const std::uint32_t gamma = big_endian_at(chunks["gAMA"], 0);
  std::optional<Matrix> colorants;
  if (const std::string_view points = chunks["cHRM"]; points.size() == 32) {
    Chromaticities chromaticities;
    for (std::size_t i = 0; i < 8; ++i)
      chromaticities[(i + 6) % 8] = big_endian_at(points, 4 * i) / unit;  // White leads.
    colorants = colorants_of(chromaticities);
  }
  if (gamma == 0 && !colorants) return std::nullopt;
  return ColorProfile(FileFormat::png, gamma ? Transfer::gamma(unit / gamma) : Transfer::srgb(),
                      colorants.value_or(srgb_colorants()));
}

bool describes_color(std::string_view type) {
  return type == "cICP" || type == "mDCV" || type == "sRGB" || type == "gAMA" || type == "cHRM";
}

/// Calls `visit` with the type and the whole of each chunk before the pixels.
template <class Visit>
void for_each_leading_chunk(std::string_view file, Visit visit) {
  for (file.remove_prefix(signature_size); file.size() >= chunk_overhead;) {
    const std::size_t length = big_endian_at(file, 0) + chunk_overhead;
    if (length > file.size() || file.substr(4, 4) == "IDAT") return;
    visit(file.substr(4, 4), file.substr(0, length));
    file.remove_prefix(length);
  }
}

struct Decoder {
  std::string_view unread;
  std::string error;
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, &error,
      [](png_structp png, const char* message) {
        *static_cast<std::string*>(png_get_error_ptr(png)) = message;
        png_longjmp(png, 1);
      },
      [](png_structp, const char*) {});
  png_infop info = png_create_info_struct(png);

  ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }

  static void read(png_structp png, png_bytep to, std::size_t count) {
    std::string_view& unread = static_cast<Decoder*>(png_get_io_ptr(png))->unread;
    if (count > unread.size()) png_error(png, "it ends before its last chunk");
    std::memcpy(to, unread.data(), count);
    unread.remove_prefix(count);
  }

  /// libpng leaves `calls` by a long jump, so they must own nothing.
  template <class Calls>
  bool attempt(Calls calls) {
    if (setjmp(png_jmpbuf(png))) return false;
    calls();
    return true;
  }
};

/// From 16-bit RGBA in the first half of the buffer.
void widen_to_float(Image& image) {
  const std::span samples = view_as<float>(image);
  for (std::size_t i = samples.size(); i-- > 0;) {
    std::uint16_t value = 0;
    std::memcpy(&value, image.pixels.data() + 2 * i, 2);
    samples[i] = static_cast<float>(value) / 65535;
  }
}

}  // namespace

PngChunks read_png_chunks(std::string_view file) {
  PngChunks result;
  Chunks chunks;
  for_each_leading_chunk(file, [&](std::string_view type, std::string_view whole) {
    const bool first = chunks.emplace(type, whole.substr(8, whole.size() - chunk_overhead)).second;
    if (first && describes_color(type)) result.color_chunks += whole;
  });
  result.frames = std::max(big_endian_at(chunks["acTL"], 0), 1u);
  result.profile = profile_of(chunks);
  return result;
}

Channels decode_png(std::string_view file, const std::string& name, Image& image) {
  Decoder decoder{.unread = file};
  if (!decoder.info) throw std::bad_alloc();
  png_structp png = decoder.png;
  png_infop info = decoder.info;
  png_set_read_fn(png, &decoder, Decoder::read);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  if (!decoder.attempt([&] { png_read_info(png, info); })) fail_damaged(name, decoder.error);

  const bool deep = png_get_bit_depth(png, info) == 16;
  const int type = png_get_color_type(png, info);
  const Channels channels{.grey = !(type & PNG_COLOR_MASK_COLOR),
                          .alpha = (type & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS)};
  reshape(image, checked_size(png_get_image_width(png, info), png_get_image_height(png, info), name),
          deep ? PixelFormat::rgba32f : PixelFormat::rgba8);
  std::vector<png_bytep> rows(image.size.height);
  for (std::size_t y = 0; y < rows.size(); ++y)
    rows[y] = view_as<png_byte>(image).data() + y * image.size.width * (deep ? 8 : 4);

  const bool decoded = decoder.attempt([&] {
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    if (std::endian::native == std::endian::little) png_set_swap(png);
    png_read_image(png, rows.data());
    png_read_end(png, nullptr);
  });
  if (!decoded) fail_damaged(name, decoder.error);
  if (deep) widen_to_float(image);
  return channels;
}

void replace_color_chunks(std::vector<unsigned char>& file, std::string_view color_chunks) {
  std::string leading;
  std::size_t old_size = 0;
  for_each_leading_chunk({reinterpret_cast<const char*>(file.data()), file.size()},
                         [&](std::string_view type, std::string_view whole) {
                           old_size += whole.size();
                           if (!describes_color(type)) leading += whole;
                           if (type == "IHDR") leading += color_chunks;
                         });
  const auto start = file.begin() + signature_size;
  file.insert(file.erase(start, start + old_size), leading.begin(), leading.end());
}

}  // namespace lacquer::media
