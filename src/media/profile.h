#pragma once

#include <string>

#include "media/conversion.h"
#include "media/file_format.h"

namespace lacquer::media {

/// CIE x and y of red, green, blue and white.
using Chromaticities = std::array<double, 8>;
inline constexpr Chromaticities srgb_chromaticities{0.64, 0.33, 0.30, 0.60, 0.15, 0.06, 0.3127, 0.3290};

/// How a file's numbers stand for light. With no curves, they are in proportion to it.
struct Transfer {
  Curves to_light;
  Curves from_light;
  double luminance_exponent = 1;  ///< Applied after `to_light`: the system gamma of HLG.
  bool hdr = false;               ///< Light passes 1, which is diffuse white.

  static Transfer srgb();
  static Transfer gamma(double exponent);
};

/// An RGB or grey colour space: curves, then a matrix.
///
/// Decoded pixels keep its primaries. They keep its curves too if those are close enough to pass for sRGB, and are
/// otherwise made linear. Both are lossless, so a file can be written back with the numbers that it came with.
struct ColorProfile {
  /// `colorants` takes linear RGB to XYZ, adapted to D50 as in ICC profiles.
  ColorProfile(FileFormat origin, Transfer transfer, const Matrix& colorants);

  FileFormat origin;
  Transfer transfer;
  Matrix colorants;
  bool srgb_primaries;
  bool srgb_curve;         ///< The same to within rounding.
  bool near_srgb_curve;    ///< As gamma 2.2 is.
  std::string icc;         ///< As the file held it, if it did.
  int primaries_code = 2;  ///< With `transfer_code`, the tags of a video (ITU-T H.273). 2 is "unspecified".
  int transfer_code = 2;

  bool is_srgb() const { return srgb_primaries && srgb_curve; }
  /// The space of decoded pixels.
  ColorSpace working_space() const { return near_srgb_curve ? ColorSpace::srgb : ColorSpace::linear; }

  /// Adds the steps from the file's numbers to `working_space`.
  void decode(Conversion& conversion) const;
  /// Adds the steps from decoded pixels, now in `from`, back to the file's numbers.
  void encode(Conversion& conversion, ColorSpace from) const;
  /// Adds the steps from decoded pixels, now in `from`, to true sRGB primaries in `to`.
  void to_srgb(Conversion& conversion, ColorSpace from, ColorSpace to) const;
};

/// Empty if the three primaries enclose no colours.
std::optional<Matrix> colorants_of(const Chromaticities& chromaticities);
const Matrix& srgb_colorants();

}  // namespace lacquer::media
