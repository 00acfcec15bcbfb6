#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lacquer::editor {

inline constexpr std::size_t tab_width = 4;

/// Bytes of a text.
struct TextRange {
  std::size_t begin = 0, end = 0;

  std::size_t size() const { return end - begin; }
  bool operator==(const TextRange&) const = default;
};

/// Letters, digits, the underscore, and all that is not ASCII.
bool is_word_byte(char c);
/// The byte after the character at `at`. Text that is not UTF-8 still advances.
std::size_t after_character(std::string_view text, std::size_t at);
/// Each character fills one cell, but a tab reaches to the next stop.
inline std::size_t next_cell(std::size_t cell, char c) {
  return c == '\t' ? cell + tab_width - cell % tab_width : cell + 1;
}
std::size_t cells_of(std::string_view line);
/// The first place at or after `from` that has `needle` in any letter case.
std::optional<std::size_t> find_text(std::string_view text, std::string_view needle, std::size_t from = 0);

/// A text with a cursor and a selection, and what keys do to them. It knows nothing of drawing or of undo.
/// Places are bytes, and lines count from 0.
class TextBuffer {
 public:
  enum class Motion { left, right, word_left, word_right, line_start, line_end, text_start, text_end };

  explicit TextBuffer(std::string text = {}) { assign(std::move(text)); }
  /// The selection stays where it is, as far as it can.
  void assign(std::string text);

  const std::string& text() const { return text_; }
  std::size_t line_count() const { return starts_.size(); }
  std::size_t line_of(std::size_t at) const;
  /// Without its line break.
  TextRange line_range(std::size_t line) const;
  std::string_view view(TextRange range) const { return std::string_view(text_).substr(range.begin, range.size()); }
  std::string_view line(std::size_t index) const { return view(line_range(index)); }
  /// The first line that has changed since the last call.
  std::optional<std::size_t> take_changed_line();

  std::size_t cell_of(std::size_t at) const;
  /// The place in the line that is nearest to that cell.
  std::size_t at_cell(std::size_t line, double cell) const;
  /// As a Diagnostic counts them: both from 1, and the column in characters.
  std::size_t at_place(int line, int column) const;
  TextRange word_at(std::size_t at) const;
  /// With their last line break.
  TextRange whole_lines(TextRange range) const;
  /// A bracket beside the cursor, and its partner.
  std::optional<std::pair<std::size_t, std::size_t>> brackets() const;

  std::size_t cursor() const { return cursor_; }
  TextRange selection() const { return {std::min(anchor_, cursor_), std::max(anchor_, cursor_)}; }
  void select(std::size_t anchor, std::size_t cursor);
  void move_to(std::size_t at, bool extends = false) { select(extends ? anchor_ : at, at); }
  void move(Motion motion, bool extends = false);
  /// The cursor comes back to its cell after shorter lines.
  void move_lines(std::ptrdiff_t count, bool extends = false);
  /// Selects the next match, going round the end. Says whether there is one.
  bool find(std::string_view needle, bool backwards = false);

  /// In place of the selection.
  void insert(std::string_view text);
  /// The same for a key: a closing bracket that starts a line goes under the line that opened it.
  void type(std::string_view character);
  void break_line();
  /// The selection if there is one, or else as far as the motion goes.
  void erase(Motion motion);
  /// Inserts an indent, or indents the lines of a selection.
  void indent();
  void outdent();
  void toggle_comment(std::string_view marker);

 private:
  /// Puts `text` in the place of so many bytes, at `column` bytes into a line.
  struct LineEdit {
    std::size_t column = 0, erased = 0;
    std::string text;
  };

  void replace(TextRange range, std::string_view text);
  template <class Edit>
  void edit_lines(const Edit& edit_of);
  std::size_t target(Motion motion) const;
  std::size_t before(std::size_t at) const;
  std::size_t after(std::size_t at) const;
  std::string_view before_cursor() const { return view({starts_[line_of(cursor_)], cursor_}); }
  std::optional<std::size_t> partner(std::size_t at, char bracket) const;
  /// As the text's first indented line has it.
  std::string_view indent_unit() const;

  std::string text_;
  std::vector<std::size_t> starts_{0};
  std::size_t anchor_ = 0, cursor_ = 0;
  std::optional<std::size_t> goal_cell_;
  std::optional<std::size_t> changed_line_;
};

}  // namespace lacquer::editor
