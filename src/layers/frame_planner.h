#pragma once

#include "layers/filter_runner.h"

namespace lacquer::layers {

struct FramePlan {
  std::vector<Command> commands;
  SheetRef picture;  ///< Of all layers, once the commands have run.
  /// Layers whose shaders were not ready, and the change that has them try again.
  std::vector<std::pair<Slot, Changes>> waiting;
};

/// Plans the drawing that brings the screen's picture up to date, after `find_damage`. It works from the screen
/// inward, so a layer that is out of sight costs nothing. It calls ImagePainters, but records nothing.
FramePlan plan_frame(const Scenery& scenery, std::span<const Slot> stale_backdrops, Sheets& sheets,
                     FilterRunner& filters);

}  // namespace lacquer::layers
