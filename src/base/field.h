#pragma once

#include <lacquer/param.h>

#include <array>
#include <initializer_list>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "base/failure.h"

namespace lacquer {

/// A value in a JSON or TOML text, which it keeps alive. Asking for what it is not fails, at its place.
class Field {
 public:
  struct Node {
    struct Array {};
    struct Table {};

    std::variant<std::monostate, bool, std::uint64_t, double, std::string, Array, Table> value;
    std::vector<Node> parts;  ///< In the order written.
    std::string key;          ///< For an array's item, the array's.
    std::uint32_t offset = 0, length = 0;
  };

  struct Document {
    SourceRef source;
    Node root;
    bool any_case = false;  ///< Whether keys match in any letter case.
  };

  explicit Field(Document document);

  bool is_null() const;
  bool is_boolean() const;
  bool is_number() const;
  bool is_string() const;
  bool is_array() const;
  bool is_table() const;

  /// Never NaN.
  double number(double min = -largest, double max = largest) const;
  /// Takes `4.0` for `4`.
  std::uint64_t whole(std::uint64_t max = UINT64_MAX) const;
  int integer(int min = INT32_MIN, int max = INT32_MAX) const;
  bool boolean() const;
  const std::string& string() const;
  /// A string, or a number as text.
  std::string text() const;
  /// Which of the words it is, in any letter case and with any space around it.
  std::size_t one_of(std::initializer_list<std::string> words) const;
  /// A string, taken from the folder of its file. Either slash separates folders.
  std::string path() const;
  /// Anything that a parameter can be set to.
  Value setting() const;
  /// Linear RGBA, from three or four numbers or from CSS.
  std::array<float, 4> color() const;

  std::vector<Field> items() const;
  /// Exactly so many numbers.
  std::vector<double> numbers(std::size_t count, double min = -largest, double max = largest) const;
  template <std::size_t Count>
  std::array<float, Count> floats(double min = -largest, double max = largest) const {
    std::array<float, Count> all{};
    std::ranges::copy(numbers(Count, min, max), all.begin());
    return all;
  }

  std::vector<Field> members() const;
  /// Fails for a member with any other key.
  void allow_only(std::initializer_list<std::string> keys, std::string_view advice = {}) const;
  bool has(std::string_view key) const;
  /// Nothing for a member that is null.
  std::optional<Field> find(std::string_view key) const;
  Field at(std::string_view key) const;
  /// TOML's `[[key]]` tables; none if there is no such member.
  std::vector<Field> entries(std::string_view key) const;

  /// The first key or string inside it that is `word`; failing that, itself.
  Location place_of(std::string_view word) const;
  Location where() const;
  const std::string& key() const { return node_->key; }
  Location where_key() const;
  const Node& node() const { return *node_; }

  /// Fails with "'key' should be <wanted>".
  [[noreturn]] void refuse(std::string_view wanted, std::string hint = {}) const;

 private:
  /// That a 32-bit float holds.
  static constexpr double largest = 3.4028234e38;

  Field(std::shared_ptr<const Document> document, const Node& node) : document_(std::move(document)), node_(&node) {}
  const Node* member(std::string_view key) const;

  std::shared_ptr<const Document> document_;
  const Node* node_;
};

/// Of arrays and tables inside one another.
inline constexpr std::size_t max_document_depth = 256;

/// Allows comments. Refuses a key that is given twice.
Field parse_json(const SourceRef& source);
/// Keys match in any letter case.
Field parse_toml(const SourceRef& source);

/// On one line, with members in the order written.
std::string to_json(const Field& field);
/// `text` as a JSON string.
std::string quoted_json(std::string_view text);

/// Fails if a TOML file says `version = N` with another number. `kind` is in the plural.
void check_version(const Field& root, std::string_view kind, std::uint64_t version);

}  // namespace lacquer
