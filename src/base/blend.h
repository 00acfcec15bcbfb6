#pragma once

#include <lacquer/param.h>

#include <cmath>
#include <span>

namespace lacquer {

/// What an integer does on its way from one value to another.
enum class Integers { count, jump };

/// A parameter's numbers at `progress` from one value to another. What has no values in between, such as an option,
/// changes half way. `result` may be either of the two.
inline void blend(const Param& param, std::span<const double> from, std::span<const double> to, double progress,
                  Integers integers, std::span<double> result) {
  const bool whole = param.type == ParamType::integer;
  if (param.type == ParamType::boolean || !param.options.empty() || (whole && integers == Integers::jump))
    progress = progress < 0.5 ? 0 : 1;
  for (std::size_t i = 0; i < result.size(); ++i) {
    const double number = std::lerp(from[i], to[i], progress);
    result[i] = whole ? std::round(number) : number;
  }
}

}  // namespace lacquer
