#pragma once

#include <cstddef>

namespace lacquer::ui {

inline constexpr std::size_t max_document_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_font_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_text_bytes = std::size_t{1} << 16;  ///< Of one node.
inline constexpr std::size_t max_nodes = 100'000;
inline constexpr std::size_t max_node_depth = 100;
inline constexpr std::size_t max_stops = 64;

// In logical pixels.
inline constexpr double max_side = 16384;
inline constexpr double max_offset = 1e6;
inline constexpr double max_font_size = 2048;
inline constexpr double max_painted_area = 1 << 28;  ///< Of all the gradients, borders, images and texts together.

inline constexpr double max_scale = 8;
inline constexpr double max_seconds = 86400;

}  // namespace lacquer::ui
