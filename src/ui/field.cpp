#include "ui/field.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <spanstream>

#define JSON_DIAGNOSTIC_POSITIONS 1
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "ui/limits.h"

namespace lacquer::ui {
namespace {

using Json = nlohmann::json;

/// Finds what the library's parser would let pass, or report with no place.
class Checker : public Json::json_sax_t {
 public:
  explicit Checker(const SourceRef& source) : source_(source), stream_(std::span<const char>(source->text)) {}

  void run() { Json::sax_parse(stream_, this, Json::input_format_t::json, true, true); }

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const std::string&) override { return true; }
  bool string(std::string&) override { return true; }
  bool binary(binary_t&) override { return true; }

  bool start_object(std::size_t) override {
    if (keys_.size() == max_json_depth)
      fail(Code::limit, back(1), fmt::format("brackets can nest {} deep", max_json_depth));
    keys_.emplace_back();
    return true;
  }
  bool end_object() override {
    keys_.pop_back();
    return true;
  }
  bool start_array(std::size_t count) override { return start_object(count); }
  bool end_array() override { return end_object(); }

  bool key(std::string& name) override {
    if (!keys_.back().insert(name).second)
      fail(Code::syntax, back(name.size() + 2), fmt::format("'{}' is given twice", name));
    return true;
  }

  bool parse_error(std::size_t position, const std::string&, const Json::exception& error) override {
    std::string_view message = error.what();
    for (const std::string_view before : {"] ", " - "})
      if (message.contains(before)) message.remove_prefix(message.find(before) + before.size());
    const std::size_t at = std::min(std::max<std::size_t>(position, 1) - 1, source_->text.size());
    const bool after_comma = trim(std::string_view(source_->text).substr(0, at)).ends_with(',');
    const bool closes = std::string_view("]}").contains(source_->text[at]);
    fail(Code::syntax, Location(source_, at, at < source_->text.size()),
         fmt::format("this is not JSON: {}", message.substr(0, message.find("; last read"))),
         after_comma && closes ? "remove the comma before it" : "");
  }

 private:
  /// The last bytes read.
  Location back(std::size_t length) {
    const std::size_t end = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    return Location(source_, end - length, length);
  }

  SourceRef source_;
  std::ispanstream stream_;
  std::vector<std::set<std::string>> keys_;
};

}  // namespace

Field::Field(std::shared_ptr<const void> value, SourceRef source, std::string key)
    : value_(std::move(value)), source_(std::move(source)), key_(std::move(key)) {}

const auto& Field::value() const { return *static_cast<const Json*>(value_.get()); }

Field Field::inner(const void* value, std::string key) const { return {{value_, value}, source_, std::move(key)}; }

Field Field::parse(const SourceRef& source) {
  Checker(source).run();
  return {std::make_shared<const Json>(Json::parse(source->text, nullptr, true, true)), source, ""};
}

bool Field::is_null() const { return value().is_null(); }
bool Field::is_number() const { return value().is_number(); }
bool Field::is_string() const { return value().is_string(); }
bool Field::is_array() const { return value().is_array(); }

double Field::number(double min, double max) const {
  if (!is_number()) refuse("a number");
  const auto found = value().get<double>();
  if (found < min || found > max) refuse(fmt::format("from {} to {}", min, max));
  return found;
}

bool Field::boolean() const {
  if (!value().is_boolean()) refuse("true or false");
  return value().get<bool>();
}

const std::string& Field::string() const {
  if (!is_string()) refuse("a string");
  return value().get_ref<const std::string&>();
}

std::string Field::text() const { return is_number() ? fmt::format("{}", value().get<double>()) : string(); }

std::size_t Field::one_of(std::initializer_list<std::string> words) const {
  const auto found = std::ranges::find_if(words, [&](const auto& word) { return equal_ignoring_case(word, string()); });
  if (found == words.end()) refuse("one of " + join(words));
  return found - words.begin();
}

std::string Field::path() const {
  std::string written = string();
  if (written.empty() || written.contains('\0')) refuse("the path of a file");
  std::ranges::replace(written, '\\', '/');
  const std::filesystem::path folder = std::filesystem::path(source_->on_disk ? source_->name : "").parent_path();
  return ((folder.empty() ? "." : folder) / written).string();
}

std::vector<Field> Field::items() const {
  if (!is_array()) refuse("an array");
  std::vector<Field> all;
  for (const Json& item : value()) all.push_back(inner(&item, key_));
  return all;
}

std::vector<double> Field::numbers(std::size_t count, double min, double max) const {
  if (!is_array() || value().size() != count) refuse(fmt::format("an array of {} numbers", count));
  std::vector<double> all;
  for (const Field& item : items()) all.push_back(item.number(min, max));
  return all;
}

std::vector<Field> Field::members() const {
  if (!value().is_object()) refuse("an object");
  std::vector<Field> all;
  for (const auto& [key, member] : value().get_ref<const Json::object_t&>()) all.push_back(inner(&member, key));
  return all;
}

void Field::allow_only(std::initializer_list<std::string> keys) const {
  for (const Field& member : members())
    if (!std::ranges::contains(keys, member.key_))
      fail(Code::unknown_name, member.where_key(), fmt::format("'{}' means nothing here", member.key_),
           suggest(member.key_, keys));
}

bool Field::has(std::string_view key) const { return value().contains(key); }

std::optional<Field> Field::find(std::string_view key) const {
  if (!value().is_object()) refuse("an object");
  const auto found = value().find(key);
  if (found == value().end() || found->is_null()) return std::nullopt;
  return inner(&*found, std::string(key));
}

Field Field::at(std::string_view key) const {
  if (const auto found = find(key)) return *found;
  fail(Code::bad_value, Location(source_, where().offset, 1), fmt::format("'{}' is missing", key));
}

Location Field::place_of(std::string_view word) const {
  const Location whole = where();
  const std::string wanted = quoted_json(word);
  const std::size_t at = whole.text().find(wanted);
  return at == std::string_view::npos ? whole : Location(source_, whole.offset + at, wanted.size());
}

Location Field::where() const {
  const std::size_t end = std::min(value().end_pos(), source_->text.size());
  const std::size_t start = std::min(value().start_pos(), end);
  return Location(source_, start, end - start);
}

Location Field::where_key() const {
  const std::string wanted = quoted_json(key_);
  const std::size_t start = where().offset, from = start - std::min(start, wanted.size() + 256);
  const std::size_t at = std::string_view(source_->text).substr(from, start - from).rfind(wanted);
  return at == std::string_view::npos ? where() : Location(source_, from + at, wanted.size());
}

std::string Field::json() const { return value().dump(); }

void Field::refuse(std::string_view wanted, std::string hint) const {
  const std::string subject = key_.empty() ? "this" : "'" + key_ + "'";
  fail(Code::bad_value, where(), fmt::format("{} should be {}", subject, wanted), std::move(hint));
}

std::string quoted_json(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace lacquer::ui
