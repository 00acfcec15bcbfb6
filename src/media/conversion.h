#pragma once

#include <lacquer/image.h>

#include <array>
#include <functional>
#include <span>

namespace lacquer::media {

using Rgb = std::array<float, 3>;
using Rgba = std::array<float, 4>;
using Matrix = std::array<std::array<double, 3>, 3>;  ///< By rows.
using Curve = std::function<double(double)>;
/// One curve for all of red, green and blue, or one each. None leaves values as they are.
using Curves = std::vector<Curve>;

/// A chain of colour operations on the CPU, for what a file needs beyond an `Encoding`.
class Conversion {
 public:
  /// `pixel_count` is roughly how many pixels will pass, which decides whether curves are worth a table.
  Conversion(AlphaMode alpha, std::size_t pixel_count) : alpha_(alpha), pixel_count_(pixel_count) {}

  void apply_curves(const Curves& curves);
  void apply_matrix(const Matrix& matrix);
  /// Raises the luminance, a sum of the channels by `weights`, to `exponent` and keeps the chromaticity.
  void apply_luminance_power(Rgb weights, double exponent);
  void change_space(ColorSpace from, ColorSpace to);
  void change_alpha(AlphaMode to);
  /// Composites over `background`, which is in the space that the chain has reached.
  void flatten(Rgb background);
  /// To 0 and `highest`. NaN becomes 0.
  void clamp(float highest);

  /// The form of alpha that the chain has reached.
  AlphaMode alpha() const { return alpha_; }

  /// Converts `image` and stores it as `format`. `scratch` is left holding a buffer that a later call can use again.
  void run(Image& image, PixelFormat format, Image& scratch) const;

 private:
  template <class Operation>
  void add(Operation operation);

  std::vector<std::function<void(std::span<Rgba>)>> steps_;
  AlphaMode alpha_;
  std::size_t pixel_count_;
};

}  // namespace lacquer::media
