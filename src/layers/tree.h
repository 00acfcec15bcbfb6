#pragma once

#include <lacquer/layer_tree.h>

#include <deque>
#include <set>

#include "gpu/handle.h"
#include "layers/animator.h"
#include "layers/geometry.h"

namespace lacquer::layers {

/// Where a layer is kept. A removed layer's is used again.
using Slot = std::uint32_t;

/// The target itself: the root's parent, which the host never sees. It also ends the lists of siblings.
inline constexpr Slot screen_slot = 0;
inline constexpr Slot root_slot = 1;

struct Node {
  std::uint32_t generation = 0;  ///< Odd while the slot is in use.
  std::uint64_t born = 0;        ///< How often the tree had advanced by then.

  Slot parent = screen_slot;
  Slot bottom_child = screen_slot;
  Slot top_child = screen_slot;
  Slot below = screen_slot;
  Slot above = screen_slot;

  LayerRect rect;
  LayerContent content;
  gpu::TextureView held_view;  ///< Of content that is the host's texture.
  Animator animator;

  Changes changes = 0;
  bool touched = false;  ///< Whether it, or anything inside it, has to be looked at.
  /// Those that are touched. Not kept up once there is a Change::children.
  std::vector<Slot> touched_children;

  bool has_children() const { return bottom_child != screen_slot; }
  /// From its box to its parent's, if the box lies at `at` and `scale` of its units make a logical pixel.
  Homography to_parent(const Box& at, double scale) const;
};

struct SharedNumber {
  std::optional<double> target;
  std::optional<Tween<double>> tween;
  std::set<Slot> followers;

  std::optional<double> value() const;
};

}  // namespace lacquer::layers

namespace lacquer {

struct LayerTree::State {
  using Slot = layers::Slot;

  explicit State(FilterRegistry filters);

  LayerId id_of(Slot slot) const;
  std::optional<Slot> find(LayerId layer) const;
  /// Fails if the layer is not in the tree.
  Slot slot_of(LayerId layer) const;

  Slot create(Slot parent);
  void move(Slot slot, Slot parent, Slot before);
  void remove(Slot slot);
  void set_rect(Slot slot, const LayerRect& rect);
  void set_style(Slot slot, const LayerStyle& style, bool snap);
  void set_shared(std::string_view name, double value, const std::optional<Timing>& timing);
  void forget_shared(std::string_view name);
  void advance(double now);

  /// Has the next frame look at the layer, and so at its ancestors.
  void touch(Slot slot, layers::Changes changes);
  void warn(Slot slot, std::vector<StyleWarning> found);

  FilterRegistry registry;
  std::deque<layers::Node> nodes;
  std::size_t count = 0;
  double time = 0;
  std::vector<LayerWarning> warnings;

  // So that a frame finds these without a search.
  std::set<Slot> moving;
  std::set<Slot> restless;  ///< With a time-driven filter, or never cached.
  std::set<Slot> backdrops;
  std::set<std::string> moving_numbers;

  std::set<Slot> vacated;        ///< Since a compositor last looked.
  std::uint64_t compositor = 0;  ///< Which one that was.

 private:
  void attach(Slot slot, Slot parent, Slot before);
  void detach(Slot slot);
  void release(Slot slot);
  std::size_t depth_of(Slot slot) const;
  std::size_t height_of(Slot slot) const;
  void follow_numbers(Slot slot, bool follows);
  void update(Slot slot, layers::Changes changes = 0);
  void touch_restless(bool time_has_moved);

  std::vector<Slot> free_;
  std::map<std::string, layers::SharedNumber, std::less<>> numbers_;
  std::uint64_t advances_ = 0;
  std::uint64_t registry_revision_;
};

}  // namespace lacquer
