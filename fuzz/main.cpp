// libFuzzer's entry points. LACQUER_FUZZ_TARGET names the target.

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <random>
#include <vector>

#include "base/failure.h"
#include "targets.h"

namespace {

using lacquer::fuzz::Target;
using Pieces = std::vector<std::string_view>;

const Target& chosen_target() {
  const char* name = std::getenv("LACQUER_FUZZ_TARGET");
  for (const Target& target : lacquer::fuzz::targets())
    if (name && target.name == name) return target;
  fmt::println(stderr, "set LACQUER_FUZZ_TARGET to one of the names in fuzz/targets.cpp");
  std::_Exit(2);
}

bool is_in_word(unsigned char byte) { return std::isalnum(byte) || byte == '_'; }
bool is_in_number(unsigned char byte) { return is_in_word(byte) || byte == '.'; }
bool is_in_operator(unsigned char byte) { return std::string_view("+-*/%<>=!&|^").contains(static_cast<char>(byte)); }

struct Parts {
  Pieces words, numbers, operators, lines;
};

Parts parts_of(std::string_view text) {
  Parts parts;
  for (std::size_t at = 0, line = 0; at < text.size();) {
    const auto take = [&](Pieces& pieces, bool (*belongs)(unsigned char)) {
      const auto* end = std::find_if_not(text.begin() + at, text.end(), belongs);
      at += pieces.emplace_back(text.begin() + at, end).size();
    };
    const auto byte = static_cast<unsigned char>(text[at]);
    if (std::isdigit(byte)) {
      take(parts.numbers, is_in_number);
    } else if (is_in_word(byte)) {
      take(parts.words, is_in_word);
    } else if (is_in_operator(byte)) {
      take(parts.operators, is_in_operator);
    } else if (++at; byte == '\n') {
      parts.lines.push_back(text.substr(line, at - line));
      line = at;
    }
  }
  return parts;
}

/// Changing a byte nearly always gives a syntax error. Changing a word, a number or a line gets past the parser.
std::string mutate_text(std::string_view text, std::minstd_rand& random) {
  static const Pieces extremes = {"0",          "0.0",        "-1",          "1e38",       "1e-45",
                                  "1e308",      "32",         "65536",       "2147483647", "-2147483648",
                                  "4294967295", "4294967296", "4294967295u", "0u",         "9223372036854775807"};
  const auto pick = [&](const Pieces& pieces) { return pieces[random() % pieces.size()]; };
  const Parts parts = parts_of(text);
  const Pieces& kind =
      *std::array{&parts.words, &parts.words, &parts.numbers, &parts.operators, &parts.lines}[random() % 5];
  if (kind.empty()) return std::string(text);

  const std::string_view old = pick(kind);
  std::string replacement(pick(&kind == &parts.numbers && random() % 2 ? extremes : kind));
  if (&kind == &parts.lines) replacement = random() % 2 ? replacement.append(old) : "";
  return std::string(text).replace(old.data() - text.data(), old.size(), replacement);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size, unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 3 == 0) return LLVMFuzzerMutate(data, size, max_size);
  return mutate_text({data, size}, random).copy(data, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const Target& target = chosen_target();
  std::ignore = lacquer::capture([&] { target.run({data, size}); });
  return 0;
}
// NOLINTEND(readability-identifier-naming)
