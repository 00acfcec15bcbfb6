#pragma once

#include "effects/volumes/override.h"

namespace lacquer {

/// The slots that a world's volumes speak of, whether or not a camera is near them.
class SlotTable {
 public:
  struct Use {
    EffectRef effect;  ///< For a look that lacks it, with these values:
    std::vector<Entry::Held> defaults;
    std::size_t overrides = 0;
    std::size_t with_images = 0;
  };

  /// Changes nothing if there is no room.
  void replace(const Overrides& before, const Overrides& after);

  const std::map<Slot, Use>& uses() const { return uses_; }
  /// Two tables with one stamp are alike.
  std::uint64_t stamp() const { return stamp_; }

 private:
  std::map<Slot, Use> uses_;
  std::uint64_t stamp_ = 0;
};

/// A volume that has some weight where the camera is.
struct Influence {
  int priority = 0;
  std::uint64_t id = 0;
  float weight = 0;
  const Overrides* overrides = nullptr;

  /// Whether it is applied first.
  bool operator<(const Influence& other) const { return std::tie(priority, id) < std::tie(other.priority, other.id); }
};

/// Makes one stack of a look and volumes. Which entries that has, and their order, follow from the look and the table
/// alone; while those stay the same, a run only writes values, and allocates nothing.
class VolumeBlender {
 public:
  /// The most images between which one entry can be fading at once.
  static constexpr std::size_t max_crossfaded = 8;

  /// `influences` are in the order that they apply.
  void run(const Stack& look, const SlotTable& table, std::span<const Influence> influences, Stack& result);

 private:
  /// An entry of the look, or one that volumes add. It is a run of entries in the result: one for each image.
  struct Row {
    std::uint64_t id = 0;
    EffectRef effect;
    std::uint64_t slot_id = 0;
    std::size_t entries = 1;
    std::optional<Entry> added;  ///< What it is outside all volumes, if the look lacks it.
  };

  /// What one volume does to a row.
  struct Step {
    const Override* change;
    double weight;
    double share;  ///< The volume's part in what shows of the effect. More than `weight` if that is fading in.
  };

  /// An image parameter that is part one image and part others.
  struct Portion {
    const Entry::Held* held;
    double share;
  };
  using Mixture = std::vector<Portion>;

  using Entries = std::list<Entry>::iterator;

  bool fits(const Stack& look, const SlotTable& table, const Stack& result) const;
  void arrange(const Stack& look, const SlotTable& table, Stack& result);
  /// Gives how far the effect is switched on.
  double find_steps(const Row& row, const Entry& base, std::span<const Influence> influences);
  template <class T, class Own, class Mix>
  void fold(T& shown, T& inherited, const Own& own, const Mix& mix) const;
  void blend_numbers(const Entry& base, double presence, Entry& entry);
  void blend_images(const Entry& base, Entries first, std::size_t count);
  /// Gives `entry` the images that lie at `from` along each mixture, and says where the first of them ends.
  double take_images(Entry& entry, double from) const;

  std::vector<Row> rows_;
  std::optional<std::uint64_t> stamp_;

  // These mean nothing between runs, and are kept for their memory.
  std::vector<Step> steps_;
  std::vector<double> inherited_numbers_;
  Mixture inherited_image_;
  Mixture own_image_;
  std::vector<Mixture> images_;  ///< By parameter.
};

}  // namespace lacquer
