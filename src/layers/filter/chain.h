#pragma once

// Chains whose names have been looked up and whose values have been checked. Plain data, of no device.

#include <lacquer/filter_registry.h>

namespace lacquer::filter {

struct Resolved {
  FilterRef filter;
  std::vector<Value> values;   ///< One for each of the filter's parameters, as `coerce` gives them.
  std::size_t written_at = 0;  ///< Its place in the chain as written, where faulty entries count too.
  float weight = 1;            ///< Below 1 while a filter with no identity fades in or out.
  bool css = false;

  /// Changes nothing if it fails. For bindings: every type of parameter can be set.
  Result<> set(std::string_view name, const Value& value);

  bool operator==(const Resolved&) const = default;
};
using Chain = std::vector<Resolved>;

/// Leaves out each faulty entry, with a warning. For FilterSlot::morph_filter, give it the one morph.
Chain resolve(const FilterRegistry& registry, std::span<const FilterUse> uses, FilterSlot slot,
              std::vector<StyleWarning>& warnings);

/// For a `filter` that is not live: fails at the first fault.
Chain resolve_strictly(const FilterRegistry& registry, std::span<const FilterUse> uses);
/// Fails for a chain that is too long.
void check_length(std::span<const FilterUse> uses);

/// Exactly `from` at 0 and `to` at 1; beyond those, values run on. If one chain starts with the other, the extra
/// entries come from their identities, or fade by weight. Chains that do not match swap at 0.5.
Chain interpolate(const Chain& from, const Chain& to, double progress);

inline constexpr std::uint32_t max_margin = 1024;

/// The transparent physical pixels that the chain needs on each side of the box: a multiple of 16. It may run a
/// shader's function on the CPU, so ask only when the chain changes.
std::uint32_t margin_of(const Chain& chain, double scale);

/// Whether it has to run in every frame.
bool is_time_driven(const Chain& chain);

}  // namespace lacquer::filter
