#pragma once

// Moves samples about without changing their values.

#include <lacquer/image.h>

#include <span>

namespace lacquer::media {

/// The channels that a file stores for each pixel.
struct Channels {
  bool grey = false;
  bool alpha = true;

  constexpr int count() const { return (grey ? 1 : 3) + (alpha ? 1 : 0); }
};

/// Gives `image` a size and a format, in the memory that it has if that is enough.
void reshape(Image& image, Size size, PixelFormat format);

template <class T>
std::span<T> view_as(Image& image) {
  return {reinterpret_cast<T*>(image.pixels.data()), image.pixels.size() / sizeof(T)};
}
template <class T>
std::span<const T> view_as(const Image& image) {
  return {reinterpret_cast<const T*>(image.pixels.data()), image.pixels.size() / sizeof(T)};
}

/// Spreads `channels`, tightly packed at the start of the buffer, to RGBA.
void unpack(Image& image, Channels channels);
/// The reverse of `unpack`.
void pack(Image& image, Channels channels);

bool is_grey(const Image& image);
/// To within half an 8-bit step, since the weights of a blur rarely add up to exactly 1.
bool is_opaque(const Image& image);

/// What turns stored pixels upright: first the mirrors, then the exchange of x and y.
struct Orientation {
  bool mirror_x = false;
  bool mirror_y = false;
  bool transpose = false;

  static Orientation from_exif(int tag);
  Size upright(Size stored) const { return transpose ? Size{stored.height, stored.width} : stored; }
  bool operator==(const Orientation&) const = default;
};

/// `scratch` is left holding a buffer that a later call can use again.
void make_upright(Image& image, Orientation orientation, Image& scratch);

}  // namespace lacquer::media
