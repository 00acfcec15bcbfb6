#pragma once

#include <gtest/gtest.h>
#include <lacquer/image.h>

#include <array>
#include <functional>

namespace lacquer::testing {

using Rgba = std::array<double, 4>;

/// Linear light and straight alpha, unless `encoding` says otherwise.
Image paint(Size size, PixelFormat format, const std::function<Rgba(int x, int y)>& color, Encoding encoding = {});
/// Half floats from 0 to 1 in every channel.
Image noise(Size size, unsigned seed, bool opaque = false);

/// Positions outside the image are clamped to it.
Rgba pixel_at(const Image& image, int x, int y);

/// Whether at least `share` of the pixels are within `tolerance` in every channel. NaN matches only NaN.
::testing::AssertionResult alike(const Image& a, const Image& b, double tolerance, double share = 1);
/// What fusion promises: 99.9% of pixels within 1/255.
inline ::testing::AssertionResult same_picture(const Image& a, const Image& b) { return alike(a, b, 1.0 / 255, 0.999); }

}  // namespace lacquer::testing
