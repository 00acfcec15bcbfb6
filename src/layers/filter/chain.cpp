#include "layers/filter/chain.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/blend.h"
#include "base/failure.h"
#include "base/schema.h"
#include "effects/param_values.h"

namespace lacquer::filter {
namespace {

Resolved resolve_one(const FilterRef& filter, const FilterUse& use, FilterSlot slot) {
  if (!use.fault.empty()) fail(Code::bad_value, {}, use.fault);
  if ((filter->family == FilterFamily::morph) != (slot == FilterSlot::morph_filter))
    fail(Code::contract, {},
         fmt::format("'{}' is {}", filter->name,
                     slot == FilterSlot::morph_filter ? "a filter, not a morph" : "a morph, not a filter"));
  return {.filter = filter, .values = values_of(filter->params, use.params, filter->name), .css = use.css};
}

/// The entry as it is when it has no effect.
Resolved idle(Resolved entry) {
  if (entry.filter->identity.empty()) {
    entry.weight = 0;
    return entry;
  }
  entry.values = entry.filter->identity;
  for (const auto& [param, value] : std::views::zip(entry.filter->params, entry.values))
    if (entry.css && param.type == ParamType::length) value = 0;  // A browser grows a shadow from nothing.
  return entry;
}

/// As a browser does: in sRGB, where each counts by its alpha.
Value mix_css_colors(std::span<const double> from, std::span<const double> to, double progress) {
  const double alpha = std::lerp(from[3], to[3], progress);
  const double share = alpha > 0 ? std::clamp(progress * to[3] / alpha, 0.0, 1.0) : 0;
  std::vector<double> mixed(4, std::clamp(alpha, 0.0, 1.0));
  for (int i = 0; i < 3; ++i)
    mixed[i] = srgb_to_linear(std::lerp(linear_to_srgb(from[i]), linear_to_srgb(to[i]), share));
  return mixed;
}

Resolved mix(const Resolved& from, Resolved to, double progress) {
  to.weight = std::clamp(std::lerp(from.weight, to.weight, static_cast<float>(progress)), 0.0f, 1.0f);
  for (const auto& [param, start, value] : std::views::zip(to.filter->params, from.values, to.values)) {
    if (param.type == ParamType::color && to.css) {
      value = mix_css_colors(start.numbers, value.numbers, progress);
    } else {
      blend(param, start.numbers, value.numbers, progress, Integers::count, value.numbers);
      // A spring may overshoot, and the shader's storage must still hold the result.
      if (!coerce(param, value)) value = start;
    }
  }
  return to;
}

}  // namespace

Result<> Resolved::set(std::string_view name, const Value& value) {
  return capture([&] {
    const std::size_t index = find_param(filter->params, name, filter->name);
    values[index] = unwrap(coerce(filter->params[index], value));
  });
}

void check_length(std::span<const FilterUse> uses) {
  if (uses.size() > max_chain_length)
    fail(Code::limit, {}, fmt::format("a chain can have {} entries", max_chain_length));
}

Chain resolve(const FilterRegistry& registry, std::span<const FilterUse> uses, FilterSlot slot,
              std::vector<StyleWarning>& warnings) {
  Chain chain;
  if (const Result<> fits = capture([&] { check_length(uses); }); !fits) {
    warnings.push_back(StyleWarning::in(slot, "Params", "", fits.error()));
    return chain;
  }
  for (const auto& [index, use] : std::views::enumerate(uses)) {
    const Result<FilterRef> filter = use.css ? FilterRegistry::find_builtin(use.name) : registry.find(use.name);
    Result<Resolved> entry = capture([&] { return resolve_one(unwrap(filter), use, slot); });
    if (entry) {
      chain.emplace_back(*std::move(entry)).written_at = index;
      continue;
    }
    if (use.css && !use.fault.empty()) entry.error().message = use.fault;
    warnings.push_back(StyleWarning::in(slot, filter ? "Params" : "Unknown", use.name, entry.error()));
  }
  return chain;
}

Chain resolve_strictly(const FilterRegistry& registry, std::span<const FilterUse> uses) {
  std::vector<StyleWarning> warnings;
  Chain chain = resolve(registry, uses, FilterSlot::filter, warnings);
  if (!warnings.empty()) throw Failure(warnings[0].cause);
  return chain;
}

Chain interpolate(const Chain& from, const Chain& to, double progress) {
  const auto matches = [](const auto& pair) {
    const auto& [a, b] = pair;
    return a.filter == b.filter && a.css == b.css;
  };
  if (progress == 0 || progress == 1 || !std::ranges::all_of(std::views::zip(from, to), matches))
    return progress < 0.5 ? from : to;
  Chain mixed;
  for (std::size_t i = 0; i < std::max(from.size(), to.size()); ++i) {
    // What leaves must not come back as its opposite when a spring overshoots.
    const double share = i < to.size() ? progress : std::min(progress, 1.0);
    mixed.push_back(mix(i < from.size() ? from[i] : idle(to[i]), i < to.size() ? to[i] : idle(from[i]), share));
    if (i >= to.size()) mixed.back().written_at = max_chain_length;
  }
  return mixed;
}

bool is_time_driven(const Chain& chain) {
  return std::ranges::any_of(chain, [](const Resolved& entry) { return entry.filter->time && entry.weight > 0; });
}

}  // namespace lacquer::filter
