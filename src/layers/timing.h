#pragma once

#include <lacquer/layer_style.h>

namespace lacquer::layers {

/// Fails for a timing that could never finish, or has numbers that mean nothing.
void check_timing(const Timing& timing);

/// From 0, perhaps past 1 for a spring. Nothing once it is over. A spring starts at `launch` of the way in a second.
std::optional<double> progress_after(const Timing& timing, double seconds, double launch = 0);

/// A change that is under way. It starts when it is first told the time.
template <class T>
struct Tween {
  T from;
  Timing timing;
  std::optional<double> start;
  double progress = 0;
  double launch = 0;
};

/// Ends the tween if it is over by `time`.
template <class T>
void advance(std::optional<Tween<T>>& tween, double time) {
  if (!tween) return;
  tween->start = tween->start.value_or(time);
  if (const std::optional<double> progress = progress_after(tween->timing, time - *tween->start, tween->launch))
    tween->progress = *progress;
  else
    tween.reset();
}

/// How much of the way it is covering in a second, at `time`.
template <class T>
double pace(const Tween<T>& tween, double time) {
  constexpr double step = 1e-6;
  const std::optional<double> later =
      progress_after(tween.timing, time - tween.start.value_or(time) + step, tween.launch);
  return later ? (*later - tween.progress) / step : 0;
}

}  // namespace lacquer::layers
