#include "layers/filter/css_chain.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "base/css.h"
#include "base/failure.h"
#include "base/text.h"

namespace lacquer::filter {
namespace {

using Args = std::span<const std::string_view>;
using Settings = std::vector<Setting>;

constexpr std::string_view spaces = " \t\r\n\f";

[[noreturn]] void refuse(std::string_view wanted) { fail(Code::bad_value, {}, std::string(wanted)); }

/// Only a zero needs no unit.
std::optional<double> parse_length(std::string_view text) {
  constexpr std::pair<std::string_view, double> units[] = {{"px", 1},  {"rem", 16},       {"pt", 96.0 / 72}, {"pc", 16},
                                                           {"in", 96}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4}};
  for (const auto& [suffix, pixels] : units)
    if (text.ends_with(suffix))
      return parse_number(text.substr(0, text.size() - suffix.size())).transform([&](double n) { return n * pixels; });
  return parse_number(text) == 0 ? std::optional(0.0) : std::nullopt;
}

Settings read_amount(Args args) {
  const std::optional<double> amount = args.empty() ? 1 : css::parse_share(args[0]);
  if (args.size() > 1 || !amount || amount < 0) refuse("a number or a percentage, from 0 up");
  return {{"amount", *amount}};
}

Settings read_amount_to_one(Args args) { return {{"amount", std::min(read_amount(args)[0].value.numbers[0], 1.0)}}; }

Settings read_angle(Args args) {
  const std::optional<double> degrees = args.empty() ? 0 : css::parse_angle(args[0]);
  if (args.size() > 1 || !degrees || (degrees != 0 && parse_number(args[0])))
    refuse("an angle with its unit, such as 90deg");
  return {{"angle", *degrees}};
}

/// The filters' radius for the standard deviation that CSS gives. Filter Effects Module Level 1 lets a browser blur
/// with three boxes of a whole width, which spread by up to a quarter more or less; this has the spread of those.
double radius_for(double sigma) {
  const double box = std::floor(sigma * 0.75 * std::sqrt(2 * std::numbers::pi) + 0.5);
  if (box < 2) return 2 * sigma;
  const double third = std::fmod(box, 2) == 0 ? box + 1 : box;
  return 2 * std::sqrt((2 * box * box + third * third - 3) / 12);
}

Settings read_blur(Args args) {
  const std::optional<double> sigma = args.empty() ? 0 : parse_length(args[0]);
  if (args.size() > 1 || !sigma || sigma < 0) refuse("a length with its unit, from 0 up, such as 4px");
  return {{"radius", radius_for(*sigma)}};
}

Settings read_shadow(Args args) {
  const auto color_of = [](std::string_view text) {
    return css::parse_color(text == "currentcolor" ? "black" : text, ColorSpace::linear);
  };
  const std::optional<css::Color> first = args.empty() ? std::nullopt : color_of(args.front());
  const std::optional<css::Color> color = first || args.empty() ? first : color_of(args.back());
  if (color) args = args.subspan(first ? 1 : 0, args.size() - 1);
  std::vector<std::optional<double>> lengths(std::from_range, std::views::transform(args, parse_length));
  if (lengths.size() == 2) lengths.emplace_back(0);
  if (lengths.size() != 3 || !lengths[0] || !lengths[1] || !lengths[2] || lengths[2] < 0)
    refuse("two offsets, then perhaps a blur and a colour, such as 0 2px 6px #0008");
  return {{"color", std::vector<double>(std::from_range, color.value_or(css::Color{0, 0, 0, 1}))},
          {"offsetX", *lengths[0]},
          {"offsetY", *lengths[1]},
          {"spread", radius_for(*lengths[2])}};
}

struct Function {
  std::string_view name;
  std::string_view filter;
  Settings (*read)(Args);
};

constexpr Function functions[] = {
    {"blur", "blur", read_blur},
    {"brightness", "brightness", read_amount},
    {"contrast", "contrast", read_amount},
    {"drop-shadow", "shadow", read_shadow},
    {"grayscale", "grayscale", read_amount_to_one},
    {"hue-rotate", "hueRotate", read_angle},
    {"invert", "invert", read_amount_to_one},
    {"opacity", "opacity", read_amount_to_one},
    {"saturate", "saturate", read_amount},
    {"sepia", "sepia", read_amount_to_one},
};

FilterUse read_function(std::string_view name, std::string_view arguments) {
  const auto* function = std::ranges::find(functions, name, &Function::name);
  if (function == std::end(functions)) {
    const auto known = std::ranges::to<std::vector<std::string>>(std::views::transform(functions, &Function::name));
    return {.name = fmt::format("{}()", name),
            .css = true,
            .fault = fmt::format("CSS has no filter function '{}'; {}", name, suggest(name, known))};
  }
  FilterUse use{.name = std::string(function->filter), .css = true};
  const Result<> read = capture([&] { use.params = function->read(css::pieces(arguments, spaces)); });
  if (!read) use.fault = fmt::format("{}() needs {}, not '{}'", name, read.error().message, trim(arguments));
  return use;
}

/// In lower case and with spaces for comments, so that everything stays at its offset.
std::string plain(std::string_view given) {
  std::string text = to_lower(given);
  for (std::size_t at = 0; (at = text.find("/*", at)) != std::string::npos;) {
    const std::size_t length = std::min(text.find("*/", at + 2), text.size() - 2) + 2 - at;
    text.replace(at, length, length, ' ');
  }
  return text;
}

}  // namespace

FilterChain read_css_chain(const Location& given) {
  const std::string text = plain(given.text());
  const auto place = [&](std::string_view part) {
    return given.of(given.text().substr(part.data() - text.data(), part.size()));
  };
  // A declaration may have been copied whole from a style sheet.
  std::string_view rest = trim(text);
  if (const std::size_t colon = rest.find(':'); colon < rest.size() && trim(rest.substr(0, colon)).ends_with("filter"))
    rest = trim(rest.substr(colon + 1));
  if (rest.ends_with(';')) rest = trim(rest.substr(0, rest.size() - 1));

  FilterChain chain;
  if (rest == "none") return chain;
  while (!rest.empty()) {
    const std::size_t open = std::min(rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz-"), rest.size());
    if (open == 0 || rest.substr(open, 1) != "(")
      fail(Code::syntax, place(rest.substr(0, open + 1)), "expected a filter function, such as blur(4px)",
           "put spaces between functions, and none before a '('");
    std::size_t end = open + 1;
    for (std::size_t depth = 1; depth > 0; ++end) {
      if (end == rest.size()) fail(Code::syntax, place(rest.substr(open, 1)), "this '(' is never closed");
      depth += (rest[end] == '(') - (rest[end] == ')');
    }
    chain.push_back(read_function(rest.substr(0, open), rest.substr(open + 1, end - open - 2)));
    rest = trim(rest.substr(end));
    if (chain.size() > max_chain_length) break;
  }
  return chain;
}

}  // namespace lacquer::filter
