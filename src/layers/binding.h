#pragma once

#include "layers/appearance.h"

namespace lacquer::layers {

/// A Binding whose target has been found and whose outputs have been checked.
class Bound {
 public:
  /// What it drives. The first three are those of FilterSlot.
  enum class Part { filter, backdrop, morph, opacity, transform, background };

  /// For appearances like `style`. Fails if the target is not in it, or cannot take what the binding gives.
  Bound(const Binding& binding, const Appearance& style);

  /// The kind of warning for a binding to `target` that is wrong.
  static std::string warning_kind(std::string_view target);

  /// Leaves the appearance as it is for a number that the target cannot take.
  void apply(double number, Appearance& appearance) const;

  Part part() const { return part_; }
  const std::string& shared() const { return shared_; }

 private:
  void find_target(std::string_view target, const Appearance& style);
  std::vector<double> map(double number) const;

  std::string shared_;
  Part part_ = Part::opacity;
  std::size_t entry_ = 0;  ///< Of the chain, as it was resolved.
  Param param_;
  std::vector<double> input_;
  std::vector<std::vector<double>> output_;
};

}  // namespace lacquer::layers
