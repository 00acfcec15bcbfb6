#pragma once

#include "editor/code/code_editor.h"

namespace lacquer::editor {

ImU32 color_of(Token token);

/// Draws the visible lines of a CodeEditor, into the current window and in the current font.
class CodeEditor::Painter {
 public:
  explicit Painter(CodeEditor& editor) : editor_(editor), buffer_(editor.buffer_), layout_(editor.layout_) {}

  void paint();

 private:
  void paint_marks(std::size_t line);
  void paint_glyphs(std::size_t line);
  void paint_cursor();
  void paint_error(const Diagnostic& error);
  void paint_number(std::size_t line);
  void fill(TextRange range, ImU32 color);
  /// The top left corner of a cell.
  ImVec2 corner(std::size_t line, std::size_t cell) const;
  ImVec2 corner(std::size_t at) const { return corner(buffer_.line_of(at), buffer_.cell_of(at)); }
  /// Where the glyphs of a cell start.
  ImVec2 lowered(ImVec2 corner) const;
  const Diagnostic* error_at(std::size_t line) const;

  CodeEditor& editor_;
  const TextBuffer& buffer_;
  const Layout& layout_;
  ImDrawList& list_ = *ImGui::GetWindowDrawList();
};

}  // namespace lacquer::editor
