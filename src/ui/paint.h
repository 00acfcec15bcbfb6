#pragma once

#include "ui/box.h"

namespace lacquer::ui {

/// A node's gradient, image, text and border, as premultiplied sRGB of `size` physical pixels. The layer that shows it
/// adds the background colour and rounds the outer corners.
Image paint_box(const Paint& paint, Size size, double scale);

}  // namespace lacquer::ui
