#pragma once

#include <lacquer/library.h>

namespace lacquer::editor {

struct Options {
  std::vector<std::string> files;
  std::string screenshot;  ///< If not empty, there is no window: one settled frame goes to this image.
  Size size{1600, 900};    ///< In logical pixels.
  std::optional<float> scale;
  std::string landmarks;  ///< See widgets.h.
  LibraryDesc library;
  std::vector<std::string> plugins;
};

/// Until the user quits. A file that cannot be opened is reported in the window, and is not an error here.
Result<> run(const Options& options);

}  // namespace lacquer::editor
