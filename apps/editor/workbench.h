#pragma once

#include <lacquer/imgui.h>
#include <lacquer/material.h>
#include <lacquer/watcher.h>

#include <filesystem>
#include <functional>
#include <utility>

namespace lacquer::editor {

/// What all of the editor shares, and what any part of it can ask of the window.
struct Workbench {
  Device device;
  Library library;
  Watcher watcher{library};
  MaterialLibrary materials{library};
  imgui::Backend& ui;
  bool offline = false;         ///< For a screenshot: renderers wait for their compiles, and nothing plays.
  std::optional<Image> sample;  ///< The picture for effects that have no other, once it has been painted.

  /// The editor draws only after input, unless something asks for another frame: now, or in so many seconds.
  void wake(double delay = 0) { next_frame = std::min(next_frame, now + delay); }
  /// The same, for work that goes on, such as a compile. A screenshot waits until a frame asks for none.
  void keep_busy() {
    busy = true;
    wake();
  }

  /// These take effect after the frame.
  void open(const std::filesystem::path& path, int line = 0) { to_open.emplace_back(path, line); }
  /// As File > Save does.
  void save() { wants_save = true; }
  void tell(std::string text) { message = std::move(text); }
  /// Shows the error, if it is one, and says whether it was a success.
  template <class T>
  bool succeeded(const Result<T>& result) {
    if (!result) error = result.error();
    return result.has_value();
  }

  struct PathRequest {
    std::string title;
    std::filesystem::path start;  ///< A folder, or a file to suggest.
    bool saving = false;          ///< If so, replacing a file is confirmed. If not, the file exists.
    std::function<bool(const std::filesystem::path&)> shows;  ///< Which files are listed. Empty for all.
    std::function<void(const std::filesystem::path&)> done;   ///< Not called if the user cancels.
  };
  /// The dialog is modal, so a tab outlives its own request.
  void ask_for_path(PathRequest request) { path_request = std::move(request); }

  // The shell's side of those.
  double now = 0;  ///< In seconds, since the start.
  double next_frame = 0;
  bool busy = false;
  bool wants_save = false;
  std::vector<std::pair<std::filesystem::path, int>> to_open;
  std::string message;
  std::optional<Diagnostic> error;
  std::optional<PathRequest> path_request;
};

}  // namespace lacquer::editor
