// UI filter chains, as the command line writes them.

#include "layers/filter/chain.h"
#include "base/failure.h"
#include "base/text.h"
#include "commands.h"
#include "effects/spec.h"

namespace lacquer::cli {
namespace {

bool is_file(const std::string& use) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(use, ignored);
}

/// In a SPEC, any parenthesis is in a value or in the name of a file.
bool is_spec(std::string_view word) {
  const std::size_t sign = word.find_first_of("({[\"");
  if (sign == std::string_view::npos) return !trim(word).empty() && !equal_ignoring_case(trim(word), "none");
  const Result<Spec> spec = capture([&] { return read_spec(word); });
  return word.find('=') < sign || is_file(spec ? spec->use : std::string(word.substr(0, word.find(':'))));
}

FilterChain read_chain_file(const std::string& path, const FilterRegistry& registry) {
  const SourceRef source = read_source(path);
  if (trim(source->text).empty()) fail(Code::syntax, {source}, "the file is empty", "a chain with no entries is []");
  FilterChain chain = unwrap(parse_filter_chain(source->text, path));
  if (const auto checked = capture([&] { filter::resolve_strictly(registry, chain); }); !checked)
    fail_in(checked.error().code, path, checked.error().message, checked.error().hint);
  return chain;
}

FilterChain read_word(const std::string& word, FilterRegistry& registry) {
  if (to_lower(word).ends_with(".json")) return read_chain_file(word, registry);
  if (!is_spec(word)) return unwrap(parse_filter_chain(word, "CHAIN"));
  Spec spec = read_spec(word);
  return {{unwrap(find_filter(spec.use, registry))->name, std::move(spec.settings)}};
}

}  // namespace

FilterRegistry make_registry(const std::vector<std::string>& shaders, Library library) {
  FilterRegistry registry(std::move(library));
  for (const std::string& shader : shaders) unwrap(registry.add(shader));
  return registry;
}

Result<FilterRef> find_filter(const std::string& use, FilterRegistry& registry) {
  // Under its whole path, a file takes the place of no other.
  return is_path(use) ? registry.add(use, use) : registry.find(use);
}

FilterChain make_chain(const std::vector<std::string>& words, FilterRegistry& registry) {
  FilterChain chain;
  for (const std::string& word : words) chain.append_range(read_word(word, registry));
  filter::resolve_strictly(registry, chain);
  return chain;
}

}  // namespace lacquer::cli
