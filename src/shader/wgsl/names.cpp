#include "shader/wgsl/names.h"

#include "shader/limits.h"
#include "shader/wgsl/unicode.h"
#include "shader/wgsl/words.h"

namespace lacquer::wgsl {
namespace {

/// Spelled as a name may be, in at most `most_bytes`.
std::string well_formed(std::string_view wanted, std::size_t most_bytes) {
  const bool starts_well = !wanted.empty() && wanted != "_" && starts_name(decode(wanted).value);
  std::string name = starts_well ? "" : "v";
  while (!wanted.empty()) {
    const auto [c, bytes] = decode(wanted);
    if (name.size() + bytes > most_bytes) break;
    name += continues_name(c) ? wanted.substr(0, bytes) : "_";
    wanted.remove_prefix(bytes);
  }
  if (name.starts_with("__")) name[0] = 'v';
  return name;
}

}  // namespace

std::string Names::claim(std::string_view wanted) { return claim(wanted, is_taken); }

std::string Names::claim_any(std::string_view wanted) {
  return claim(wanted, [](std::string_view word) { return is_keyword(word) || is_reserved(word); });
}

std::string Names::claim(std::string_view wanted, bool (*is_refused)(std::string_view)) {
  std::string name = well_formed(wanted, limits::name_bytes);
  if (!is_refused(name) && claimed_.insert(name).second) return name;
  constexpr std::size_t longest_suffix = 11;
  const std::string stem = well_formed(name, limits::name_bytes - longest_suffix);
  std::size_t& number = last_number_[stem];
  // The step grows, so that a long run of taken numbers is soon left behind.
  for (std::size_t tries = 0;; ++tries) {
    number += 1 + tries / 16;
    name = stem + '_' + std::to_string(number);
    if (claimed_.insert(name).second) return name;
  }
}

}  // namespace lacquer::wgsl
