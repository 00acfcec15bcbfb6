#pragma once

// For shaders that are run with no Entry to hold their values.

#include <lacquer/stack.h>

namespace lacquer {

/// The defaults, with `settings` in their place. Fails for a wrong one, or if one that has no default is missing.
std::vector<Value> values_of(std::span<const Param> params, std::span<const Setting> settings, std::string_view owner);

/// What a parameter with a clock has come to at `time`, from `start`. `values` has one for each of `params`.
double clock_at(const Clock& clock, double start, double time, std::span<const Param> params,
                std::span<const Value> values);

}  // namespace lacquer
