#include "base/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace lacquer {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Levenshtein's distance, ignoring letter case, and with a swap of neighbours as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), last(b.size() + 1), row(b.size() + 1);
  std::ranges::iota(row, 0);
  const auto same = [&](std::size_t i, std::size_t j) { return lower(a[i - 1]) == lower(b[j - 1]); };
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j - 1] + (same(i, j) ? 0 : 1), last[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string to_lower(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, {}, lower, lower); }

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start <= text.size(); start += pieces.back().size() + 1)
    pieces.push_back(text.substr(start, text.find(separator, start) - start));
  return pieces;
}

std::string join(std::span<const std::string> words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) text.append(&word == words.data() ? "" : separator).append(word);
  return text;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) || std::string_view("_-./").contains(c); };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  return fmt::format("'{}'", fmt::join(split(text, '\''), R"('\'')"));
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::optional<Size> parse_size(std::string_view text) {
  const auto side = [](std::string_view digits) {
    const double number = parse_number(digits).value_or(0);
    return number >= 1 && number <= UINT32_MAX && number == std::trunc(number) ? static_cast<std::uint32_t>(number) : 0;
  };
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos) return std::nullopt;
  const Size size{side(text.substr(0, cross)), side(text.substr(cross + 1))};
  return size.area() > 0 ? std::optional(size) : std::nullopt;
}

std::string suggest(std::string_view unknown, std::span<const std::string> known) {
  constexpr std::size_t longest_compared = 64;
  constexpr std::size_t most_listed = 12;
  const std::string* nearest = nullptr;
  std::size_t least = std::max<std::size_t>(unknown.size() / 3, std::min<std::size_t>(2, unknown.size() / 2)) + 1;
  for (const std::string& name : known) {
    const std::size_t distance =
        edit_distance(unknown.substr(0, longest_compared), std::string_view(name).substr(0, longest_compared));
    if (distance >= least) continue;
    least = distance;
    nearest = &name;
  }
  if (nearest) return fmt::format("did you mean '{}'?", *nearest);
  return known.empty() || known.size() > most_listed ? "" : fmt::format("the choices are {}", join(known));
}

}  // namespace lacquer
