#include "base/field.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/paths.h"
#include "base/text.h"

namespace lacquer {

Field::Field(Document document)
    : document_(std::make_shared<const Document>(std::move(document))), node_(&document_->root) {}

bool Field::is_null() const { return std::holds_alternative<std::monostate>(node_->value); }
bool Field::is_boolean() const { return std::holds_alternative<bool>(node_->value); }
bool Field::is_string() const { return std::holds_alternative<std::string>(node_->value); }
bool Field::is_array() const { return std::holds_alternative<Node::Array>(node_->value); }
bool Field::is_table() const { return std::holds_alternative<Node::Table>(node_->value); }
bool Field::is_number() const {
  return std::holds_alternative<double>(node_->value) || std::holds_alternative<std::uint64_t>(node_->value);
}

double Field::number(double min, double max) const {
  if (!is_number()) refuse("a number");
  const auto* exact = std::get_if<std::uint64_t>(&node_->value);
  const double found = exact ? static_cast<double>(*exact) : std::get<double>(node_->value);
  if (found >= min && found <= max) return found;
  if (std::isnan(found) || (std::abs(found) > largest && max == largest)) refuse("a finite number");
  refuse(max == largest ? fmt::format("at least {}", min) : fmt::format("from {} to {}", min, max));
}

std::uint64_t Field::whole(std::uint64_t max) const {
  if (const auto* exact = std::get_if<std::uint64_t>(&node_->value); exact && *exact <= max) return *exact;
  const double found = number(0, std::min(static_cast<double>(max), 0x1p53));
  if (found != std::floor(found)) refuse("a whole number");
  return static_cast<std::uint64_t>(found);
}

int Field::integer(int min, int max) const {
  const double found = number(min, max);
  if (found != std::floor(found)) refuse("a whole number");
  return static_cast<int>(found);
}

bool Field::boolean() const {
  if (!is_boolean()) refuse("true or false");
  return std::get<bool>(node_->value);
}

const std::string& Field::string() const {
  if (!is_string()) refuse("a string");
  return std::get<std::string>(node_->value);
}

std::string Field::text() const { return is_number() ? fmt::format("{}", number(-HUGE_VAL, HUGE_VAL)) : string(); }

std::size_t Field::one_of(std::initializer_list<std::string> words) const {
  const std::string_view written = trim(string());
  const auto found = std::ranges::find_if(words, [&](const auto& word) { return equal_ignoring_case(word, written); });
  if (found == words.end()) refuse("one of " + join(words));
  return found - words.begin();
}

std::string Field::path() const {
  const std::string written = portable(string());
  if (written.empty() || written.contains('\0')) refuse("the path of a file");

  const Source& source = *document_->source;
  const std::filesystem::path folder = std::filesystem::path(source.on_disk ? source.name : "").parent_path();
  return ((folder.empty() ? "." : folder) / written).string();
}

Value Field::setting() const {
  if (is_string()) return string();
  if (is_boolean()) return boolean() ? "true" : "false";
  if (is_number()) return number();
  if (!is_array()) refuse("a number, a list of numbers, true, false or text");
  return numbers(node_->parts.size());
}

std::array<float, 4> Field::color() const {
  const Param param{.name = key(), .type = ParamType::color, .components = 4};
  std::array<float, 4> rgba{};
  std::ranges::copy(unwrap(coerce(param, setting()), where()).numbers, rgba.begin());
  return rgba;
}

std::vector<Field> Field::items() const {
  if (!is_array()) refuse("an array");
  std::vector<Field> all;
  all.reserve(node_->parts.size());
  for (const Node& item : node_->parts) all.push_back({document_, item});
  return all;
}

std::vector<double> Field::numbers(std::size_t count, double min, double max) const {
  if (!is_array() || node_->parts.size() != count) refuse(fmt::format("an array of {} numbers", count));
  std::vector<double> all;
  for (const Field& item : items()) all.push_back(item.number(min, max));
  return all;
}

std::vector<Field> Field::members() const {
  if (!is_table()) refuse(document_->any_case ? "a table" : "an object");
  std::vector<Field> all;
  all.reserve(node_->parts.size());
  for (const Node& part : node_->parts) all.push_back({document_, part});
  return all;
}

void Field::allow_only(std::initializer_list<std::string> keys, std::string_view advice) const {
  for (const Field& each : members())
    if (!std::ranges::contains(keys, document_->any_case ? to_lower(each.key()) : each.key()))
      fail(Code::unknown_name, each.where_key(), fmt::format("unknown key '{}'", each.key()),
           suggest(each.key(), keys) + std::string(advice));
}

const Field::Node* Field::member(std::string_view key) const {
  if (!is_table()) refuse(document_->any_case ? "a table" : "an object");
  const Node* found = nullptr;
  for (const Node& part : node_->parts) {
    if (document_->any_case ? !equal_ignoring_case(part.key, key) : part.key != key) continue;
    if (found)
      fail(Code::syntax, Field(document_, part).where_key(),
           fmt::format("'{}' is given twice, in different letter case", key));
    found = &part;
  }
  return found;
}

bool Field::has(std::string_view key) const { return is_table() && member(key); }

std::optional<Field> Field::find(std::string_view key) const {
  const Node* found = member(key);
  if (!found || std::holds_alternative<std::monostate>(found->value)) return std::nullopt;
  return Field(document_, *found);
}

Field Field::at(std::string_view key) const {
  if (const auto found = find(key)) return *found;
  fail(Code::bad_value, Location(document_->source, node_->offset, std::min(node_->length, 1U)),
       fmt::format("'{}' is missing", key));
}

std::vector<Field> Field::entries(std::string_view key) const {
  const std::optional<Field> list = find(key);
  if (list && !list->is_array())
    fail(Code::syntax, list->where(), fmt::format("each entry starts with [[{}]], in double brackets", key));
  return list ? list->items() : std::vector<Field>();
}

Location Field::place_of(std::string_view word) const {
  const Location all = where();
  const std::string wanted = quoted_json(word);
  const std::size_t at = all.text().find(wanted);
  return at == std::string_view::npos ? all : Location(all.source, all.offset + at, wanted.size());
}

Location Field::where() const { return {document_->source, node_->offset, node_->length}; }

Location Field::where_key() const {
  const std::string wanted = document_->any_case ? key() : quoted_json(key());
  const std::size_t start = node_->offset, from = start - std::min(start, wanted.size() + 256);
  const std::size_t at = std::string_view(document_->source->text).substr(from, start - from).rfind(wanted);
  const bool is_header = document_->any_case && (is_table() || is_array()) && where().text().starts_with('[') &&
                         where().text().contains(wanted);
  return at == std::string_view::npos || is_header ? where() : Location(document_->source, from + at, wanted.size());
}

void Field::refuse(std::string_view wanted, std::string hint) const {
  const std::string subject = key().empty() ? "this" : "'" + key() + "'";
  fail(Code::bad_value, where(), fmt::format("{} should be {}", subject, wanted), std::move(hint));
}

void check_version(const Field& root, std::string_view kind, std::uint64_t version) {
  const std::optional<Field> given = root.find("version");
  if (given && (!given->is_number() || given->number() != static_cast<double>(version)))
    fail(Code::unsupported, given->where(), fmt::format("this release reads {} of version {}", kind, version));
}

}  // namespace lacquer
