#include "ui/box.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/text.h"
#include "ui/limits.h"
#include "ui/lines.h"

namespace lacquer::ui {
namespace {

/// Lengths, angles and colours are spelt as the parameters of filters are.
std::vector<double> coerced(const Field& field, ParamType type) {
  const Param param{
      .name = field.key(), .type = type, .space = ColorSpace::srgb, .components = type == ParamType::color ? 4 : 1};
  const Value value =
      field.is_number() && type != ParamType::color ? Value(field.number(-max_offset, max_offset)) : field.string();
  return unwrap(coerce(param, value), field.where()).numbers;
}

Color read_color(const Field& field) {
  Color color{};
  std::ranges::transform(coerced(field, ParamType::color), color.begin(),
                         [](double code) { return std::clamp(code, 0.0, 1.0); });
  return color;
}

double read_length(const Field& field, double min, double max) {
  const double pixels = coerced(field, ParamType::length).front();
  if (pixels < min || pixels > max) field.refuse(fmt::format("from {} to {}", min, max));
  return pixels;
}

/// A number followed by a percent sign, as a share.
std::optional<double> read_percentage(const Field& field) {
  if (!field.is_string() || !field.string().ends_with('%')) return std::nullopt;
  const auto number = parse_number(std::string_view(field.string()).substr(0, field.string().size() - 1));
  if (!number) field.refuse("a number, or one such as \"50%\"");
  return *number / 100;
}

Extent read_extent(const Field& field, double min, double max) {
  if (const auto share = read_percentage(field)) return {.share = *share};
  return {.pixels = read_length(field, min, max)};
}

/// Stops with no position are spread evenly between their neighbours, as in CSS.
std::vector<Gradient::Stop> read_stops(const Field& field) {
  const std::vector<Field> items = field.items();
  if (items.size() < 2 || items.size() > max_stops) field.refuse(fmt::format("from 2 to {} colours", max_stops));
  std::vector<Gradient::Stop> stops;
  std::size_t placed = 0;
  for (const Field& item : items) {
    if (!item.is_string()) item.allow_only({"color", "position"});
    const auto position = item.is_string() ? std::nullopt : item.find("position");
    stops.push_back({0, read_color(item.is_string() ? item : item.at("color"))});
    const std::size_t last = stops.size() - 1;
    if (!position && stops.size() < items.size()) continue;
    const float from = stops[placed].position, to = std::max<float>(from, position ? position->number(0, 1) : 1);
    stops[last].position = to;
    for (std::size_t i = placed + 1; i < last; ++i)
      stops[i].position = std::lerp(from, to, float(i - placed) / (last - placed));
    placed = last;
  }
  return stops;
}

Gradient read_gradient(const Field& field) {
  Gradient gradient;
  if (const auto type = field.find("type")) gradient.radial = type->one_of({"linear", "radial"}) == 1;
  gradient.radial ? field.allow_only({"type", "center", "radius", "stops"})
                  : field.allow_only({"type", "angle", "stops"});
  if (const auto angle = field.find("angle")) gradient.angle = coerced(*angle, ParamType::angle).front();
  if (const auto center = field.find("center")) gradient.center = center->numbers(2, -100, 100);
  if (const auto radius = field.find("radius")) gradient.radius = read_length(*radius, 0.01, max_offset);
  gradient.stops = read_stops(field.at("stops"));
  return gradient;
}

std::array<double, 4> read_padding(const Field& field) {
  std::array<double, 4> sides{};
  if (field.is_array())
    std::ranges::copy(field.numbers(4, 0, max_side), sides.begin());
  else
    sides.fill(read_length(field, 0, max_side));
  return sides;
}

double read_weight(const Field& field) {
  return field.is_string() ? std::array{300, 400, 500, 700}[field.one_of({"light", "normal", "medium", "bold"})]
                           : field.number(1, 1000);
}

using Reader = void (*)(Box& box, const Field& field);
const std::map<std::string, Reader> readers{
    {"left", [](Box& box, const Field& f) { box.x.before = read_extent(f, -max_offset, max_offset); }},
    {"right", [](Box& box, const Field& f) { box.x.after = read_extent(f, -max_offset, max_offset); }},
    {"top", [](Box& box, const Field& f) { box.y.before = read_extent(f, -max_offset, max_offset); }},
    {"bottom", [](Box& box, const Field& f) { box.y.after = read_extent(f, -max_offset, max_offset); }},
    {"width", [](Box& box, const Field& f) { box.x.size = read_extent(f, 0, max_offset); }},
    {"height", [](Box& box, const Field& f) { box.y.size = read_extent(f, 0, max_offset); }},
    {"padding", [](Box& box, const Field& f) { box.paint.padding = read_padding(f); }},
    {"backgroundGradient", [](Box& box, const Field& f) { box.paint.gradient = read_gradient(f); }},
    {"borderWidth", [](Box& box, const Field& f) { box.paint.border_width = read_length(f, 0, max_side); }},
    {"borderColor", [](Box& box, const Field& f) { box.paint.border_color = read_color(f); }},
    {"objectFit", [](Box& box, const Field& f) { box.paint.fit = Fit(f.one_of({"fill", "contain", "cover"})); }},
    {"color", [](Box& box, const Field& f) { box.paint.color = read_color(f); }},
    {"fontFamily", [](Box& box, const Field& f) { box.font_family = f.string(); }},
    {"fontWeight", [](Box& box, const Field& f) { box.font_weight = read_weight(f); }},
    {"fontSize", [](Box& box, const Field& f) { box.paint.font_size = read_length(f, 1, max_font_size); }},
    {"lineHeight", [](Box& box, const Field& f) { box.paint.line_height = f.number(0.5, 8); }},
    {"letterSpacing", [](Box& box, const Field& f) { box.paint.letter_spacing = read_length(f, -100, max_font_size); }},
    {"textAlign",
     [](Box& box, const Field& f) { box.paint.text_align = Align(f.one_of({"left", "center", "right"})); }},
    {"verticalAlign",
     [](Box& box, const Field& f) { box.paint.vertical_align = Align(f.one_of({"top", "center", "bottom"})); }},
};

/// One axis of a box, in a parent of a known size.
class Axis {
 public:
  Axis(const Span& span, double parent) : span_(span), parent_(parent) {}

  /// Its own size, or else what its offsets leave of the parent.
  double room() const {
    return std::max(0.0, span_.size ? of(span_.size) : parent_ - of(span_.before) - of(span_.after));
  }
  bool is_fixed() const { return span_.size || (span_.before && span_.after); }
  double start(double size) const {
    return span_.after && !span_.before ? parent_ - of(span_.after) - size : of(span_.before);
  }

 private:
  double of(const std::optional<Extent>& extent) const { return extent ? extent->pixels + extent->share * parent_ : 0; }

  const Span& span_;
  double parent_;
};

}  // namespace

LayerRect Paint::content_box(double width, double height) const {
  const auto [top, right, bottom, left] = padding;
  return {border_width + left, border_width + top, width - 2 * border_width - left - right,
          height - 2 * border_width - top - bottom};
}

void Box::read(const Field& member) {
  if (const auto reader = readers.find(member.key()); reader != readers.end()) return reader->second(*this, member);
  std::vector<std::string> keys = layer_style_keys();
  keys.append_range(std::views::keys(readers));
  fail(Code::unknown_name, member.where_key(), fmt::format("'{}' is not a style", member.key()),
       suggest(member.key(), keys));
}

LayerRect Box::place(double parent_width, double parent_height, bool fits_content) const {
  const Axis across(x, parent_width), down(y, parent_height);
  double width = across.room(), height = down.room();
  if (fits_content && !(across.is_fixed() && down.is_fixed())) {
    const LayerRect room = paint.content_box(width, height);
    double wanted_width = 0, wanted_height = 0;
    if (paint.image) {
      const Size pixels = paint.image->size;
      const double zoom = across.is_fixed() ? room.width / pixels.width
                          : down.is_fixed() ? room.height / pixels.height
                                            : 1;
      wanted_width = std::max(zoom, 0.0) * pixels.width;
      wanted_height = std::max(zoom, 0.0) * pixels.height;
    } else {
      for (const Line& line : break_lines(paint, room.width)) {
        wanted_width = std::max(wanted_width, std::ceil(line.width));
        wanted_height += paint.font_size * paint.line_height;
      }
    }
    if (!across.is_fixed()) width += wanted_width - room.width;
    if (!down.is_fixed()) height += std::ceil(wanted_height - 1e-6) - room.height;
  }
  return {across.start(width), down.start(height), width, height};
}

}  // namespace lacquer::ui
