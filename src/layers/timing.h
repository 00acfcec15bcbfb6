#pragma once

#include <lacquer/layer_style.h>

namespace lacquer::layers {

/// Fails for a timing that could never finish, or has numbers that mean nothing.
void check_timing(const Timing& timing);

/// From 0, perhaps past 1 for a spring. Nothing once it is over.
std::optional<double> progress_after(const Timing& timing, double seconds);

/// A change that is under way. It starts when it is first told the time.
template <class T>
struct Tween {
  T from;
  Timing timing;
  std::optional<double> start;
  double progress = 0;
};

/// Ends the tween if it is over by `time`.
template <class T>
void advance(std::optional<Tween<T>>& tween, double time) {
  if (!tween) return;
  tween->start = tween->start.value_or(time);
  if (const std::optional<double> progress = progress_after(tween->timing, time - *tween->start))
    tween->progress = *progress;
  else
    tween.reset();
}

}  // namespace lacquer::layers
