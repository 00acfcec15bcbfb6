#pragma once

#include <lacquer/layer_style.h>

#include <algorithm>
#include <span>

namespace lacquer::layers {

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  static Box of(Size size) { return {0, 0, static_cast<double>(size.width), static_cast<double>(size.height)}; }

  double width() const { return right - left; }
  double height() const { return bottom - top; }
  /// A box with a side that is not a number is empty too.
  bool empty() const { return !(right > left) || !(bottom > top); }
  double area() const { return empty() ? 0 : width() * height(); }
  Box grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
  /// Outward, to whole pixels.
  Box rounded() const;

  bool operator==(const Box&) const = default;
};

inline Box operator&(const Box& a, const Box& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
}

/// The least box around both.
inline Box operator|(const Box& a, const Box& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
}

inline bool overlap(const Box& a, const Box& b) { return !(a & b).empty(); }

/// A projective map of the plane, which is all that a 3D transform of a flat picture comes to.
struct Homography {
  std::array<std::array<double, 3>, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  static Homography shift(double x, double y) { return {{{{1, 0, x}, {0, 1, y}, {0, 0, 1}}}}; }
  /// Takes one box, which is not empty, onto the other.
  static Homography between(const Box& from, const Box& to);
  /// For a box of that size, in units of which `scale` make a logical pixel.
  static Homography of(const Transform3d& transform, double width, double height, double scale);

  bool is_shift() const { return *this == shift(rows[0][2], rows[1][2]); }
  /// Whether it takes pixels onto pixels.
  bool is_whole_shift() const;
  /// Nothing for a plane that is seen edge on.
  std::optional<Homography> inverse() const;
  /// Nothing for a point that ends up behind the viewer.
  std::optional<Point> operator()(Point point) const;
  /// Around the image of the box. That is a vast box if it reaches behind the viewer.
  Box operator()(const Box& box) const;

  bool operator==(const Homography&) const = default;
};

/// `second` after `first`.
Homography operator*(const Homography& second, const Homography& first);

/// A box at the origin, with round corners.
struct Outline {
  Outline() = default;
  /// Radii that do not fit all shrink in proportion, as in CSS.
  Outline(double box_width, double box_height, const std::array<double, 4>& corner_radii = {}, double scale = 1);

  Box box() const { return {0, 0, width, height}; }
  bool contains(Point point) const;

  double width = 0;
  double height = 0;
  std::array<double, 4> radii{};  ///< Clockwise from the top left.

  bool operator==(const Outline&) const = default;
};

/// Covers all that has been added to it with a few boxes of whole pixels, which do not overlap.
class Region {
 public:
  void add(Box box);
  void add(const Region& other, const Homography& map = {});

  std::span<const Box> boxes() const { return boxes_; }
  bool empty() const { return boxes_.empty(); }
  bool overlaps(const Box& box) const;

 private:
  /// Each costs a look at every child of a picture.
  static constexpr std::size_t max_boxes = 8;

  std::vector<Box> boxes_;
};

}  // namespace lacquer::layers
