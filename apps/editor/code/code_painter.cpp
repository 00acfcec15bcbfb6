#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/code/code_painter.h"

#include <imgui_internal.h>

#include <utility>

#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

/// In bytes. The rest of a longer line is not coloured.
constexpr std::size_t longest_coloured = 4096;

constexpr ImU32 quiet = IM_COL32(92, 98, 114, 255);
constexpr ImU32 selected = IM_COL32(82, 124, 196, 255);

/// How many characters the excerpt marks.
int marked_length(const Diagnostic& error) {
  const std::string_view marks = std::string_view(error.excerpt).substr(error.excerpt.rfind('\n') + 1);
  return static_cast<int>(std::ranges::count_if(marks, [](char c) { return c == '^' || c == '~'; }));
}

}  // namespace

ImU32 color_of(Token token) {
  switch (token) {
    case Token::plain: break;
    case Token::punctuation: return IM_COL32(158, 165, 182, 255);
    case Token::comment: return IM_COL32(122, 131, 150, 255);
    case Token::keyword: return IM_COL32(240, 140, 108, 255);
    case Token::type: return IM_COL32(104, 204, 196, 255);
    case Token::builtin: return IM_COL32(120, 176, 250, 255);
    case Token::call: return IM_COL32(238, 212, 146, 255);
    case Token::number: return IM_COL32(200, 164, 246, 255);
    case Token::string: return IM_COL32(160, 208, 132, 255);
    case Token::attribute:
    case Token::directive: return IM_COL32(226, 140, 184, 255);
    case Token::annotation: return color::good;
    case Token::key: return IM_COL32(146, 188, 226, 255);
  }
  return color::text;
}

int CodeEditor::depth_at(std::size_t line) {
  while (depths_.size() <= line) {
    int depth = depths_.back();
    const std::string_view text = buffer_.line(depths_.size() - 1);
    if (text.contains(depth > 0 ? "*" : "/*")) syntax_.highlight(text, depth);
    depths_.push_back(depth);
  }
  return depths_[line];
}

void CodeEditor::Painter::paint() {
  const auto line_at = [&](float y) {
    return static_cast<std::size_t>(ImClamp<double>((y - layout_.origin.y) / layout_.cell.y, 0, buffer_.line_count()));
  };
  const std::size_t first = line_at(layout_.min.y), end = line_at(layout_.max.y + layout_.cell.y);
  if (buffer_.selection().size() == 0) {
    const float top = corner(buffer_.line_of(buffer_.cursor()), 0).y;
    list_.AddRectFilled({layout_.min.x, top}, {layout_.max.x, top + layout_.cell.y}, color::raised);
  }
  for (std::size_t line = first; line < end; ++line) paint_number(line);

  list_.PushClipRect({layout_.min.x + layout_.gutter - px(2), layout_.min.y}, layout_.max, true);
  for (std::size_t line = first; line < end; ++line) {
    paint_marks(line);
    paint_glyphs(line);
    if (const Diagnostic* error = error_at(line)) paint_error(*error);
  }
  if (editor_.focused_) paint_cursor();
  list_.PopClipRect();
}

ImVec2 CodeEditor::Painter::corner(std::size_t line, std::size_t cell) const {
  return layout_.origin + layout_.cell * ImVec2(cell, line);
}

ImVec2 CodeEditor::Painter::lowered(ImVec2 corner) const {
  return {corner.x, corner.y + ImFloor((layout_.cell.y - ImGui::GetFontSize()) / 2)};
}

const Diagnostic* CodeEditor::Painter::error_at(std::size_t line) const {
  const auto found = std::ranges::find(editor_.errors, static_cast<int>(line + 1), &Diagnostic::line);
  return found == editor_.errors.end() ? nullptr : &*found;
}

void CodeEditor::Painter::fill(TextRange range, ImU32 color) {
  list_.AddRectFilled(corner(range.begin), corner(range.end) + ImVec2(0, layout_.cell.y), color);
}

void CodeEditor::Painter::paint_marks(std::size_t line) {
  const TextRange range = buffer_.line_range(line), selection = buffer_.selection();
  if (editor_.find_) {
    const std::string_view needle = editor_.find_->needle, text = buffer_.view(range).substr(0, longest_coloured);
    for (auto at = find_text(text, needle); at; at = find_text(text, needle, *at + needle.size()))
      fill({range.begin + *at, range.begin + *at + needle.size()}, color::with_alpha(color::warning, 0.22F));
  }
  if (selection.size() == 0 || selection.begin > range.end || selection.end <= range.begin) return;
  const float line_break = selection.end > range.end ? layout_.cell.x / 2 : 0;
  list_.AddRectFilled(corner(std::max(selection.begin, range.begin)),
                      corner(std::min(selection.end, range.end)) + ImVec2(line_break, layout_.cell.y),
                      color::with_alpha(selected, editor_.focused_ || editor_.find_ ? 0.45F : 0.22F));
}

void CodeEditor::Painter::paint_glyphs(std::size_t line) {
  const std::string_view text = buffer_.line(line);
  int depth = editor_.depth_at(line);
  const std::vector<Token> tokens = editor_.syntax_.highlight(text.substr(0, longest_coloured), depth);
  std::size_t cell = 0;
  for (std::size_t at = 0; at < text.size(); cell = next_cell(cell, text[at]), at = after_character(text, at)) {
    const ImVec2 place = corner(line, cell);
    if (place.x > layout_.max.x) {
      cell += text.size() - at;  // Near enough for a scroll bar.
      break;
    }
    if (place.x < layout_.min.x || text[at] == ' ' || text[at] == '\t') continue;
    unsigned code = 0;
    ImTextCharFromUtf8(&code, &text[at], text.data() + text.size());
    ImGui::GetFont()->RenderChar(&list_, ImGui::GetFontSize(), lowered(place),
                                 color_of(at < tokens.size() ? tokens[at] : Token::plain), static_cast<ImWchar>(code));
  }
  editor_.widest_ = std::max(editor_.widest_, cell);
}

void CodeEditor::Painter::paint_cursor() {
  if (const auto pair = buffer_.brackets())
    for (const std::size_t at : {pair->first, pair->second})
      list_.AddRect(corner(at), corner(at) + layout_.cell, quiet, px(2));
  const ImVec2 top = corner(buffer_.cursor());
  const float half = ImFloor(px(1));
  list_.AddRectFilled(top - ImVec2(half, 0), top + ImVec2(std::max(half, 1.0F), layout_.cell.y), color::accent);
}

void CodeEditor::Painter::paint_error(const Diagnostic& error) {
  const std::size_t at = buffer_.at_place(error.line, error.column);
  const ImVec2 start = corner(at) + ImVec2(0, layout_.cell.y - px(2));
  const float marked_end = corner(buffer_.at_place(error.line, error.column + marked_length(error))).x;
  const float end = std::min(std::max(marked_end, start.x + layout_.cell.x), layout_.max.x), step = px(2);
  for (int i = 0; start.x + i * step <= end; ++i) list_.PathLineTo(start + ImVec2(i * step, i % 2 ? -px(1) : px(1)));
  list_.PathStroke(color::error, px(1));

  const ImVec2 after = corner(buffer_.line_range(error.line - 1).end) + ImVec2(3 * layout_.cell.x, 0);
  const std::string message = error.message.substr(0, error.message.find('\n'));
  list_.AddText(fonts().plain, ImGui::GetFontSize() * 0.9F, lowered(after), color::with_alpha(color::error, 0.8F),
                message.c_str());
}

void CodeEditor::Painter::paint_number(std::size_t line) {
  const float top = corner(line, 0).y;
  const Diagnostic* error = error_at(line);
  if (error) {
    const ImVec2 min{layout_.min.x, top}, max{layout_.max.x, top + layout_.cell.y};
    list_.AddRectFilled(min, max, color::with_alpha(color::error, 0.1F));
    list_.AddCircleFilled(min + ImVec2(px(10), layout_.cell.y / 2), px(3.5F), color::error);
    const bool is_pointed_at = ImGui::IsMouseHoveringRect(min, {min.x + layout_.gutter, max.y});
    if (is_pointed_at) tooltip(error->hint.empty() ? error->message : error->message + "\n" + error->hint);
  }
  const std::string number = std::to_string(line + 1);
  const float left = layout_.min.x + layout_.gutter - (number.size() + 2) * layout_.cell.x;
  const bool is_current = line == buffer_.line_of(buffer_.cursor());
  list_.AddText(lowered({left, top}), error ? color::error : is_current ? color::text : quiet, number.c_str());
}

}  // namespace lacquer::editor
