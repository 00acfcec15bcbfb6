#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/code/code_editor.h"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <cmath>
#include <utility>

#include "editor/code/code_painter.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

constexpr float line_spacing = 1.3F;

std::size_t count_matches(std::string_view text, std::string_view needle) {
  std::size_t count = 0;
  for (auto at = find_text(text, needle); at; at = find_text(text, needle, *at + needle.size())) ++count;
  return count;
}

/// The nearest scroll to `scroll` at which a view of that extent shows all from `from` to `to`.
float showing(float scroll, float extent, float from, float to) {
  return std::max(std::min(std::max(scroll, to - extent), from), 0.0F);
}

}  // namespace

void CodeEditor::set_syntax(Syntax syntax) {
  syntax_ = std::move(syntax);
  depths_.resize(1);
}

void CodeEditor::draw(const char* id, Document& document, ImVec2 size) {
  if (revision_ != document.revision() && buffer_.text() != document.text()) {
    buffer_.assign(document.text());
    if (revision_ != 0) buffer_.move_to(document.last_change());
    reveal_ = Reveal::centre;
    last_edit_ = {};
  }
  if (const char* name = run(id, size, true, true)) document.edit(buffer_.text(), name, gesture_);
  revision_ = document.revision();
}

bool CodeEditor::draw(const char* id, std::string& text, ImVec2 size) {
  if (buffer_.text() != text) buffer_.assign(text);
  if (!run(id, size, true, false) || buffer_.text() == text) return false;
  text = buffer_.text();
  return true;
}

void CodeEditor::show(const char* id, std::string_view text, ImVec2 size) {
  if (buffer_.text() != text) buffer_.assign(std::string(text));
  run(id, size, false, false);
}

const char* CodeEditor::run(const char* id, ImVec2 size, bool editable, bool focuses) {
  if (const auto place = std::exchange(destination_, {})) {
    buffer_.move_to(buffer_.at_place(place->first, place->second));
    reveal_ = Reveal::centre;
    wants_focus_ = true;
    last_edit_ = {};
  }
  ImGui::PushStyleColor(ImGuiCol_ChildBg, color::panel);
  const bool shown = ImGui::BeginChild(id, size, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleColor();
  if (shown) {
    if (ImGui::IsWindowAppearing()) focused_ = false;
    if (ImGui::IsWindowAppearing() && focuses) wants_focus_ = true;
    if (focused_ && editable) read_characters();
    if (focused_ && editable) read_editing_keys();
    if (focused_) read_moving_keys();
    if (find_) draw_find_bar();
    draw_text(id, editable);
  }
  ImGui::EndChild();
  return std::exchange(edit_, nullptr);
}

void CodeEditor::follow_changes() {
  const std::optional<std::size_t> line = buffer_.take_changed_line();
  if (!line) return;
  depths_.resize(std::min(depths_.size(), *line + 1));
  if (find_) find_->count.reset();
}

void CodeEditor::draw_text(const char* id, bool editable) {
  ImGui::PushFont(fonts().code, 0);
  layout_.cell = {std::round(ImGui::GetFontBaked()->GetCharAdvance('0')),
                  std::round(ImGui::GetFontSize() * line_spacing)};
  layout_.gutter = (std::max<std::size_t>(std::to_string(buffer_.line_count()).size(), 2) + 4.5F) * layout_.cell.x;
  layout_.margin = ImFloor(px(8));
  if (reveal_ != Reveal::no) scroll_to_cursor(ImGui::GetContentRegionAvail());
  const ImVec2 extent = layout_.cell * ImVec2(widest_ + 2, buffer_.line_count());
  ImGui::SetNextWindowContentSize(extent + ImVec2(layout_.gutter, 2 * layout_.margin));
  if (std::exchange(wants_focus_, false)) ImGui::SetNextWindowFocus();

  if (ImGui::BeginChild("lines", {}, 0, ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoNavInputs)) {
    const ImRect view = ImGui::GetCurrentWindow()->InnerRect;
    scroll_ = {ImGui::GetScrollX(), ImGui::GetScrollY()};
    layout_.min = view.Min;
    layout_.max = view.Max;
    layout_.origin = ImFloor(view.Min - scroll_ + ImVec2(layout_.gutter, layout_.margin));
    ImGui::SetCursorScreenPos(view.Min);
    ImGui::InvisibleButton("text", ImMax(view.GetSize(), {1, 1}));
    landmark(id);
    follow_mouse();
    focused_ = ImGui::IsWindowFocused(ImGuiFocusedFlags_NoPopupHierarchy);
    // This also keeps characters and keys in their order when a frame has several.
    if (focused_ && editable) ImGui::GetCurrentContext()->PlatformImeData.WantTextInput = true;
    follow_changes();
    Painter(*this).paint();
    ImGui::PushFont(fonts().plain, 0);
    draw_menu(editable);
    ImGui::PopFont();
  }
  ImGui::EndChild();
  ImGui::PopFont();
}

void CodeEditor::scroll_to_cursor(ImVec2 view) {
  const std::size_t cell = buffer_.cell_of(buffer_.cursor());
  widest_ = std::max(widest_, cell);
  const ImVec2 at = layout_.cell * ImVec2(cell, buffer_.line_of(buffer_.cursor()));
  const ImVec2 room =
      view - ImVec2(layout_.gutter, 2 * layout_.margin) - ImVec2(1, 1) * ImGui::GetStyle().ScrollbarSize;
  const bool is_hidden = at.y < scroll_.y || at.y > scroll_.y + room.y;
  if (std::exchange(reveal_, Reveal::no) == Reveal::centre && is_hidden) scroll_.y = at.y - room.y / 2;
  ImGui::SetNextWindowScroll({showing(scroll_.x, room.x, at.x - 4 * layout_.cell.x, at.x + layout_.cell.x),
                              showing(scroll_.y, room.y, at.y - layout_.cell.y, at.y + 2 * layout_.cell.y)});
}

void CodeEditor::follow_mouse() {
  const ImGuiIO& io = ImGui::GetIO();
  const bool in_gutter = io.MousePos.x < layout_.min.x + layout_.gutter - layout_.cell.x;
  if (ImGui::IsItemHovered() && !in_gutter) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return;

  const ImVec2 cell = (io.MousePos - layout_.origin) / layout_.cell;
  const std::size_t at = buffer_.at_cell(ImClamp<double>(cell.y, 0, buffer_.line_count() - 1), cell.x);
  const bool is_press = ImGui::IsItemActivated();
  if (is_press) clicks_ = in_gutter ? 3 : io.MouseClickedCount[0];
  const TextRange under = clicks_ >= 3   ? buffer_.whole_lines({at, at})
                          : clicks_ == 2 ? buffer_.word_at(at)
                                         : TextRange{at, at};
  if (is_press) {
    const TextRange selection = buffer_.selection();
    const std::size_t anchor = buffer_.cursor() == selection.begin ? selection.end : selection.begin;
    grabbed_ = io.KeyShift ? TextRange{anchor, anchor} : under;
    last_edit_ = {};
  }
  if (under.begin < grabbed_.begin) {
    buffer_.select(grabbed_.end, under.begin);
  } else {
    buffer_.select(grabbed_.begin, under.end);
  }
  if (!ImGui::IsMouseHoveringRect(layout_.min + ImVec2(clicks_ < 3 ? layout_.gutter : 0, 0), layout_.max))
    reveal_ = Reveal::nearest;
}

void CodeEditor::draw_menu(bool editable) {
  if (!ImGui::BeginPopupContextItem("menu")) return;
  if (ImGui::MenuItem("Cut", "Ctrl+X", false, editable)) cut();
  if (ImGui::MenuItem("Copy", "Ctrl+C")) copy();
  if (ImGui::MenuItem("Paste", "Ctrl+V", false, editable)) paste();
  ImGui::Separator();
  if (ImGui::MenuItem("Select all", "Ctrl+A")) buffer_.select(0, buffer_.text().size());
  if (ImGui::MenuItem("Find", "Ctrl+F")) open_find_bar();
  if (ImGui::MenuItem("Comment", "Ctrl+/", false, editable && !syntax_.line_comment().empty())) {
    note_edit("Comment");
    buffer_.toggle_comment(syntax_.line_comment());
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void CodeEditor::draw_find_bar() {
  Find& find = *find_;
  ImGui::SetCursorPos({px(10), px(8)});
  constexpr float beside_field = 262;
  ImGui::SetNextItemWidth(std::clamp(ImGui::GetContentRegionAvail().x - px(beside_field), px(60), px(280)));
  if (std::exchange(find.wants_focus, false)) ImGui::SetKeyboardFocusHere();
  if (ImGui::InputTextWithHint("##find", "Find", &find.needle, ImGuiInputTextFlags_AutoSelectAll) &&
      !ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    buffer_.move_to(buffer_.selection().begin);
    find.count.reset();
    find_next(false);
  }
  landmark("find");
  const bool has_keys = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  if (has_keys && (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_F3))) {
    find_next(ImGui::GetIO().KeyShift);
    find.wants_focus = true;
  }
  ImGui::SameLine();
  if (ImGui::Button("Previous")) find_next(true);
  tooltip("Shift+Enter or Shift+F3");
  ImGui::SameLine();
  if (ImGui::Button("Next")) find_next(false);
  tooltip("Enter or F3");

  if (!find.count) find.count = count_matches(buffer_.text(), find.needle);
  ImGui::SameLine();
  label(find.needle.empty() ? "" : fmt::format("{} found", *find.count), *find.count ? color::faint : color::error);
  to_right(ImGui::GetFrameHeight() + px(6));
  if (icon_button(Icon::close, "find.close", "Escape") || (has_keys && ImGui::IsKeyPressed(ImGuiKey_Escape))) {
    find_.reset();
    wants_focus_ = true;
  }
}

}  // namespace lacquer::editor
