#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "base/failure.h"

namespace lacquer::ui {

/// A value in a JSON text, which it keeps alive. Asking for what it is not fails, at its place.
class Field {
 public:
  /// Allows comments. Refuses a key that is given twice.
  static Field parse(const SourceRef& source);

  bool is_null() const;
  bool is_number() const;
  bool is_string() const;
  bool is_array() const;

  double number(double min, double max) const;
  bool boolean() const;
  const std::string& string() const;
  /// A string, or a number as text.
  std::string text() const;
  /// Which of the words it is, in any letter case.
  std::size_t one_of(std::initializer_list<std::string> words) const;
  /// A string, taken from the folder of its file.
  std::string path() const;

  std::vector<Field> items() const;
  /// Exactly so many numbers.
  std::vector<double> numbers(std::size_t count, double min, double max) const;
  std::vector<Field> members() const;
  /// Fails for a member with any other key.
  void allow_only(std::initializer_list<std::string> keys) const;
  bool has(std::string_view key) const;
  /// Nothing for a member that is null.
  std::optional<Field> find(std::string_view key) const;
  Field at(std::string_view key) const;

  /// The first key or string inside it that is `word`; failing that, itself.
  Location place_of(std::string_view word) const;
  Location where() const;
  /// Of a member. For an array's item, the array's.
  const std::string& key() const { return key_; }
  Location where_key() const;
  std::string json() const;

  /// Fails with "'key' should be <wanted>".
  [[noreturn]] void refuse(std::string_view wanted, std::string hint = {}) const;

 private:
  Field(std::shared_ptr<const void> value, SourceRef source, std::string key);
  const auto& value() const;
  Field inner(const void* value, std::string key) const;

  std::shared_ptr<const void> value_;  ///< The JSON library stays out of this header, which keeps builds short.
  SourceRef source_;
  std::string key_;
};

/// `text` as a JSON string.
std::string quoted_json(std::string_view text);

}  // namespace lacquer::ui
