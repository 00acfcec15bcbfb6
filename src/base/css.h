#pragma once

// The values of CSS that parameters take. Text is in lower case.

#include <lacquer/color.h>

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace lacquer::css {

/// With straight alpha.
using Color = std::array<double, 4>;

/// The trimmed pieces between any of `separators` that are outside parentheses. Empty ones are left out.
std::vector<std::string_view> pieces(std::string_view text, std::string_view separators);

/// A number, or a percentage of `whole`.
std::optional<double> parse_share(std::string_view text, double whole = 1);
/// Degrees, from a number that may end in deg, grad, rad or turn.
std::optional<double> parse_angle(std::string_view text);

/// `#rgb` and its longer forms, a name, or `rgb()`, `hsl()`, `hwb()`, `oklab()` or `oklch()`.
std::optional<Color> parse_color(std::string_view text, ColorSpace space);

struct Stop {
  Color color{};
  std::optional<double> position;
};
inline constexpr std::size_t max_stops = 6;
/// Of a ParamType::gradient.
inline constexpr int gradient_components = 5 * max_stops;

/// Such as "red, #00f8 40%". Empty if the text is anything else.
std::vector<Stop> parse_stops(std::string_view text, ColorSpace space);
/// As a ParamType::gradient holds them, with every position filled in. Fails for too many stops, or none.
std::vector<double> gradient_numbers(std::span<const Stop> stops);

}  // namespace lacquer::css
