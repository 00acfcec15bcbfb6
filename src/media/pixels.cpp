#include "media/pixels.h"

#include <algorithm>
#include <array>

namespace lacquer::media {
namespace {

/// Calls `body` with the value of an opaque alpha sample, in the type of `format`'s samples.
/// Half floats go by their bits, which sort like their values.
template <class Body>
auto with_samples(PixelFormat format, Body body) {
  if (format == PixelFormat::rgba8) return body(std::uint8_t{255});
  if (format == PixelFormat::rgba16f) return body(std::int16_t{0x3C00});
  return body(1.0f);
}

/// Calls `body` with `channels` as template arguments, so that its loop is free of branches. RGBA needs no call.
template <class Body>
void with_channels(Channels channels, Body body) {
  if (channels.grey && channels.alpha) body.template operator()<Channels{true, true}>();
  if (channels.grey && !channels.alpha) body.template operator()<Channels{true, false}>();
  if (!channels.grey && !channels.alpha) body.template operator()<Channels{false, false}>();
}

}  // namespace

void reshape(Image& image, Size size, PixelFormat format) {
  image.size = size;
  image.format = format;
  image.pixels.resize(size.area() * bytes_per_pixel(format));
}

void unpack(Image& image, Channels channels) {
  with_samples(image.format, [&]<class T>(T opaque) {
    with_channels(channels, [&]<Channels C>() {
      T* samples = view_as<T>(image).data();
      for (std::size_t i = image.size.area(); i-- > 0;) {
        const T* from = samples + i * C.count();
        const std::array<T, 4> pixel{from[0], from[C.grey ? 0 : 1], from[C.grey ? 0 : 2],
                                     C.alpha ? from[C.count() - 1] : opaque};
        std::ranges::copy(pixel, samples + i * 4);
      }
    });
  });
}

void pack(Image& image, Channels channels) {
  with_samples(image.format, [&]<class T>(T) {
    with_channels(channels, [&]<Channels C>() {
      T* to = view_as<T>(image).data();
      for (const std::array<T, 4> pixel : view_as<std::array<T, 4>>(image)) {
        to = std::copy_n(pixel.begin(), C.grey ? 1 : 3, to);
        if (C.alpha) *to++ = pixel[3];
      }
    });
  });
}

bool is_grey(const Image& image) {
  return with_samples(image.format, [&]<class T>(T) {
    return std::ranges::all_of(view_as<std::array<T, 4>>(image),
                               [](const auto& pixel) { return pixel[0] == pixel[1] && pixel[1] == pixel[2]; });
  });
}

bool is_opaque(const Image& image) {
  return with_samples(image.format, [&]<class T>(T least) {
    if constexpr (std::is_same_v<T, std::int16_t>) least -= 4;  // Half floats under 1 are 1/2048 apart.
    if constexpr (std::is_same_v<T, float>) least -= 1.0f / 512;
    return std::ranges::all_of(view_as<std::array<T, 4>>(image), [&](const auto& pixel) { return pixel[3] >= least; });
  });
}

Orientation Orientation::from_exif(int tag) {
  return {.mirror_x = tag == 2 || tag == 3 || tag == 7 || tag == 8,
          .mirror_y = tag == 3 || tag == 4 || tag == 6 || tag == 7,
          .transpose = tag >= 5 && tag <= 8};
}

void make_upright(Image& image, Orientation orientation, Image& scratch) {
  if (orientation == Orientation{}) return;
  reshape(scratch, orientation.upright(image.size), image.format);
  scratch.encoding = image.encoding;

  const std::ptrdiff_t stored_width = image.size.width;
  const std::ptrdiff_t stored_height = image.size.height;
  const std::ptrdiff_t origin =
      (orientation.mirror_x ? stored_width - 1 : 0) + (orientation.mirror_y ? (stored_height - 1) * stored_width : 0);
  std::ptrdiff_t step_x = orientation.mirror_x ? -1 : 1;
  std::ptrdiff_t step_y = orientation.mirror_y ? -stored_width : stored_width;
  if (orientation.transpose) std::swap(step_x, step_y);

  with_samples(image.format, [&]<class T>(T) {
    const auto* from = view_as<std::array<T, 4>>(image).data() + origin;
    auto* to = view_as<std::array<T, 4>>(scratch).data();
    const std::ptrdiff_t width = scratch.size.width;
    const std::ptrdiff_t height = scratch.size.height;
    constexpr std::ptrdiff_t band = 64;  // Columns at a time: the rows that a transpose reads stay in the cache.
    for (std::ptrdiff_t left = 0; left < width; left += band) {
      for (std::ptrdiff_t y = 0; y < height; ++y) {
        for (std::ptrdiff_t x = left; x < std::min(left + band, width); ++x)
          to[y * width + x] = from[x * step_x + y * step_y];
      }
    }
  });
  std::swap(image, scratch);
}

}  // namespace lacquer::media
