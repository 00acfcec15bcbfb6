#include "layers/timing.h"

#include <algorithm>
#include <cmath>

#include "base/failure.h"

namespace lacquer::layers {
namespace {

/// A spring is at rest once its energy could not take it further from the end than this share of the way.
constexpr double rest = 1e-3;

double ease(Easing easing, double t) {
  const auto cube = [](double x) { return x * x * x; };
  switch (easing) {
    case Easing::ease_in: return cube(t);
    case Easing::ease_out: return 1 - cube(1 - t);
    case Easing::ease_in_out: return t < 0.5 ? 4 * cube(t) : 1 - 4 * cube(1 - t);
    default: return t;
  }
}

/// The closed form of a damped oscillator that is let go at a distance of 1, so the frame rate plays no part.
std::optional<double> spring_after(const Spring& spring, double t, double launch) {
  const double natural = spring.stiffness / spring.mass;  // The square of the undamped frequency.
  const double decay = spring.damping / (2 * spring.mass);
  const double rate = std::sqrt(std::abs(natural - decay * decay));
  double even = std::exp(-decay * t);
  double odd = even * t;
  if (rate > 1e-6 * decay && natural > decay * decay) {
    odd = even * std::sin(rate * t) / rate;
    even *= std::cos(rate * t);
  } else if (rate > 1e-6 * decay) {
    const double slow = std::exp(-natural / (decay + rate) * t);
    const double fast = std::exp(-(decay + rate) * t);
    even = (slow + fast) / 2;
    odd = (slow - fast) / (2 * rate);
  }
  const double distance = even + (decay - launch) * odd;
  const double speed = natural * odd + launch * (even - decay * odd);
  if (!(distance * distance + speed * speed / natural > rest * rest)) return {};
  return 1 - distance;
}

}  // namespace

void check_timing(const Timing& timing) {
  const auto check = [](std::string_view name, double value, bool may_be_zero) {
    if (!std::isfinite(value) || value < 0 || (value == 0 && !may_be_zero))
      fail(Code::bad_value, {},
           fmt::format("'{}' must be {}, not {}", name, may_be_zero ? "0 or more" : "more than 0", value));
  };
  check("duration", timing.duration, true);
  check("delay", timing.delay, true);
  if (!timing.spring) return;
  check("stiffness", timing.spring->stiffness, false);
  check("damping", timing.spring->damping, false);
  check("mass", timing.spring->mass, false);
}

std::optional<double> progress_after(const Timing& timing, double seconds, double launch) {
  if (timing.spring) return spring_after(*timing.spring, std::max(seconds, 0.0), launch);
  // The slack is for the rounding in a difference of two times.
  const double running = seconds - timing.delay;
  if (running >= timing.duration - 1e-9) return {};
  return running > 0 ? ease(timing.easing, running / timing.duration) : 0;
}

}  // namespace lacquer::layers
