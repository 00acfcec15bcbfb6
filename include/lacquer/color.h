#pragma once

namespace lacquer {

/// How the numbers in an image stand for light. Both have the primaries of sRGB (Rec. 709).
enum class ColorSpace {
  linear,  ///< In proportion to light.
  srgb,    ///< Through the sRGB transfer curve, as displays expect.
};

enum class AlphaMode {
  straight,       ///< Colour is independent of alpha.
  premultiplied,  ///< Colour is already multiplied by alpha.
};

struct Encoding {
  ColorSpace space = ColorSpace::linear;
  AlphaMode alpha = AlphaMode::straight;

  bool operator==(const Encoding&) const = default;
};

/// The sRGB transfer curve (IEC 61966-2-1). Values outside 0 to 1 follow the segment next to them.
[[nodiscard]] double srgb_to_linear(double encoded);
[[nodiscard]] double linear_to_srgb(double light);

}  // namespace lacquer
