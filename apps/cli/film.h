#pragma once

// What the commands that draw their frames have in common.

#include <lacquer/image_renderer.h>

#include "commands.h"
#include "progress.h"

namespace lacquer::cli {

class Film {
 public:
  /// Refuses an output that cannot be written, before any work.
  explicit Film(const FilmArgs& args);

  bool is_video() const;
  /// In the whole of it, whatever range is written.
  std::size_t frame_count() const;

  /// Runs a stack. Fails after Ctrl-C.
  void paint(const Stack& stack, const Image& source, Image& result, double time);
  /// Calls `draw` for each frame of the range, and with `warm_up` for those before it, and writes the file.
  void write(Size size, const media::Description& description, bool warm_up,
             const std::function<void(const media::FrameInfo& frame, Image& out)>& draw);

  Progress progress{"frames"};

 private:
  const FilmArgs& args_;
  std::optional<ImageRenderer> renderer_;
};

/// Fails for one that no file could hold.
Size checked_size(Size size);
/// Opaque black.
Image blank_image(Size size);

/// Ends the stack with a stage that sets alpha to 1. It works in `encoding`, so that nothing is converted for it.
void make_opaque(Stack& stack, Encoding encoding);

}  // namespace lacquer::cli
