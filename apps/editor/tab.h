#pragma once

#include "editor/document.h"
#include "editor/workbench.h"

namespace lacquer::editor {

/// The editor of one file. The shell has the menus, undo, saving and closing; a tab shows its document and edits it.
/// It finds out about any change, its own too, from Document::revision.
class Tab {
 public:
  Tab(Workbench& workbench, Document opened) : document(std::move(opened)), bench(workbench) {}
  virtual ~Tab() = default;
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;

  /// Fills the current window.
  virtual void draw() = 0;
  /// Several times a second, shown or not, and outside any frame: the place to poll the Watcher. Must not use Dear
  /// ImGui.
  virtual void poll() {}
  /// Before a save: puts anything that is half done into the document.
  virtual void commit() {}
  /// Shows a line of the file, from 1.
  virtual void go_to(int /*line*/) {}
  /// Whether opening that file should come here, though it is not the document: an image under a look, say.
  virtual bool shows(const std::filesystem::path& /*path*/) const { return false; }
  virtual std::string title() const { return document.path().filename().string(); }

  Document document;

 protected:
  Workbench& bench;
};

}  // namespace lacquer::editor
