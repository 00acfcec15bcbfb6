#pragma once

#include <lacquer/layer_tree.h>

namespace lacquer::ui {

/// The part `from` of an image, in its pixels, at another size: filtered by a tent in linear, premultiplied light.
/// The result is premultiplied sRGB, as 0xAARRGGBB.
std::vector<std::uint32_t> resample(const Image& image, const LayerRect& from, Size size);

}  // namespace lacquer::ui
