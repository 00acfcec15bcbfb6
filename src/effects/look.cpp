#include "effects/look.h"

#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>

#include "base/failure.h"
#include "base/schema.h"
#include "base/text.h"
#include "effects/library_state.h"

namespace lacquer {
namespace {

constexpr std::int64_t format_version = 1;
/// Room for a full stack.
constexpr std::size_t max_look_bytes = 64 << 10;
/// Bounds how deeply dotted keys can nest, which the TOML reader follows by recursion.
constexpr std::ptrdiff_t max_dots = 4096;

class LookReader {
 public:
  LookReader(const SourceRef& source, Stack& stack)
      : source_(source), folder_(std::filesystem::path(source->name).parent_path()), stack_(stack) {}

  void read() {
    const toml::table root = parse();
    if (const toml::node* version = find(root, "version"); version && version->value<std::int64_t>() != format_version)
      fail(Code::unsupported, at(*version), fmt::format("this release reads looks of version {}", format_version));
    check_keys(root, {{"effect", "version", "name", "description"}});
    const toml::node* effects = find(root, "effect");
    if (!effects) return;
    if (!effects->is_array()) fail(Code::syntax, at(*effects), "each entry starts with [[effect]], in double brackets");
    for (const toml::node& entry : *effects->as_array()) read_entry(as_table(entry, "an entry"));
  }

 private:
  template <class Part>
  Location at(const Part& part) const {
    return locate(source_, static_cast<int>(part.source().begin.line), static_cast<int>(part.source().begin.column));
  }

  toml::table parse() const {
    if (std::ranges::count(source_->text, '.') > max_dots)
      fail_in(Code::limit, source_->name,
              fmt::format("a look can have {} dots, in keys, numbers and text together", max_dots));
    try {
      return toml::parse(source_->text);
    } catch (const toml::parse_error& error) {
      fail(Code::syntax, at(error), std::string(error.description()));
    }
  }

  const toml::node* find(const toml::table& table, std::string_view name) const {
    const toml::node* found = nullptr;
    for (const auto& [key, node] : table) {
      if (!equal_ignoring_case(key, name)) continue;
      if (found) fail(Code::syntax, at(key), fmt::format("'{}' is given twice, in different letter case", name));
      found = &node;
    }
    return found;
  }

  void check_keys(const toml::table& table, std::span<const std::string> known, std::string_view otherwise = {}) const {
    for (const auto& [key, node] : table) {
      if (std::ranges::contains(known, to_lower(key))) continue;
      const std::string hint = suggest(key, known);
      fail(Code::unknown_name, at(key), fmt::format("unknown key '{}'", key.str()), hint + std::string(otherwise));
    }
  }

  const toml::table& as_table(const toml::node& node, std::string_view what) const {
    if (!node.is_table()) fail(Code::syntax, at(node), fmt::format("{} must be a table", what));
    return *node.as_table();
  }

  Value value_of(const toml::node& node) const {
    if (node.is_string()) return node.as_string()->get();
    if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
    if (node.is_number()) return number_of(node);
    if (!node.is_array())
      fail(Code::bad_value, at(node), "a value is a number, a list of numbers, true, false or text");
    std::vector<double> numbers;
    for (const toml::node& element : *node.as_array()) numbers.push_back(number_of(element));
    return numbers;
  }

  double number_of(const toml::node& node) const {
    if (node.is_integer()) return static_cast<double>(node.as_integer()->get());
    if (!node.is_floating_point()) fail(Code::bad_value, at(node), "expected a number");
    return node.as_floating_point()->get();
  }

  /// Looks are shared between systems, so either slash separates folders.
  static std::string portable(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
  }

  void read_entry(const toml::table& table) {
    check_keys(table, {{"use", "weight", "enabled", "params"}}, " (an effect's own values go in `params`)");
    const toml::node* use = find(table, "use");
    if (!use || !use->is_string())
      fail(Code::syntax, at(use ? *use : table), "an entry needs use = \"NAME\" or use = \"FILE\"");
    const EffectRef effect =
        unwrap(stack_.library().find(portable(std::string(trim(use->as_string()->get()))), folder_.string()), at(*use));

    std::vector<Setting> settings;
    if (const toml::node* params = find(table, "params")) {
      for (const auto& [key, node] : as_table(*params, "'params'")) {
        const Param& param = effect->params[find_param(effect->params, key, effect->name, at(key))];
        Value value = value_of(node);
        if (!unwrap(coerce(param, value), at(node)).text.empty())
          value.text = (folder_ / portable(value.text)).string();
        settings.push_back({param.name, std::move(value)});
      }
    }
    Entry& entry = *unwrap(stack_.add(effect, settings), at(table));
    if (const toml::node* weight = find(table, "weight"))
      entry.weight = unwrap(to_weight(value_of(*weight)), at(*weight));
    if (const toml::node* enabled = find(table, "enabled"))
      entry.enabled =
          unwrap(coerce({.name = "enabled", .type = ParamType::boolean}, value_of(*enabled)), at(*enabled)) == Value(1);
  }

  SourceRef source_;
  std::filesystem::path folder_;
  Stack& stack_;
};

}  // namespace

SourceRef look_source(const Library& library, const std::string& path) {
  return library.state().cached(Library::State::Kind::look, path,
                                [&](FileVersions& files) { return files.read_source(path, max_look_bytes); });
}

void read_look(const SourceRef& source, Stack& stack) { LookReader(source, stack).read(); }

}  // namespace lacquer
