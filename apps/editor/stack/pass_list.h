#pragma once

#include <lacquer/explain.h>
#include <lacquer/renderer.h>

namespace lacquer::editor {

/// The passes that a stack runs as: what shares each, why it ends, and how long it takes.
class PassList {
 public:
  /// Plans again if `revision` is new. `times` are those of the last frame, and may be empty.
  void update(const Stack& stack, std::uint64_t revision, const ExplainDesc& desc, std::span<const PassTime> times);
  void draw() const;

  /// For effects in the order that they run, such as "Pass 2" or "Passes 2-13". Empty for one that is in none.
  std::vector<std::string> places_of(std::span<const std::string> effects) const;

 private:
  /// Passes in a row that have the same effects.
  struct Group {
    std::vector<std::string> effects;
    std::size_t first = 1, last = 1;
    std::optional<double> milliseconds;
    std::string reason;  ///< Of the last.
  };

  Group& add(const std::vector<std::string>& effects);

  std::uint64_t revision_ = 0;
  std::vector<PassInfo> planned_;
  std::vector<Group> groups_;
};

}  // namespace lacquer::editor
