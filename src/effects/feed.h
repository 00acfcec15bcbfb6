#pragma once

#include <lacquer/frame.h>

namespace lacquer {

/// What an entry's fed parameters follow from.
struct FeedState {
  double time = 0;
  std::optional<double> delta;  ///< Nothing until time has gone forward.
  std::uint32_t frames = 0;
  Pointer pressed;                 ///< Where the button last went down; `down` only in that frame.
  std::optional<Pointer> dragged;  ///< Where the pointer last was with the button down, and whether it still is.
};

FeedState advance(const std::optional<FeedState>& before, const Frame& frame);

/// `own` is the value that the entry holds.
std::vector<double> fed_value(const Param& param, std::vector<double> own, const FeedState& state, const Frame& frame);

}  // namespace lacquer
