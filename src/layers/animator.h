#pragma once

#include <functional>

#include "layers/binding.h"
#include "layers/timing.h"

namespace lacquer::layers {

/// What has happened to a layer since a compositor last looked. Each costs a different amount of drawing.
struct Change {
  enum : unsigned {
    place = 1 << 0,  ///< Where or how its finished picture is drawn.
    paint = 1 << 1,  ///< Its background or its clip.
    content = 1 << 2,
    filter = 1 << 3,
    backdrop = 1 << 4,  ///< The chain, not what lies beneath.
    morph = 1 << 5,
    children = 1 << 6,  ///< Which they are, or their order.
    adopted = 1 << 7,   ///< It has a new place among siblings.
    all = (1 << 8) - 1,
  };
};
using Changes = unsigned;

/// The value of a shared number; nothing if it has never been set.
using SharedLookup = std::function<std::optional<double>(const std::string&)>;

/// Takes one layer from style to style, and says what it shows on the way.
class Animator {
 public:
  /// Unless `snap`, parts with a timing start from what is shown. Call `update` next.
  Changes set_style(const LayerStyle& style, const FilterRegistry& registry, bool snap,
                    std::vector<StyleWarning>& warnings);
  void advance(double time);
  /// Works out what is shown.
  Changes update(const SharedLookup& shared);

  const LayerStyle& style() const { return style_; }
  const Appearance& target() const { return target_; }
  const Appearance& shown() const { return shown_; }
  const std::array<double, 4>& radii() const { return radii_; }
  std::span<const Bound> bindings() const { return bindings_; }
  bool moving() const { return motion_ != nullptr; }

  /// How many morphs have begun, and how far the last has come; nothing once it is over.
  std::uint64_t morphs() const { return morphs_; }
  std::optional<double> morph_progress() const;

 private:
  struct Motion {
    std::optional<Tween<filter::Chain>> filter;
    std::optional<Tween<filter::Chain>> backdrop;
    std::optional<Tween<double>> morph;
    std::optional<Tween<double>> opacity;
    std::optional<Tween<std::optional<Transform3d>>> transform;
    std::optional<Tween<Rgba>> background;
  };

  void start_motion(const LayerStyle& style, const Appearance& next, const Transitions& timings);
  bool is_bound(Bound::Part part) const;

  LayerStyle style_;
  Appearance target_;
  Appearance shown_;
  std::array<double, 4> radii_{};
  std::vector<Bound> bindings_;
  std::unique_ptr<Motion> motion_;  ///< Null at rest, which most layers are.
  std::uint64_t morphs_ = 0;
  std::optional<double> morph_shown_;
};

}  // namespace lacquer::layers
