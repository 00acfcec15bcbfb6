#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/source.h"

namespace lacquer {

/// One line of a comment that starts with `@tag`, read word by word. Double quotes keep spaces inside a word.
class Annotation {
 public:
  struct Option {
    Location key;
    Location value;  ///< Without its quotes.

    bool is(std::string_view name) const;
    bool flag() const;
    double number() const;
    /// Which of `words` the value is, in any letter case.
    std::size_t choice(std::span<const std::string_view> words) const;
    std::size_t choice(std::initializer_list<std::string_view> words) const { return choice(std::span(words)); }
    /// Fails: the key is none of `keys`.
    [[noreturn]] void refuse(std::span<const std::string> keys) const;
  };

  /// Every such line of the comments.
  static std::vector<Annotation> find_all(std::span<const Location> comments);

  bool is(std::string_view tag) const;
  const Location& where() const { return line_; }

  /// The next word, which is empty at the end of the line.
  Location peek() const;
  /// Fails at the end of the line, saying that `what` is missing.
  Location word(std::string_view what);
  /// These take the next word only if it is of that kind.
  std::optional<double> number();
  std::optional<Option> option();
  /// All that is left: the description.
  std::string rest();
  /// Fails if anything is left.
  void finish() const;

 private:
  explicit Annotation(Location line);
  void skip(const Location& word);

  Location line_;
  std::string_view tag_;
  std::string_view rest_;
};

}  // namespace lacquer
