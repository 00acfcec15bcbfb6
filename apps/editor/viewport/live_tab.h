#pragma once

#include "editor/code/code_editor.h"
#include "editor/stack/pass_list.h"
#include "editor/tab.h"
#include "editor/toml/form.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets.h"

namespace lacquer::editor {

/// The tab of a file that describes a picture: a viewport, beside pages of controls or the text itself. While the text
/// is broken it shows with its error, and the last good picture stays.
class LiveTab : public Tab {
 public:
  /// A file with no `pages` has only its text, and need not be TOML.
  LiveTab(Workbench& workbench, Document opened, std::vector<const char*> pages);

  void draw() override;
  void poll() override;
  void commit() override;
  void go_to(int line) override;

 protected:
  /// Moves to a text, and to the latest of the files that it names. Changes nothing if it fails.
  virtual Result<> load(const std::string& text) = 0;
  virtual Subject& subject() = 0;
  /// A row above the viewport.
  virtual void draw_toolbar() {}
  virtual bool has_toolbar() const { return false; }
  virtual void draw_page(int /*page*/) {}
  /// For a page of effects: their passes, up to date, which stay in view below it.
  virtual const PassList* passes_of(int /*page*/) { return nullptr; }

  Form form;
  Viewport viewport;
  int page = 0;  ///< One past the pages is the text.

 private:
  int text_page() const { return static_cast<int>(pages_.size()) - 1; }
  void follow_document();
  Result<> adopt(const std::string& text);
  void draw_side();
  void draw_text();

  std::vector<const char*> pages_;
  CodeEditor editor_{Syntax::of_data(document.path())};
  Split controls_{.extent = 380}, text_{.extent = 560}, passes_{Split::Side::bottom, 190};
  Stack probe_;               ///< Empty. Through it the Watcher tells of any change to the library's files.
  std::uint64_t loaded_ = 0;  ///< The document's revision.
  bool files_changed_ = false;
  std::optional<Diagnostic> error_;
  std::optional<int> page_before_error_;  ///< To go back to, if the error is mended in another file.
};

}  // namespace lacquer::editor
