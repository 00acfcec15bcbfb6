#pragma once

// How a style names UI filters and morphs, and what comes back when it gets one wrong.

#include <lacquer/stack.h>

namespace lacquer {

/// One entry of a chain, or a morph, as it is written: `{"blur", {{"radius", 8}}}`. Lengths are in logical pixels,
/// angles in degrees, and colours CSS text or four linear numbers with straight alpha.
struct FilterUse {
  std::string name;
  std::vector<Setting> params;
  /// Set by CSS text. The entry is then always the built-in one, and works on sRGB codes from 0 to 1 as a browser does.
  bool css = false;
  /// Set by a reader that met a value that no parameter can take. Such an entry is skipped, with this warning.
  std::string fault;

  bool operator==(const FilterUse&) const = default;
};

/// Applied in order.
using FilterChain = std::vector<FilterUse>;
inline constexpr std::size_t max_chain_length = 256;

/// Reads CSS, such as `blur(4px) hue-rotate(90deg)` or `none`, or JSON: one `{"name", "params"}`, an array of them, or
/// a string of CSS. Fails only if the shape is wrong; names and values are checked where the chain is used.
/// Errors give `name` as their file.
[[nodiscard]] Result<FilterChain> parse_filter_chain(std::string_view text, const std::string& name = "filter");

/// The style that holds a filter.
enum class FilterSlot { filter, backdrop_filter, morph_filter };

/// As a style spells it: `filter`, `backdropFilter` or `morphFilter`.
[[nodiscard]] std::string_view to_string(FilterSlot slot);

/// A fault in a style. The rest of the style still applies.
struct StyleWarning {
  std::string kind;   ///< Such as `filterUnknown` or `backdropFilterParams`; docs/filters.md lists them.
  std::string value;  ///< The name or text at fault.
  Diagnostic cause;

  /// `problem` is "Unknown", "Params" or "Binding".
  [[nodiscard]] static StyleWarning in(FilterSlot slot, std::string_view problem, std::string value, Diagnostic cause);
};

}  // namespace lacquer
