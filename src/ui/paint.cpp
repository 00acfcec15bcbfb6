#include "ui/paint.h"

#include <plutovg.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ui/lines.h"
#include "ui/resample.h"

namespace lacquer::ui {
namespace {

using Surface = std::unique_ptr<plutovg_surface_t, decltype(&plutovg_surface_destroy)>;

Surface surface_over(void* pixels, Size size) {
  return {plutovg_surface_create_for_data(static_cast<unsigned char*>(pixels), size.width, size.height, size.width * 4),
          plutovg_surface_destroy};
}

plutovg_color_t color_of(const Color& color) { return {color[0], color[1], color[2], color[3]}; }

double share_of(Align align) { return std::to_underlying(align) / 2.0; }

/// Works in physical pixels, so that edges and baselines can fall on them.
class Painter {
 public:
  Painter(const Paint& paint, Image& image, double scale)
      : paint_(paint),
        scale_(scale),
        width_(image.size.width),
        height_(image.size.height),
        content_(paint.content_box(width_ / scale, height_ / scale)),
        canvas_(plutovg_canvas_create(surface_over(image.pixels.data(), image.size).get())) {}
  ~Painter() { plutovg_canvas_destroy(canvas_); }
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;

  void gradient(const Gradient& gradient) {
    std::vector<plutovg_gradient_stop_t> stops;
    stops.reserve(gradient.stops.size());
    for (const auto& [position, color] : gradient.stops) stops.push_back({position, color_of(color)});
    if (gradient.radial) {
      const double x = gradient.center[0] * width_, y = gradient.center[1] * height_;
      const double farthest = std::hypot(std::max(x, width_ - x), std::max(y, height_ - y));
      plutovg_canvas_set_radial_gradient(canvas_, x, y, gradient.radius ? *gradient.radius * scale_ : farthest, x, y, 0,
                                         PLUTOVG_SPREAD_METHOD_PAD, stops.data(), stops.size(), nullptr);
    } else {
      // CSS's gradient line: through the centre, and just long enough for the corners to take the end colours.
      const double turn = gradient.angle * std::numbers::pi / 180, dx = std::sin(turn), dy = -std::cos(turn);
      const double half = (std::abs(dx) * width_ + std::abs(dy) * height_) / 2, x = width_ / 2, y = height_ / 2;
      plutovg_canvas_set_linear_gradient(canvas_, x - dx * half, y - dy * half, x + dx * half, y + dy * half,
                                         PLUTOVG_SPREAD_METHOD_PAD, stops.data(), stops.size(), nullptr);
    }
    plutovg_canvas_paint(canvas_);
  }

  void image(const Image& image) {
    const double room_x = std::round(content_.width * scale_), room_y = std::round(content_.height * scale_);
    if (room_x < 1 || room_y < 1) return;
    const double whole_x = image.size.width, whole_y = image.size.height;
    double zoom_x = room_x / whole_x, zoom_y = room_y / whole_y;
    if (paint_.fit != Fit::fill)
      zoom_x = zoom_y = paint_.fit == Fit::cover ? std::max(zoom_x, zoom_y) : std::min(zoom_x, zoom_y);
    const double seen_x = std::min(whole_x, room_x / zoom_x), seen_y = std::min(whole_y, room_y / zoom_y);
    const Size size(std::max(1.0, std::round(seen_x * zoom_x)), std::max(1.0, std::round(seen_y * zoom_y)));
    std::vector pixels = resample(image, {(whole_x - seen_x) / 2, (whole_y - seen_y) / 2, seen_x, seen_y}, size);

    plutovg_matrix_t place;
    plutovg_matrix_init_translate(&place, std::round(content_.x * scale_ + (room_x - size.width) / 2),
                                  std::round(content_.y * scale_ + (room_y - size.height) / 2));
    plutovg_canvas_set_texture(canvas_, surface_over(pixels.data(), size).get(), PLUTOVG_TEXTURE_TYPE_PLAIN, 1, &place);
    plutovg_canvas_fill_rect(canvas_, place.e, place.f, size.width, size.height);
    use(paint_.color);  // Lets go of the pixels.
  }

  void text() {
    float ascent = 0, descent = 0;  // The second is negative.
    plutovg_font_face_get_metrics(paint_.font.get(), paint_.font_size, &ascent, &descent, nullptr, nullptr);
    plutovg_canvas_set_font(canvas_, paint_.font.get(), paint_.font_size * scale_);
    use(paint_.color);
    const std::vector<Line> lines = break_lines(paint_, content_.width);
    const double pitch = paint_.font_size * paint_.line_height, reach = 2 * paint_.font_size;
    double baseline = content_.y + (content_.height - pitch * lines.size()) * share_of(paint_.vertical_align) +
                      (pitch + ascent + descent) / 2;
    for (const Line& line : lines) {
      double x = content_.x + (content_.width - line.width) * share_of(paint_.text_align);
      if (baseline > -reach && baseline < height_ / scale_ + reach)
        for (const char32_t character : line.characters) {
          plutovg_canvas_add_glyph(canvas_, character, x * scale_, std::round(baseline * scale_));
          x += advance_of(paint_, character);
        }
      plutovg_canvas_fill(canvas_);
      baseline += pitch;
    }
  }

  void border() {
    const double thickness = std::max(1.0, std::round(paint_.border_width * scale_));
    plutovg_canvas_rect(canvas_, 0, 0, width_, height_);
    if (2 * thickness < std::min(width_, height_)) add_inner_edge(thickness);
    plutovg_canvas_set_fill_rule(canvas_, PLUTOVG_FILL_RULE_EVEN_ODD);
    use(paint_.border_color);
    plutovg_canvas_fill(canvas_);
  }

 private:
  void use(const Color& color) { plutovg_canvas_set_rgba(canvas_, color[0], color[1], color[2], color[3]); }

  void add_inner_edge(double inset) {
    for (int corner = 0; corner < 4; ++corner) {
      const double outer = std::min({paint_.radii[corner] * scale_, width_ / 2, height_ / 2});
      const double radius = std::max(0.0, outer - inset), from_edge = inset + radius;
      const double x = corner == 1 || corner == 2 ? width_ - from_edge : from_edge;
      const double y = corner >= 2 ? height_ - from_edge : from_edge;
      const double start = (corner + 2) * std::numbers::pi / 2;
      if (corner == 0) plutovg_canvas_move_to(canvas_, inset, y);
      plutovg_canvas_arc(canvas_, x, y, radius, start, start + std::numbers::pi / 2, false);
    }
    plutovg_canvas_close_path(canvas_);
  }

  const Paint& paint_;
  double scale_, width_, height_;
  LayerRect content_;  ///< In logical pixels.
  plutovg_canvas_t* canvas_;
};

}  // namespace

Image paint_box(const Paint& paint, Size size, double scale) {
  Image image{.size = size,
              .encoding = {ColorSpace::srgb, AlphaMode::premultiplied},
              .pixels = std::vector<std::byte>(size.area() * 4)};
  if (size.area() == 0) return image;
  Painter painter(paint, image, scale);
  if (paint.gradient) painter.gradient(*paint.gradient);
  if (paint.image) painter.image(*paint.image);
  if (!paint.text.empty()) painter.text();
  if (paint.border_width > 0) painter.border();
  static_assert(std::endian::native == std::endian::little, "0xAARRGGBB is taken to be the bytes B, G, R, A");
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) std::swap(image.pixels[at], image.pixels[at + 2]);
  return image;
}

}  // namespace lacquer::ui
