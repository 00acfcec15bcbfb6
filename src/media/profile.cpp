#include "media/profile.h"

#include <lcms2.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "media/icc.h"

namespace lacquer::media {
namespace {

Matrix inverse(const Matrix& m) {
  Matrix result;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      const auto at = [&](int down, int across) { return m[(column + down) % 3][(row + across) % 3]; };
      result[row][column] = at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
    }
  }
  const double determinant = m[0][0] * result[0][0] + m[0][1] * result[1][0] + m[0][2] * result[2][0];
  for (auto& row : result)
    for (double& value : row) value /= determinant;
  return result;
}

Matrix matrix_to_srgb(const Matrix& colorants) {
  const Matrix from_xyz = inverse(srgb_colorants());
  Matrix result{};
  for (int row = 0; row < 3; ++row)
    for (int column = 0; column < 3; ++column)
      for (int k = 0; k < 3; ++k) result[row][column] += from_xyz[row][k] * colorants[k][column];
  return result;
}

double distance(const Matrix& a, const Matrix& b) {
  double largest = 0;
  for (int i = 0; i < 9; ++i) largest = std::max(largest, std::abs(a[i / 3][i % 3] - b[i / 3][i % 3]));
  return largest;
}

/// The largest error, in sRGB values from 0 to 1, from taking the file's numbers for sRGB.
double distance_from_srgb(const Transfer& transfer) {
  double largest = transfer.to_light.empty() ? 1 : 0;
  for (const Curve& curve : transfer.to_light)
    for (int i = 0; i <= 32; ++i) largest = std::max(largest, std::abs(linear_to_srgb(curve(i / 32.0)) - i / 32.0));
  return largest;
}

/// Only HLG needs these, and it always has the primaries of BT.2020.
constexpr Rgb bt2020_luminance{0.2627f, 0.6780f, 0.0593f};

}  // namespace

Transfer Transfer::srgb() { return {.to_light = {srgb_to_linear}, .from_light = {linear_to_srgb}}; }

Transfer Transfer::gamma(double exponent) {
  if (exponent == 1) return {};
  const auto power = [](double p) { return [p](double x) { return std::pow(std::max(x, 0.0), p); }; };
  return {.to_light = {power(exponent)}, .from_light = {power(1 / exponent)}};
}

ColorProfile::ColorProfile(FileFormat origin, Transfer transfer, const Matrix& colorants)
    : origin(origin),
      transfer(std::move(transfer)),
      colorants(colorants),
      srgb_primaries(distance(colorants, srgb_colorants()) < 0.001),
      srgb_curve(distance_from_srgb(this->transfer) < 0.002),
      near_srgb_curve(distance_from_srgb(this->transfer) < 0.04) {}

void ColorProfile::decode(Conversion& conversion) const {
  if (near_srgb_curve) return;
  conversion.apply_curves(transfer.to_light);
  if (transfer.luminance_exponent != 1) conversion.apply_luminance_power(bt2020_luminance, transfer.luminance_exponent);
}

void ColorProfile::encode(Conversion& conversion, ColorSpace from) const {
  conversion.change_space(from, working_space());
  if (near_srgb_curve) return;
  if (transfer.luminance_exponent != 1)
    conversion.apply_luminance_power(bt2020_luminance, 1 / transfer.luminance_exponent);
  conversion.apply_curves(transfer.from_light);
}

void ColorProfile::to_srgb(Conversion& conversion, ColorSpace from, ColorSpace to) const {
  if (near_srgb_curve && !srgb_curve) {
    conversion.change_space(from, ColorSpace::srgb);
    conversion.apply_curves(transfer.to_light);
    from = ColorSpace::linear;
  }
  if (!srgb_primaries) {
    conversion.change_space(std::exchange(from, ColorSpace::linear), ColorSpace::linear);
    conversion.apply_matrix(matrix_to_srgb(colorants));
  }
  conversion.change_space(from, to);
}

std::optional<Matrix> colorants_of(const Chromaticities& chromaticities) {
  const auto point = [&](int i) { return cmsCIExyY{chromaticities[2 * i], chromaticities[2 * i + 1], 1}; };
  const cmsCIExyY white = point(3);
  const cmsCIExyYTRIPLE primaries{point(0), point(1), point(2)};
  if (!(white.y > 0)) return std::nullopt;
  const IccHandle profile(cmsCreateRGBProfile(&white, &primaries, nullptr));
  return profile ? read_colorants(profile) : std::nullopt;
}

const Matrix& srgb_colorants() {
  static const Matrix colorants = *colorants_of(srgb_chromaticities);
  return colorants;
}

}  // namespace lacquer::media
