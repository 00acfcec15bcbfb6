#pragma once

// A node's style and content, but for what the layer tree reads itself.

#include <lacquer/layer_tree.h>

#include "base/field.h"
#include "ui/fonts.h"

namespace lacquer::ui {

/// sRGB codes from 0 to 1, with straight alpha.
using Color = std::array<float, 4>;

struct Gradient {
  struct Stop {
    float position;
    Color color;

    bool operator==(const Stop&) const = default;
  };

  bool radial = false;
  double angle = 180;  ///< As in CSS: degrees clockwise from up.
  std::vector<double> center{0.5, 0.5};
  std::optional<double> radius;  ///< By default, to the farthest corner.
  std::vector<Stop> stops;

  bool operator==(const Gradient&) const = default;
};

enum class Align { start, center, end };
enum class Fit { fill, contain, cover };

/// All that a node's own picture depends on, but its size. Lengths are logical pixels.
struct Paint {
  std::optional<Gradient> gradient;
  double border_width = 0;
  Color border_color{1, 1, 1, 1};
  std::array<double, 4> radii{};
  std::array<double, 4> padding{};  ///< Top, right, bottom and left.

  ImageRef image;
  Fit fit = Fit::cover;

  std::string text;
  Font font;
  Color color{1, 1, 1, 1};
  double font_size = 16;
  double line_height = 1.25;  ///< In font sizes.
  double letter_spacing = 0;
  Align text_align = Align::start;
  Align vertical_align = Align::start;

  bool is_blank() const { return !gradient && border_width == 0 && !image && text.empty(); }
  /// What is left of a box of this size inside the border and the padding.
  LayerRect content_box(double width, double height) const;

  bool operator==(const Paint&) const = default;
};

/// Pixels plus a share of the parent's size.
struct Extent {
  double pixels = 0;
  double share = 0;
};

/// Along one axis: `left`, `right` and `width`, or `top`, `bottom` and `height`.
struct Span {
  std::optional<Extent> before, after, size;
};

struct Box {
  Span x, y;
  Paint paint;
  std::string font_family = "sans";
  double font_weight = 400;

  /// Reads one member of a style. Changes nothing if it fails.
  void read(const Field& member);
  /// Where it lies in a parent of this size.
  LayerRect place(double parent_width, double parent_height, bool fits_content) const;
};

}  // namespace lacquer::ui
