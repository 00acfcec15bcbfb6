#include "layers/geometry.h"

#include <cmath>
#include <numbers>

namespace lacquer::layers {
namespace {

constexpr Box everywhere{-1e12, -1e12, 1e12, 1e12};

using Vector = std::array<double, 3>;

/// Turns axis `from` toward axis `to`.
void rotate(Vector& vector, int from, int to, double degrees) {
  const double radians = std::remainder(degrees, 360) * std::numbers::pi / 180;
  // Right angles are exact, so that a card turned by one stays on its pixels.
  const auto exact = [](double value) { return std::abs(value) < 1e-15 ? 0 : value; };
  const double cosine = exact(std::cos(radians));
  const double sine = exact(std::sin(radians));
  const double a = vector[from];
  const double b = vector[to];
  vector[from] = a * cosine - b * sine;
  vector[to] = a * sine + b * cosine;
}

}  // namespace

Box Box::rounded() const { return {std::floor(left), std::floor(top), std::ceil(right), std::ceil(bottom)}; }

Homography Homography::between(const Box& from, const Box& to) {
  const double x = to.width() / from.width();
  const double y = to.height() / from.height();
  return {{{{x, 0, to.left - x * from.left}, {0, y, to.top - y * from.top}, {0, 0, 1}}}};
}

Homography Homography::of(const Transform3d& transform, double width, double height, double scale) {
  std::array<Vector, 3> columns{
      {{transform.scale_x, 0, 0},
       {0, transform.scale_y, 0},
       {transform.translate_x * scale, transform.translate_y * scale, transform.translate_z * scale}}};
  for (Vector& axis : std::span(columns).first(2)) {
    rotate(axis, 1, 2, transform.rotate_x);
    rotate(axis, 2, 0, transform.rotate_y);
    rotate(axis, 0, 1, transform.rotate_z);
  }
  const double nearness = transform.perspective > 0 ? 1 / (std::max(transform.perspective, 1.0) * scale) : 0;
  Homography projected;
  for (std::size_t i = 0; i < 3; ++i) {
    projected.rows[0][i] = columns[i][0];
    projected.rows[1][i] = columns[i][1];
    projected.rows[2][i] -= columns[i][2] * nearness;
  }
  const double x = transform.origin_x * width + transform.origin_offset_x * scale;
  const double y = transform.origin_y * height + transform.origin_offset_y * scale;
  return shift(x, y) * projected * shift(-x, -y);
}

bool Homography::is_whole_shift() const { return *this == shift(std::round(rows[0][2]), std::round(rows[1][2])); }

std::optional<Homography> Homography::inverse() const {
  const auto cofactor = [&](std::size_t row, std::size_t column) {
    const auto at = [&](std::size_t down, std::size_t across) { return rows[(row + down) % 3][(column + across) % 3]; };
    return at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1);
  };
  const double determinant = rows[0][0] * cofactor(0, 0) + rows[0][1] * cofactor(0, 1) + rows[0][2] * cofactor(0, 2);
  if (!std::isfinite(determinant) || std::abs(determinant) < 1e-12) return {};
  Homography result;
  for (std::size_t row = 0; row < 3; ++row)
    for (std::size_t column = 0; column < 3; ++column) result.rows[column][row] = cofactor(row, column) / determinant;
  return result;
}

std::optional<Point> Homography::operator()(Point point) const {
  const auto along = [&](std::size_t row) { return rows[row][0] * point.x + rows[row][1] * point.y + rows[row][2]; };
  const double w = along(2);
  if (!(w > 1e-9)) return {};
  return Point{along(0) / w, along(1) / w};
}

Box Homography::operator()(const Box& box) const {
  if (box.empty()) return {};
  if (is_shift()) return {box.left + rows[0][2], box.top + rows[1][2], box.right + rows[0][2], box.bottom + rows[1][2]};
  Box around{everywhere.right, everywhere.bottom, everywhere.left, everywhere.top};
  int behind = 0;
  for (const double x : {box.left, box.right}) {
    for (const double y : {box.top, box.bottom}) {
      if (const std::optional<Point> at = (*this)(Point{x, y}))
        around = {std::min(around.left, at->x), std::min(around.top, at->y), std::max(around.right, at->x),
                  std::max(around.bottom, at->y)};
      else
        ++behind;
    }
  }
  if (behind == 4) return {};
  return behind > 0 ? everywhere : around & everywhere;
}

Homography operator*(const Homography& second, const Homography& first) {
  Homography product;
  for (std::size_t row = 0; row < 3; ++row) {
    const Vector& by = second.rows[row];
    for (std::size_t i = 0; i < 3; ++i)
      product.rows[row][i] = by[0] * first.rows[0][i] + by[1] * first.rows[1][i] + by[2] * first.rows[2][i];
  }
  return product;
}

Outline::Outline(double box_width, double box_height, const std::array<double, 4>& corner_radii, double scale)
    : width(box_width), height(box_height), radii(corner_radii) {
  for (std::size_t side = 0; side < 4; ++side) {
    const double both = radii[side] + radii[(side + 1) % 4];
    if (both > 0) scale = std::min(scale, (side % 2 == 0 ? width : height) / both);
  }
  for (double& radius : radii) radius *= scale;
}

bool Outline::contains(Point point) const {
  const bool in_box = point.x >= 0 && point.y >= 0 && point.x < width && point.y < height;
  if (!in_box) return false;
  for (std::size_t corner = 0; corner < 4; ++corner) {
    const double x = radii[corner] - (corner == 1 || corner == 2 ? width - point.x : point.x);
    const double y = radii[corner] - (corner >= 2 ? height - point.y : point.y);
    if (x > 0 && y > 0 && std::hypot(x, y) > radii[corner]) return false;
  }
  return true;
}

void Region::add(Box box) {
  if (box.empty()) return;
  box = box.rounded();
  for (;;) {
    auto joined = std::ranges::find_if(boxes_, [&](const Box& each) { return overlap(each, box); });
    if (joined == boxes_.end() && boxes_.size() < max_boxes) break;
    if (joined == boxes_.end())
      joined = std::ranges::min_element(boxes_, {}, [&](const Box& each) { return (each | box).area() - each.area(); });
    box = box | *joined;
    boxes_.erase(joined);
  }
  boxes_.push_back(box);
}

void Region::add(const Region& other, const Homography& map) {
  for (const Box& box : other.boxes_) add(map(box));
}

bool Region::overlaps(const Box& box) const {
  return std::ranges::any_of(boxes_, [&](const Box& each) { return overlap(each, box); });
}

}  // namespace lacquer::layers
