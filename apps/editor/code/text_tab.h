#pragma once

#include "editor/code/code_editor.h"
#include "editor/tab.h"

namespace lacquer::editor {

/// For a file that has no editor of its own.
class TextTab : public Tab {
 public:
  using Tab::Tab;

  void draw() override { editor_.draw("text", document); }
  void go_to(int line) override { editor_.go_to(line); }

 private:
  CodeEditor editor_{Syntax::of_data(document.path())};
};

}  // namespace lacquer::editor
