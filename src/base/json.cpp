#include <algorithm>
#include <set>
#include <spanstream>

#define JSON_DIAGNOSTIC_POSITIONS 1
#include <nlohmann/json.hpp>

#include "base/field.h"
#include "base/field_bounds.h"
#include "base/overloaded.h"
#include "base/text.h"

namespace lacquer {
namespace {

using Node = Field::Node;
using Json = nlohmann::json;

/// Finds what the library's parser would let pass, or report with no place.
class Checker : public Json::json_sax_t {
 public:
  explicit Checker(const SourceRef& source) : source_(source), stream_(std::span<const char>(source->text)) {}

  void run() { Json::sax_parse(stream_, this, Json::input_format_t::json, true, true); }

  bool null() override { return count(); }
  bool boolean(bool) override { return count(); }
  bool number_integer(number_integer_t) override { return count(); }
  bool number_unsigned(number_unsigned_t) override { return count(); }
  bool number_float(number_float_t, const std::string&) override { return count(); }
  bool string(std::string&) override { return count(); }
  bool binary(binary_t&) override { return count(); }

  bool start_object(std::size_t) override {
    if (keys_.size() == max_document_depth)
      fail(Code::limit, back(1), fmt::format("brackets can nest {} deep", max_document_depth));
    keys_.emplace_back();
    return count();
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
  bool count() {
    values_.add(source_);
    return true;
  }

  /// The last bytes read.
  Location back(std::size_t length) {
    const std::size_t end = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    return Location(source_, end - length, length);
  }

  SourceRef source_;
  std::ispanstream stream_;
  std::vector<std::set<std::string>> keys_;
  ValueCount values_;
};

Node node_of(const Json& json, std::string_view key, std::size_t text_size) {
  const std::size_t end = std::min(json.end_pos(), text_size), start = std::min(json.start_pos(), end);
  Node node{.key = std::string(key),
            .offset = static_cast<std::uint32_t>(start),
            .length = static_cast<std::uint32_t>(end - start)};
  if (json.is_boolean()) node.value = json.get<bool>();
  if (json.is_number()) node.value = json.get<double>();
  if (json.is_number_unsigned()) node.value = json.get<std::uint64_t>();
  if (json.is_string()) node.value = json.get<std::string>();
  if (json.is_structured()) node.parts.reserve(json.size());
  if (json.is_array()) {
    node.value = Node::Array();
    for (const Json& item : json) node.parts.push_back(node_of(item, key_of_items(key), text_size));
  }
  if (json.is_object()) {
    node.value = Node::Table();
    for (const auto& [name, member] : json.get_ref<const Json::object_t&>())
      node.parts.push_back(node_of(member, name, text_size));
    std::ranges::stable_sort(node.parts, {}, &Node::offset);
  }
  return node;
}

std::string json_of(const Node& node) {
  const auto list = [&](bool keyed) {
    std::vector<std::string> parts;
    parts.reserve(node.parts.size());
    for (const Node& part : node.parts) parts.push_back((keyed ? quoted_json(part.key) + ":" : "") + json_of(part));
    return join(parts, ",");
  };
  return std::visit(
      Overloaded{[](std::monostate) { return std::string("null"); },
                 [](const std::string& text) { return quoted_json(text); },
                 [&](Node::Array) { return "[" + list(false) + "]"; },
                 [&](Node::Table) { return "{" + list(true) + "}"; }, [](auto scalar) { return Json(scalar).dump(); }},
      node.value);
}

}  // namespace

Field parse_json(const SourceRef& source) {
  Checker(source).run();
  return Field({source, node_of(Json::parse(source->text, nullptr, true, true), "", source->text.size())});
}

std::string to_json(const Field& field) { return json_of(field.node()); }

std::string quoted_json(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace lacquer
