// What the keyboard does in a CodeEditor.

#include <imgui_internal.h>

#include "editor/code/code_editor.h"

namespace lacquer::editor {
namespace {

using enum TextBuffer::Motion;

/// In seconds.
constexpr double typing_pause = 1;

bool pressed(ImGuiKeyChord chord) { return ImGui::IsKeyChordPressed(chord, ImGuiInputFlags_Repeat); }

struct MotionKey {
  ImGuiKey key;
  TextBuffer::Motion alone, with_control;
};
constexpr MotionKey moving_keys[] = {{ImGuiKey_LeftArrow, left, word_left},
                                     {ImGuiKey_RightArrow, right, word_right},
                                     {ImGuiKey_Home, line_start, text_start},
                                     {ImGuiKey_End, line_end, text_end}};
constexpr MotionKey erasing_keys[] = {{ImGuiKey_Backspace, left, word_left}, {ImGuiKey_Delete, right, word_right}};

}  // namespace

void CodeEditor::read_moving_keys() {
  const ImGuiIO& io = ImGui::GetIO();
  const auto moves = [&](ImGuiKey key) {
    if (!ImGui::IsKeyPressed(key)) return false;
    reveal_ = Reveal::nearest;
    last_edit_ = {};
    return true;
  };
  for (const MotionKey& each : moving_keys)
    if (moves(each.key)) buffer_.move(io.KeyCtrl ? each.with_control : each.alone, io.KeyShift);
  if (const int lines = moves(ImGuiKey_DownArrow) - moves(ImGuiKey_UpArrow)) buffer_.move_lines(lines, io.KeyShift);
  if (const int pages = moves(ImGuiKey_PageDown) - moves(ImGuiKey_PageUp)) {
    const int lines = pages * std::max(static_cast<int>((layout_.max.y - layout_.min.y) / layout_.cell.y) - 1, 1);
    buffer_.move_lines(lines, io.KeyShift);
    scroll_.y += lines * layout_.cell.y;
  }

  if (pressed(ImGuiMod_Ctrl | ImGuiKey_A)) buffer_.select(0, buffer_.text().size());
  if (pressed(ImGuiMod_Ctrl | ImGuiKey_C)) copy();
  if (pressed(ImGuiMod_Ctrl | ImGuiKey_F)) open_find_bar();
  if (ImGui::IsKeyPressed(ImGuiKey_F3)) find_next(io.KeyShift);
  if (pressed(ImGuiKey_Escape)) find_.reset();
}

void CodeEditor::read_editing_keys() {
  const auto does = [&](ImGuiKeyChord chord, const char* name) {
    if (!pressed(chord)) return false;
    note_edit(name);
    return true;
  };
  for (const MotionKey& each : erasing_keys) {
    if (!ImGui::IsKeyPressed(each.key)) continue;
    note_edit("Deleting", true);
    buffer_.erase(ImGui::GetIO().KeyCtrl ? each.with_control : each.alone);
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter)) {
    note_edit("Typing");
    buffer_.break_line();
  }
  if (does(ImGuiKey_Tab, "Indent")) buffer_.indent();
  if (does(ImGuiMod_Shift | ImGuiKey_Tab, "Outdent")) buffer_.outdent();
  if (does(ImGuiMod_Ctrl | ImGuiKey_Slash, "Comment")) buffer_.toggle_comment(syntax_.line_comment());
  if (pressed(ImGuiMod_Ctrl | ImGuiKey_X)) cut();
  if (pressed(ImGuiMod_Ctrl | ImGuiKey_V)) paste();
}

void CodeEditor::read_characters() {
  for (const ImWchar code : ImGui::GetIO().InputQueueCharacters) {
    if (code < ' ' || code == 0x7F) continue;
    char bytes[5];
    const std::string_view character(bytes, ImTextCharToUtf8(bytes, code));
    const bool ends_word = code == ' ' && buffer_.cursor() > 0 && buffer_.text()[buffer_.cursor() - 1] != ' ';
    note_edit("Typing", !ends_word);
    buffer_.type(character);
  }
  ImGui::GetIO().InputQueueCharacters.resize(0);
}

void CodeEditor::note_edit(const char* name, bool continues) {
  const bool has_paused = ImGui::GetTime() - last_edit_time_ > typing_pause;
  if (!continues || has_paused || last_edit_ != name || buffer_.selection().size() > 0) ++gesture_;
  last_edit_ = edit_ = name;
  last_edit_time_ = ImGui::GetTime();
  reveal_ = Reveal::nearest;
}

/// With no selection, it is the cursor's line that is copied or cut.
void CodeEditor::copy() {
  const TextRange selection = buffer_.selection();
  ImGui::SetClipboardText(
      std::string(buffer_.view(selection.size() > 0 ? selection : buffer_.whole_lines(selection))).c_str());
}

void CodeEditor::cut() {
  if (buffer_.selection().size() == 0) {
    const TextRange line = buffer_.whole_lines(buffer_.selection());
    buffer_.select(line.begin, line.end);
  }
  copy();
  note_edit("Cut");
  buffer_.insert("");
}

void CodeEditor::paste() {
  const char* text = ImGui::GetClipboardText();
  if (!text || !*text) return;
  note_edit("Paste");
  buffer_.insert(text);
}

void CodeEditor::open_find_bar() {
  const std::string_view selected = buffer_.view(buffer_.selection());
  const bool suits = !selected.empty() && !selected.contains('\n');
  find_ = Find{suits ? std::string(selected) : find_ ? find_->needle : ""};
}

void CodeEditor::find_next(bool backwards) {
  if (find_ && buffer_.find(find_->needle, backwards)) reveal_ = Reveal::centre;
}

}  // namespace lacquer::editor
