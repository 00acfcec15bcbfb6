#include "base/annotation.h"

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"

namespace lacquer {
namespace {

/// Text that is copied from a web page has these for spaces.
constexpr std::string_view no_break_space = "\u00A0";

bool starts_blank(std::string_view text) {
  return text.starts_with(' ') || text.starts_with('\t') || text.starts_with(no_break_space);
}

std::string_view trim_blanks(std::string_view text) {
  for (text = trim(text); text.starts_with(no_break_space);) text = trim(text.substr(no_break_space.size()));
  return text;
}

}  // namespace

bool Annotation::Option::is(std::string_view name) const { return equal_ignoring_case(key.text(), name); }

bool Annotation::Option::flag() const { return choice({"false", "true", "0", "1"}) % 2 == 1; }

double Annotation::Option::number() const {
  if (const auto number = parse_number(value.text())) return *number;
  fail(Code::bad_value, value, fmt::format("'{}' needs a number", key.text()));
}

std::size_t Annotation::Option::choice(std::span<const std::string_view> words) const {
  const auto found = std::ranges::find_if(words, [&](auto word) { return equal_ignoring_case(word, value.text()); });
  if (found != words.end()) return found - words.begin();
  fail(Code::bad_value, value, fmt::format("'{}' cannot be '{}'", key.text(), value.text()),
       suggest(value.text(), std::vector<std::string>(words.begin(), words.end())));
}

void Annotation::Option::refuse(std::span<const std::string> keys) const {
  fail(Code::unknown_name, key, fmt::format("unknown key '{}'", key.text()), suggest(key.text(), keys));
}

std::vector<Annotation> Annotation::find_all(std::span<const Location> comments) {
  std::vector<Annotation> found;
  for (const Location& comment : comments) {
    for (std::string_view line : split(comment.text(), '\n')) {
      line = trim_blanks(line);
      if (line.starts_with('*')) line = trim_blanks(line.substr(1));
      if (line.starts_with('@')) found.push_back(Annotation(comment.of(line)));
    }
  }
  return found;
}

Annotation::Annotation(Location line) : line_(std::move(line)), rest_(line_.text().substr(1)) {
  const Location tag = peek();
  tag_ = tag.text();
  skip(tag);
}

bool Annotation::is(std::string_view tag) const { return equal_ignoring_case(tag_, tag); }

Location Annotation::peek() const {
  std::size_t end = 0;
  for (bool quoted = false; end < rest_.size() && (quoted || !starts_blank(rest_.substr(end))); ++end)
    quoted ^= rest_[end] == '"';
  return line_.of(rest_.substr(0, end));
}

void Annotation::skip(const Location& word) { rest_ = trim_blanks(rest_.substr(word.length)); }

Location Annotation::word(std::string_view what) {
  Location next = peek();
  if (next.length == 0) fail(Code::syntax, next, fmt::format("@{} needs {}", tag_, what));
  skip(next);
  return next;
}

std::optional<double> Annotation::number() {
  const Location next = peek();
  const auto value = parse_number(next.text());
  if (value) skip(next);
  return value;
}

std::optional<Annotation::Option> Annotation::option() {
  const Location next = peek();
  const std::string_view text = next.text();
  const std::size_t equals = text.find('=');
  // "0=off, 1=on" is the start of a description.
  if (equals == std::string_view::npos || equals == 0 || text.find_first_of("0123456789(\"-") == 0) return std::nullopt;
  skip(next);
  std::string_view value = text.substr(equals + 1);
  if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"')) value = value.substr(1, value.size() - 2);
  return Option{next.of(text.substr(0, equals)), next.of(value)};
}

std::string Annotation::rest() { return std::string(std::exchange(rest_, rest_.substr(rest_.size()))); }

void Annotation::finish() const {
  if (!rest_.empty()) fail(Code::syntax, peek(), fmt::format("expected key=value, not '{}'", peek().text()));
}

}  // namespace lacquer
