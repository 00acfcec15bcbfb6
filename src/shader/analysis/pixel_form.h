#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>

namespace lacquer::ir {

/// What is known of one scalar: that it is a sum of small multiples of 1, the pixel's column (or row), the image's
/// width (or height), and those two over the width. By default nothing is. Anything done to an unknown gives an
/// unknown.
class PixelForm {
 public:
  static PixelForm number(double value);
  static PixelForm pixel(int axis);
  static PixelForm size(int axis);
  static PixelForm centre(int axis) { return pixel(axis) + number(0.5); }
  static PixelForm uv(int axis) { return centre(axis) / size(axis); }
  /// Not a form, but a value to follow: it lasts through copies, and no arithmetic.
  static PixelForm own_alpha() {
    PixelForm form;
    form.own_alpha_ = true;
    return form;
  }

  PixelForm operator+(const PixelForm& other) const;
  PixelForm operator-(const PixelForm& other) const { return *this + other * number(-1); }
  PixelForm operator*(const PixelForm& other) const;
  PixelForm operator/(const PixelForm& other) const;
  PixelForm floor() const;
  /// Itself if it is never negative, or else unknown.
  PixelForm if_not_negative() const;

  /// Its value, if that is the same for every pixel and size.
  std::optional<double> as_number() const { return known_ && axis_ < 0 ? std::optional(terms_[0][1]) : std::nullopt; }

  auto operator<=>(const PixelForm&) const = default;

 private:
  /// By power of the pixel, 0 or 1; then by power of the size, from -1 to 1.
  using Terms = std::array<std::array<double, 3>, 2>;

  /// Unknown unless both are known, on one axis, and `terms` are tame.
  static PixelForm from(const Terms& terms, const PixelForm& a, const PixelForm& b);

  bool known_ = false;
  bool own_alpha_ = false;
  bool rounded_ = false;   ///< A division went into it, so floats hold it only nearly.
  std::int8_t axis_ = -1;  ///< Of a form that is not a plain number.
  Terms terms_{};
};

}  // namespace lacquer::ir
