#pragma once

// Colour lookup tables in the .cube format: Adobe's "Cube LUT Specification 1.0", and DaVinci Resolve's additions.

#include <lacquer/image.h>

#include <string_view>

#include "base/source.h"

namespace lacquer {

inline constexpr std::size_t max_cube_bytes = std::size_t{128} << 20;
inline constexpr std::size_t max_cube_side = 144;
inline constexpr std::size_t max_cube_curve = 65536;

/// By its extension, in any letter case.
bool is_cube_path(std::string_view path);

/// The file's tables, laid out for shaders/lib/lut.wgsl.
Image read_cube(const SourceRef& source);

/// Whether `image` is something that `read_cube` made, and not a picture.
bool is_color_table(const Image& image);

}  // namespace lacquer
