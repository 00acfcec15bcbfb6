#pragma once

#include "ui/box.h"

namespace lacquer::ui {

struct Line {
  std::u32string characters;
  double width = 0;  ///< In logical pixels.
};

/// Breaks the text at its line ends, and at spaces where it would pass `max_width`. A word that is wider than that is
/// broken between characters.
std::vector<Line> break_lines(const Paint& paint, double max_width);

/// How far a character moves the pen, in logical pixels.
double advance_of(const Paint& paint, char32_t character);

}  // namespace lacquer::ui
