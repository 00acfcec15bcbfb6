#pragma once

#include <lacquer/frame.h>
#include <lacquer/stack.h>

#include "effects/feed.h"

namespace lacquer {

/// An active entry at one moment, with everything worked out. It does not refer to the stack.
struct Instant {
  struct Pass {
    Size size;
    bool runs = true;
  };

  /// Keeps a clock from jumping when its rate changes.
  struct ClockState {
    double rate = 1;
    double shift = 0;
  };

  /// What an update that accumulates carries on from.
  struct UpdateState {
    double time = 0;
    std::vector<std::byte> given;  ///< The entry's own values, to tell when the host changes one.
  };

  std::uint64_t entry = 0;
  EffectRef effect;
  float weight = 1;
  float crossfade = 0;
  int edited_frames = 0;  ///< Counts down from when the entry last took a new version of its effect.
  std::vector<std::byte> settings;
  std::vector<ImageRef> images;  ///< By parameter, up to the last that is an image.
  std::vector<ClockState> clocks;
  std::optional<UpdateState> updated;
  std::optional<FeedState> fed;  ///< Nothing once the history is forgotten.
  Size size;                     ///< Of the input.
  std::vector<Pass> passes;
};

using Snapshot = std::vector<Instant>;

/// The entries that are active in the frame's phases. `before` is the last frame's, or empty.
/// If `continuous`, clocks carry on from it; otherwise they depend on the time alone.
Snapshot take_snapshot(const Stack& stack, const Frame& frame, const Snapshot& before, bool continuous);

/// Works out the passes again for an input of another size.
void resize(Instant& instant, Size size);

}  // namespace lacquer
