#include "shader/analysis/pixel_form.h"

#include <algorithm>
#include <cmath>

namespace lacquer::ir {
namespace {

/// Larger or finer factors could round a position into the next pixel.
bool is_tame(double factor) { return std::abs(factor) <= 4 && factor * 8 == std::trunc(factor * 8); }

bool is_whole(double value) { return value == std::trunc(value); }

}  // namespace

PixelForm PixelForm::number(double value) {
  PixelForm form;
  form.known_ = is_tame(value);
  if (form.known_) form.terms_[0][1] = value;
  return form;
}

PixelForm PixelForm::pixel(int axis) {
  PixelForm form = number(0);
  form.axis_ = static_cast<std::int8_t>(axis);
  form.terms_[1][1] = 1;
  return form;
}

PixelForm PixelForm::size(int axis) {
  PixelForm form = pixel(axis);
  form.terms_ = {{{0, 0, 1}}};
  return form;
}

PixelForm PixelForm::from(const Terms& terms, const PixelForm& a, const PixelForm& b) {
  if (!a.known_ || !b.known_ || (a.axis_ != b.axis_ && std::min(a.axis_, b.axis_) >= 0)) return {};
  if (!std::ranges::all_of(terms[0], is_tame) || !std::ranges::all_of(terms[1], is_tame)) return {};
  PixelForm form = number(terms[0][1]);
  if (terms != form.terms_) form.axis_ = std::max(a.axis_, b.axis_);
  form.terms_ = terms;
  form.rounded_ = terms != Terms{} && (a.rounded_ || b.rounded_ || terms[0][0] != 0 || terms[1][0] != 0);
  return form;
}

PixelForm PixelForm::operator+(const PixelForm& other) const {
  Terms sum = terms_;
  for (std::size_t p = 0; p < 2; ++p)
    for (std::size_t s = 0; s < 3; ++s) sum[p][s] += other.terms_[p][s];
  return from(sum, *this, other);
}

PixelForm PixelForm::operator*(const PixelForm& other) const {
  Terms product{};
  for (std::size_t i = 0; i < 6; ++i) {
    for (std::size_t j = 0; j < 6; ++j) {
      const double factor = terms_[i / 3][i % 3] * other.terms_[j / 3][j % 3];
      if (factor == 0) continue;
      const std::size_t p = i / 3 + j / 3;
      const std::size_t s = i % 3 + j % 3;
      if (p > 1 || s < 1 || s > 3 || (p == 1 && s == 3)) return {};
      product[p][s - 1] += factor;
    }
  }
  return from(product, *this, other);
}

PixelForm PixelForm::operator/(const PixelForm& other) const {
  for (std::size_t s = 0; s < 3; ++s) {
    Terms single{};
    single[0][s] = other.terms_[0][s];
    if (single != other.terms_ || single[0][s] == 0) continue;
    Terms inverse{};
    inverse[0][2 - s] = 1 / single[0][s];
    PixelForm reciprocal = from(inverse, other, other);
    reciprocal.rounded_ |= s != 1;
    return *this * reciprocal;
  }
  return {};
}

PixelForm PixelForm::floor() const {
  const double rest = terms_[0][1];
  if (!known_ || terms_[0][0] != 0 || terms_[1][0] != 0 || !is_whole(terms_[1][1]) || !is_whole(terms_[0][2]))
    return {};
  if (rounded_ && rest - std::floor(rest) != 0.5) return {};
  PixelForm whole = *this;
  whole.terms_[0][1] = std::floor(rest);
  whole.rounded_ = false;
  return whole;
}

PixelForm PixelForm::if_not_negative() const {
  // The size is at least 1, and the pixel runs from 0 to one less.
  const double per_size = terms_[0][2];
  const bool holds = terms_[0][0] == 0 && terms_[1][0] == 0 && per_size >= 0 && terms_[1][1] + per_size >= 0 &&
                     terms_[0][1] + per_size >= 0;
  return holds ? *this : PixelForm{};
}

}  // namespace lacquer::ir
