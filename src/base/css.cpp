#include "base/css.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

#include "base/failure.h"
#include "base/text.h"

namespace lacquer::css {
namespace {

/// From CSS Color Module Level 4.
constexpr std::string_view named_colors =
    " aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc bisque#ffe4c4"
    " black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a burlywood#deb887 cadetblue#5f9ea0"
    " chartreuse#7fff00 chocolate#d2691e coral#ff7f50 cornflowerblue#6495ed cornsilk#fff8dc crimson#dc143c"
    " cyan#00ffff darkblue#00008b darkcyan#008b8b darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400"
    " darkgrey#a9a9a9 darkkhaki#bdb76b darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00 darkorchid#9932cc"
    " darkred#8b0000 darksalmon#e9967a darkseagreen#8fbc8f darkslateblue#483d8b darkslategray#2f4f4f"
    " darkslategrey#2f4f4f darkturquoise#00ced1 darkviolet#9400d3 deeppink#ff1493 deepskyblue#00bfff dimgray#696969"
    " dimgrey#696969 dodgerblue#1e90ff firebrick#b22222 floralwhite#fffaf0 forestgreen#228b22 fuchsia#ff00ff"
    " gainsboro#dcdcdc ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520 gray#808080 green#008000 greenyellow#adff2f"
    " grey#808080 honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c indigo#4b0082 ivory#fffff0 khaki#f0e68c"
    " lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00 lemonchiffon#fffacd lightblue#add8e6 lightcoral#f08080"
    " lightcyan#e0ffff lightgoldenrodyellow#fafad2 lightgray#d3d3d3 lightgreen#90ee90 lightgrey#d3d3d3"
    " lightpink#ffb6c1 lightsalmon#ffa07a lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899"
    " lightslategrey#778899 lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6"
    " magenta#ff00ff maroon#800000 mediumaquamarine#66cdaa mediumblue#0000cd mediumorchid#ba55d3 mediumpurple#9370db"
    " mediumseagreen#3cb371 mediumslateblue#7b68ee mediumspringgreen#00fa9a mediumturquoise#48d1cc"
    " mediumvioletred#c71585 midnightblue#191970 mintcream#f5fffa mistyrose#ffe4e1 moccasin#ffe4b5 navajowhite#ffdead"
    " navy#000080 oldlace#fdf5e6 olive#808000 olivedrab#6b8e23 orange#ffa500 orangered#ff4500 orchid#da70d6"
    " palegoldenrod#eee8aa palegreen#98fb98 paleturquoise#afeeee palevioletred#db7093 papayawhip#ffefd5"
    " peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd powderblue#b0e0e6 purple#800080 rebeccapurple#663399"
    " red#ff0000 rosybrown#bc8f8f royalblue#4169e1 saddlebrown#8b4513 salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57"
    " seashell#fff5ee sienna#a0522d silver#c0c0c0 skyblue#87ceeb slateblue#6a5acd slategray#708090 slategrey#708090"
    " snow#fffafa springgreen#00ff7f steelblue#4682b4 tan#d2b48c teal#008080 thistle#d8bfd8 tomato#ff6347"
    " transparent#0000 turquoise#40e0d0 violet#ee82ee wheat#f5deb3 white#ffffff whitesmoke#f5f5f5 yellow#ffff00"
    " yellowgreen#9acd32 ";

/// #rgb, #rgba, #rrggbb and #rrggbbaa, without the sign.
std::optional<Color> parse_hex(std::string_view digits) {
  const std::size_t width = digits.size() > 4 ? 2 : 1;
  if (digits.size() != 3 * width && digits.size() != 4 * width) return std::nullopt;
  Color color{0, 0, 0, 1};
  for (std::size_t i = 0; i * width < digits.size(); ++i) {
    const std::string_view channel = digits.substr(i * width, width);
    unsigned code = 0;
    if (std::from_chars(channel.begin(), channel.end(), code, 16).ptr != channel.end()) return std::nullopt;
    color[i] = code / (width == 2 ? 255.0 : 15.0);
  }
  return color;
}

std::optional<Color> parse_name(std::string_view name) {
  const std::size_t at = named_colors.find(fmt::format(" {}#", name));
  if (at == std::string_view::npos || name.contains(' ')) return std::nullopt;
  const std::string_view rest = named_colors.substr(at + name.size() + 2);
  return parse_hex(rest.substr(0, rest.find(' ')));
}

/// The purest colour of a hue, rescaled to run from `low` to `high`.
Color from_hue(double degrees, double low, double high) {
  Color color{};
  for (int i = 0; i < 3; ++i) {
    const double away = std::abs(std::remainder(degrees - 120 * i, 360));
    color[i] = std::lerp(low, high, std::clamp(2 - away / 60, 0.0, 1.0));
  }
  return color;
}

/// Ottosson, "A perceptual color space for image processing" (2020).
Color from_oklab(double lightness, double a, double b) {
  const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  return {linear_to_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
          linear_to_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
          linear_to_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

std::optional<Color> parse_function(std::string_view name, std::span<const std::string_view> args) {
  if (args.size() != 3 && args.size() != 4) return std::nullopt;
  bool valid = true;
  const auto checked = [&](std::optional<double> number, std::size_t i) {
    valid &= number || args[i] == "none";
    return number.value_or(0);
  };
  const auto number = [&](std::size_t i, double whole) { return checked(parse_share(args[i], whole), i); };
  const auto share = [&](std::size_t i, double whole) { return std::clamp(number(i, whole) / whole, 0.0, 1.0); };
  const auto hue = [&](std::size_t i) { return checked(parse_angle(args[i]), i); };

  Color color{};
  if (name == "rgb" || name == "rgba") {
    color = {share(0, 255), share(1, 255), share(2, 255)};
  } else if (name == "hsl" || name == "hsla") {
    const double lightness = share(2, 100), swing = share(1, 100) * std::min(lightness, 1 - lightness);
    color = from_hue(hue(0), lightness - swing, lightness + swing);
  } else if (name == "hwb") {
    const double total = std::max(share(1, 100) + share(2, 100), 1.0);
    color = from_hue(hue(0), share(1, 100) / total, 1 - share(2, 100) / total);
  } else if (name == "oklab") {
    color = from_oklab(share(0, 1), number(1, 0.4), number(2, 0.4));
  } else if (name == "oklch") {
    const double chroma = std::max(number(1, 0.4), 0.0), radians = hue(2) * std::numbers::pi / 180;
    color = from_oklab(share(0, 1), chroma * std::cos(radians), chroma * std::sin(radians));
  } else {
    return std::nullopt;
  }
  color[3] = args.size() == 4 ? share(3, 1) : 1;
  for (double& channel : color) channel = std::clamp(channel, 0.0, 1.0);
  return valid ? std::optional(color) : std::nullopt;
}

std::optional<Color> parse_srgb(std::string_view text) {
  if (text.starts_with('#')) return parse_hex(text.substr(1));
  const std::size_t open = text.find('(');
  if (open == std::string_view::npos || !text.ends_with(')')) return parse_name(text);
  return parse_function(text.substr(0, open), pieces(text.substr(open + 1, text.size() - open - 2), " \t\r\n,/"));
}

}  // namespace

std::vector<std::string_view> pieces(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> found;
  std::ptrdiff_t depth = 0;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    if (at < text.size()) depth += (text[at] == '(') - (text[at] == ')');
    if (at < text.size() && (depth > 0 || !separators.contains(text[at]))) continue;
    if (const std::string_view piece = trim(text.substr(start, at - start)); !piece.empty()) found.push_back(piece);
    start = at + 1;
  }
  return found;
}

std::optional<double> parse_share(std::string_view text, double whole) {
  if (!text.ends_with('%')) return parse_number(text);
  return parse_number(text.substr(0, text.size() - 1)).transform([&](double percent) { return percent * whole / 100; });
}

std::optional<double> parse_angle(std::string_view text) {
  // "grad" comes before "rad", which it ends with.
  constexpr std::pair<std::string_view, double> units[] = {
      {"deg", 1}, {"grad", 0.9}, {"rad", 180 / std::numbers::pi}, {"turn", 360}, {"", 1}};
  const auto& [suffix, degrees] = *std::ranges::find_if(units, [&](auto unit) { return text.ends_with(unit.first); });
  text.remove_suffix(suffix.size());
  return parse_number(trim(text)).transform([&](double number) { return number * degrees; });
}

std::optional<Color> parse_color(std::string_view text, ColorSpace space) {
  std::optional<Color> color = parse_srgb(text);
  if (color && space == ColorSpace::linear)
    for (double& channel : std::span(*color).first(3)) channel = srgb_to_linear(channel);
  return color;
}

std::vector<Stop> parse_stops(std::string_view text, ColorSpace space) {
  std::vector<Stop> stops;
  for (const std::string_view stop : pieces(text, ",")) {
    const std::vector<std::string_view> words = pieces(stop, " \t\r\n");
    const std::optional<Color> color = parse_color(words[0], space);
    const std::optional<double> position = words.size() == 2 ? parse_share(words[1]) : std::nullopt;
    if (!color || words.size() != (position ? 2 : 1)) return {};
    stops.emplace_back(*color, position);
  }
  return stops;
}

std::vector<double> gradient_numbers(std::span<const Stop> stops) {
  if (stops.empty() || stops.size() > max_stops)
    fail(Code::bad_value, {}, fmt::format("a gradient has from 1 to {} stops, not {}", max_stops, stops.size()));
  std::vector<double> numbers;
  for (std::size_t i = 0; i < max_stops; ++i) numbers.append_range(stops[std::min(i, stops.size() - 1)].color);

  // Stops with no position are spread evenly between those that have one.
  std::vector<double> positions{std::clamp(stops[0].position.value_or(0), 0.0, 1.0)};
  for (std::size_t i = 1; i < stops.size(); ++i) {
    if (!stops[i].position && i + 1 < stops.size()) continue;
    const double end = std::clamp(stops[i].position.value_or(1), positions.back(), 1.0);
    while (positions.size() <= i)
      positions.push_back(std::lerp(positions.back(), end, 1.0 / static_cast<double>(i + 1 - positions.size())));
  }
  positions.resize(max_stops, 1);
  numbers.append_range(positions);
  return numbers;
}

}  // namespace lacquer::css
