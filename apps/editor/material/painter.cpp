#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/material/painter.h"

#include <fmt/format.h>
#include <lacquer/color.h>

#include <algorithm>
#include <cmath>

#include "editor/widgets.h"

namespace lacquer::editor::nodes {
namespace {

constexpr float corner_radius = 6, field_radius = 3, pin_radius = 4.5F, grid_step = 32;
/// In logical pixels.
constexpr float smallest_text = 7, smallest_title = 9, least_grid_step = 20;
/// Below these zooms a node has no title, and then no round corners or pins.
constexpr float titled_zoom = 0.24F, shaped_zoom = 0.3F;

constexpr ImU32 label_color = IM_COL32(196, 200, 211, 255);
constexpr ImU32 grid_color = IM_COL32(255, 255, 255, 7);

/// As a picker shows it: light above 1 keeps its hue.
ImU32 swatch_of(const PinValue& value) {
  const auto [r, g, b, a] = value.numbers;
  const double peak = std::max({r, g, b, 1.0});
  const auto code = [&](double light) { return static_cast<float>(linear_to_srgb(light / peak)); };
  return ImGui::ColorConvertFloat4ToU32({code(r), code(g), code(b), 1});
}

std::string text_of(const Socket& socket) {
  const std::string& text = socket.value.text;
  if (socket.field == Field::option) {
    const double index = socket.value.numbers[0];
    const bool is_named = index >= 0 && index < static_cast<double>(socket.pin->options.size());
    return is_named ? in_words(socket.pin->options[static_cast<std::size_t>(index)]) : fmt::format("{}", index);
  }
  if (text.empty()) return socket.field == Field::texture || socket.field == Field::function ? "Choose..." : "";
  if (socket.field == Field::texture) return text.substr(text.find_last_of("/\\") + 1);
  return text.substr(0, text.find('\n'));
}

}  // namespace

ImRect View::to_screen(const ImRect& rect, ImVec2 corner) const {
  return {ImFloor(to_screen(corner + rect.Min)), ImFloor(to_screen(corner + rect.Max))};
}

bool View::shows_detail() const { return text_size * scale >= px(smallest_text); }

ImU32 color_of(PinType type) {
  switch (type) {
    case PinType::number:
    case PinType::integer: return IM_COL32(160, 174, 196, 255);
    case PinType::vec2: return IM_COL32(108, 204, 160, 255);
    case PinType::vec3: return IM_COL32(110, 168, 250, 255);
    case PinType::vec4: return IM_COL32(190, 144, 244, 255);
    case PinType::color: return IM_COL32(240, 200, 96, 255);
    case PinType::boolean: return IM_COL32(238, 140, 184, 255);
    default: return color::error;
  }
}

ImU32 color_of(std::string_view category) {
  constexpr std::pair<std::string_view, ImU32> known[] = {
      {"input", IM_COL32(134, 66, 84, 255)},     {"param", IM_COL32(78, 116, 66, 255)},
      {"math", IM_COL32(56, 88, 130, 255)},      {"vector", IM_COL32(82, 76, 140, 255)},
      {"color", IM_COL32(128, 110, 52, 255)},    {"procedural", IM_COL32(46, 114, 106, 255)},
      {"texture", IM_COL32(140, 92, 52, 255)},   {"output", IM_COL32(164, 80, 56, 255)},
      {"function", IM_COL32(46, 108, 134, 255)}, {"animation", IM_COL32(122, 70, 128, 255)},
      {"scene", IM_COL32(112, 70, 102, 255)},    {"", IM_COL32(96, 56, 60, 255)}};
  const auto* found = std::ranges::find(known, category, [](const auto& each) { return each.first; });
  return found == std::end(known) ? IM_COL32(78, 84, 102, 255) : found->second;
}

Painter::Painter(const View& view, const ImRect& frame)
    : view_(view),
      frame_(frame),
      visible_(view.to_graph(frame.Min), view.to_graph(frame.Max)),
      list_(*ImGui::GetWindowDrawList()),
      font_size_(std::round(scaled(text_size))),  // Glyphs are drawn for each whole size, and so stay sharp.
      is_detailed_(view.shows_detail()) {
  visible_.Expand(2 * pin_radius);
}

float Painter::text(std::string_view words, const ImRect& rect, ImU32 color, float align, ImFont* font,
                    float size) const {
  if (words.empty() || rect.GetWidth() <= 0) return 0;
  if (!font) font = fonts().plain;
  if (size == 0) size = font_size_;
  const char *first = words.data(), *end = first + words.size(), *cut = nullptr;
  float width = font->CalcTextSizeA(size, rect.GetWidth(), 0, first, end, &cut).x;
  if (cut != end) width = font->CalcTextSizeA(size, rect.GetWidth() - 0.7F * size, 0, first, end, &cut).x;
  const float x = rect.Min.x + (cut == end ? align * (rect.GetWidth() - width) : 0);
  const ImVec2 at = ImFloor({x + 0.5F, rect.GetCenter().y - size / 2 + 0.25F});
  list_.AddText(font, size, at, color, first, cut);
  if (cut != end) list_.AddText(font, size, at + ImVec2(width, 0), color, "...");
  return cut == end ? width : rect.GetWidth();
}

void Painter::grid() const {
  float step = scaled(grid_step);
  while (step < px(least_grid_step)) step *= 4;
  const float thickness = std::max(ImFloor(px(1)), 1.0F);
  for (const float spacing : {step, 4 * step}) {
    for (const int axis : {0, 1}) {
      const float first = frame_.Min[axis] + std::fmod(view_.origin[axis] - frame_.Min[axis], spacing);
      for (int i = 0; first + spacing * i < frame_.Max[axis]; ++i) {
        ImRect line = frame_;
        line.Min[axis] = ImFloor(first + spacing * i);
        line.Max[axis] = line.Min[axis] + thickness;
        list_.AddRectFilled(line.Min, line.Max, grid_color);
      }
    }
  }
}

void Painter::comment(const Comment& comment, bool selected) const {
  if (!sees(rect_of(comment))) return;
  const ImRect whole = view_.to_screen(rect_of(comment));
  const ImU32 tint = IM_COL32(comment.color[0], comment.color[1], comment.color[2], 255);
  const float radius = scaled(corner_radius);
  ImRect top(whole.Min, {whole.Max.x, ImFloor(whole.Min.y + scaled(comment_header_height))});
  list_.AddRectFilled(whole.Min, whole.Max, color::with_alpha(tint, 0.12F), radius);
  list_.AddRectFilled(top.Min, top.Max, color::with_alpha(tint, 0.3F), radius, ImDrawFlags_RoundCornersTop);
  list_.AddRect(whole.Min, whole.Max, selected ? color::accent : color::with_alpha(tint, 0.5F), radius,
                selected ? px(2) : px(1));
  const ImVec2 grip = whole.Max - ImVec2(1, 1) * scaled(4);
  list_.AddTriangleFilled(grip, grip - ImVec2(scaled(10), 0), grip - ImVec2(0, scaled(10)), tint);

  top.Expand({-scaled(margin), 0});
  const std::string_view words = comment.text;
  const std::size_t line_end = std::min(words.find('\n'), words.size());
  text(words.substr(0, line_end), top, color::text, 0, fonts().strong, std::round(std::max(scaled(17), px(11))));
  const ImVec4 body(top.Min.x, top.Max.y, top.Max.x, whole.Max.y);
  if (is_detailed_ && line_end < words.size())
    list_.AddText(fonts().plain, font_size_, {top.Min.x, top.Max.y + scaled(4)}, label_color,
                  words.data() + line_end + 1, words.data() + words.size(), top.GetWidth(), &body);
}

void Painter::wire(ImVec2 from, ImVec2 to, ImU32 color, bool lit) const {
  const ImVec2 span = to - from;
  const ImVec2 tangent(
      span.x > 0 ? std::max(span.x / 2, std::min(std::abs(span.y) / 2, 40.0F)) : std::min(40 - span.x / 2, 200.0F), 0);
  if (!sees({ImMin(from, to) - tangent, ImMax(from, to) + tangent})) return;
  const float length = scaled(std::abs(span.x) + std::abs(span.y));
  const int segments = static_cast<int>(std::fmin(3 + 1.2F * std::sqrt(length), 40));
  list_.AddBezierCubic(view_.to_screen(from), view_.to_screen(from + tangent), view_.to_screen(to - tangent),
                       view_.to_screen(to), color::with_alpha(color, lit ? 1 : 0.72F),
                       std::max(std::round(scaled(lit ? 3 : 2)), 1.0F), segments);
}

void Painter::node(const Box& box, const Look& look) const {
  const ImRect whole = view_.to_screen(box.rect);
  const bool is_shaped = view_.scale >= px(shaped_zoom);
  const float radius = is_shaped ? scaled(corner_radius) : 0;
  const bool is_marked = look.selected || look.faulty_pin;
  const ImU32 edge = look.faulty_pin ? color::error : look.selected ? color::accent : IM_COL32(6, 7, 9, 200);
  const ImVec2 rim = ImVec2(1, 1) * ImFloor(px(is_marked ? 2 : 1));
  if (is_shaped || is_marked)
    list_.AddRectFilled(whole.Min - rim, whole.Max + rim, edge, is_shaped ? radius + rim.x : 0);
  list_.AddRectFilled(whole.Min, whole.Max, color::raised, radius);
  list_.AddRectFilled(whole.Min, {whole.Max.x, ImFloor(whole.Min.y + scaled(header_height))}, color_of(box.category),
                      radius, ImDrawFlags_RoundCornersTop);
  picture(box, look);
  header(box, whole);
  if (!is_shaped) return;

  for (const std::vector<Socket>* side : {&box.inputs, &box.outputs})
    for (const Socket& socket : *side)
      if (socket.takes_wire() && (is_detailed_ || socket.wired)) pin(box, socket, &socket == look.lit);
  if (!is_detailed_) return;
  for (const Socket& socket : box.outputs) {
    const ImRect row(box.thumbnail ? box.thumbnail->Max.x + 4 : margin, socket.at.y, socket.at.x - margin, socket.at.y);
    text(socket.label, view_.to_screen(row, box.rect.Min), label_color, 1);
  }
  for (const Socket& socket : box.inputs)
    input(box, socket, look.faulty_pin && *look.faulty_pin == socket.name ? color::error : label_color);
  if (box.fold)
    text(box.hidden > 0 ? fmt::format("Show {} more", box.hidden) : "Show fewer",
         view_.to_screen(*box.fold, box.rect.Min), color::faint, 0.5F);
}

/// From afar, where there are no labels, it fills the node; and so does the colour of a constant.
void Painter::picture(const Box& box, const Look& look) const {
  const float side = std::min(box.rect.GetWidth(), box.rect.GetHeight() - header_height) - 2 * margin;
  const ImVec2 middle = (box.rect.GetSize() + ImVec2(0, header_height)) / 2, half(side / 2, side / 2);
  const ImRect place = view_.to_screen(
      is_detailed_ && box.thumbnail ? *box.thumbnail : ImRect(middle - half, middle + half), box.rect.Min);
  const float radius = is_detailed_ ? scaled(field_radius) : 0;
  if (look.thumbnail)
    list_.AddImageRounded(*look.thumbnail, place.Min, place.Max, {0, 0}, {1, 1}, IM_COL32_WHITE, radius);
  else if (box.thumbnail)
    list_.AddRectFilled(place.Min, place.Max, color::panel, radius);
  else if (!is_detailed_ && !box.outputs.empty() && !box.inputs.empty() && box.inputs.back().field == Field::color)
    list_.AddRectFilled(place.Min, place.Max, swatch_of(box.inputs.back().value));
}

void Painter::header(const Box& box, const ImRect& whole) const {
  if (view_.scale < px(titled_zoom)) return;
  const float size = std::max(font_size_, std::round(px(smallest_title)));
  ImRect row(whole.Min, {whole.Max.x, whole.Min.y + std::max(scaled(header_height), size)});
  row.Expand({-scaled(margin), 0});
  row.Min.x += text(box.title, row, color::text, 0, fonts().strong, size) + scaled(margin);
  const float small = std::round(0.85F * font_size_);
  if (is_detailed_ && row.GetWidth() > 0.5F * small * static_cast<float>(box.category.size()))
    text(box.category, row, color::with_alpha(color::text, 0.5F), 1, nullptr, small);
}

void Painter::pin(const Box& box, const Socket& socket, bool lit) const {
  const ImVec2 centre = view_.to_screen(box.rect.Min + socket.at);
  const float radius = scaled(lit ? 1.45F * pin_radius : pin_radius);
  const int segments = is_detailed_ ? 0 : 6;
  list_.AddCircleFilled(centre, radius, color_of(socket.type), segments);
  if (!socket.wired && !lit) list_.AddCircleFilled(centre, 0.6F * radius, color::panel, segments);
}

void Painter::input(const Box& box, const Socket& socket, ImU32 color) const {
  const bool shares_row =
      (socket.field != Field::none || !socket.note.empty()) && socket.field_rect.Min.y < socket.at.y;
  const float end = shares_row ? socket.field_rect.Min.x - 2 : box.rect.GetWidth() - margin;
  text(socket.label, view_.to_screen({margin, socket.at.y, end, socket.at.y}, box.rect.Min), color);
  const ImRect place = view_.to_screen(socket.field_rect, box.rect.Min);
  text(socket.note, place, color::faint, 1);
  if (socket.field != Field::none) field(socket, place);
}

void Painter::field(const Socket& socket, const ImRect& rect) const {
  if (socket.field == Field::numbers) return numbers(socket, rect);
  list_.AddRectFilled(rect.Min, rect.Max, socket.field == Field::color ? swatch_of(socket.value) : color::control,
                      scaled(field_radius));
  if (socket.field == Field::color) return;
  if (socket.field == Field::flag) {
    const float inset = rect.GetWidth() / 5;
    if (socket.value.numbers[0] > 0.5)
      ImGui::RenderCheckMark(&list_, rect.Min + ImVec2(inset, inset), color::accent, 3 * inset);
    return;
  }
  ImRect inside = rect;
  inside.Expand({-scaled(6), 0});
  if (socket.field == Field::option || socket.field == Field::function) {
    const ImVec2 tip(inside.Max.x - scaled(3), inside.GetCenter().y + scaled(2));
    list_.AddTriangleFilled(tip, tip + ImVec2(-4, -4) * view_.scale, tip + ImVec2(4, -4) * view_.scale, color::faint);
    inside.Max.x -= scaled(10);
  }
  text(text_of(socket), inside, color::text, 0, socket.field == Field::code ? fonts().code : nullptr);
}

void Painter::numbers(const Socket& socket, const ImRect& rect) const {
  const int count = lanes_of(socket.value.type);
  const float gap = scaled(2), width = (rect.GetWidth() + gap) / static_cast<float>(count);
  const std::optional<double>&min = socket.pin->min, &max = socket.pin->max;
  for (int i = 0; i < count; ++i) {
    const double number = socket.value.numbers[i];
    const ImRect cell(ImFloor(rect.Min.x + width * i), rect.Min.y, ImFloor(rect.Min.x + width * (i + 1) - gap),
                      rect.Max.y);
    list_.AddRectFilled(cell.Min, cell.Max, color::control, scaled(field_radius));
    if (min && max > min) {
      const auto x_of = [&](double at) {
        return ImLerp(cell.Min.x, cell.Max.x, ImSaturate(static_cast<float>((at - *min) / (*max - *min))));
      };
      const float from = x_of(std::min(number, 0.0)), to = x_of(std::max(number, 0.0));
      if (to - from >= 1)
        list_.AddRectFilled({from, cell.Min.y}, {to, cell.Max.y}, color::with_alpha(color::accent, 0.45F),
                            scaled(field_radius));
    }
    text(fmt::format("{:.{}g}", number, count > 2 ? 3 : 4), cell, color::text, 0.5F);
  }
}

void Painter::callout(const ImRect& node, const std::string& message) const {
  const ImRect whole = view_.to_screen(node);
  const float size = std::round(px(text_size)), wrap = std::max(whole.GetWidth(), px(260));
  const char* end = message.data() + message.size();
  const ImVec2 padding(px(8), px(5));
  const ImVec2 extent = fonts().plain->CalcTextSizeA(size, FLT_MAX, wrap, message.data(), end) + padding * 2;
  const ImVec2 corner = ImMax(ImMin({whole.Min.x, whole.Max.y + px(8)}, frame_.Max - extent - padding), frame_.Min);
  list_.AddRectFilled(corner, corner + extent, IM_COL32(84, 32, 38, 245), px(4));
  list_.AddText(fonts().plain, size, corner + padding, color::text, message.data(), end, wrap);
}

}  // namespace lacquer::editor::nodes
