#pragma once

#include <imgui.h>

#include "editor/code/syntax.h"
#include "editor/code/text_buffer.h"
#include "editor/document.h"

namespace lacquer::editor {

/// An editor for code, with its own scrolling and find bar. A frame costs what the visible lines do.
/// `id` is also the landmark of the text, and `size` is as for BeginChild.
class CodeEditor {
 public:
  explicit CodeEditor(Syntax syntax = {}) : syntax_(std::move(syntax)) {}
  void set_syntax(Syntax syntax);

  /// It takes the keyboard when it appears.
  void draw(const char* id, Document& document, ImVec2 size = {});
  /// Says whether it changed the text. Undo is then the caller's: see `gesture`.
  bool draw(const char* id, std::string& text, ImVec2 size = {});
  /// To read, search and copy from.
  void show(const char* id, std::string_view text, ImVec2 size = {});

  /// Puts the cursor there, in the middle of the view, and takes the keyboard. Both count from 1.
  void go_to(int line, int column = 1) { destination_ = {line, column}; }
  /// For Document::edit. Changes share one until a word is over, the cursor is moved, or the typing pauses.
  std::uint64_t gesture() const { return gesture_; }
  const TextBuffer& buffer() const { return buffer_; }

  /// Marked at their lines, whichever file they name.
  std::vector<Diagnostic> errors;

 private:
  class Painter;
  enum class Reveal { no, nearest, centre };

  /// In Dear ImGui's units.
  struct Layout {
    ImVec2 cell;
    float gutter = 0, margin = 0;
    ImVec2 origin;    ///< Of the first line's first cell, on the display.
    ImVec2 min, max;  ///< Of the view, with the gutter.
  };

  struct Find {
    std::string needle;
    bool wants_focus = true;
    std::optional<std::size_t> count;
  };

  /// Gives the name of what it did to the text, or null.
  const char* run(const char* id, ImVec2 size, bool editable, bool focuses);
  void draw_text(const char* id, bool editable);
  void draw_find_bar();
  void draw_menu(bool editable);
  void scroll_to_cursor(ImVec2 view);
  void follow_mouse();
  void follow_changes();
  /// Of block comments, where the line starts.
  int depth_at(std::size_t line);

  // In code_keys.cpp.
  void read_moving_keys();
  void read_editing_keys();
  void read_characters();
  void copy();
  void cut();
  void paste();
  void open_find_bar();
  void find_next(bool backwards);
  /// Call it with each change. One that `continues` is undone with the one before, if that is of its kind.
  void note_edit(const char* name, bool continues = false);

  Syntax syntax_;
  TextBuffer buffer_;
  std::vector<int> depths_{0};
  std::uint64_t revision_ = 0;

  Layout layout_;
  ImVec2 scroll_;
  std::size_t widest_ = 0;  ///< In cells, of the lines that have been seen.
  Reveal reveal_ = Reveal::no;
  std::optional<std::pair<int, int>> destination_;
  bool focused_ = false, wants_focus_ = false;
  TextRange grabbed_;  ///< What the press of a drag selected,
  int clicks_ = 0;     ///< and whether that goes by characters, words or lines.
  std::optional<Find> find_;

  const char* edit_ = nullptr;  ///< Of this frame.
  std::string_view last_edit_;
  double last_edit_time_ = 0;
  std::uint64_t gesture_ = std::uint64_t{1} << 62;  ///< Far from those of other controls.
};

}  // namespace lacquer::editor
