#include "layers/tree.h"

#include <cmath>

namespace lacquer {

using layers::Change;
using layers::Node;
using layers::root_slot;
using layers::screen_slot;
using layers::Slot;

namespace {

constexpr std::size_t max_warnings = 1024;

void check_depth(std::size_t depth) {
  if (depth > LayerTree::max_depth)
    fail(Code::limit, {}, fmt::format("layers may be nested at most {} deep", LayerTree::max_depth));
}

template <class Key>
void set_membership(std::set<Key>& set, const Key& key, bool member) {
  if (member)
    set.insert(key);
  else
    set.erase(key);
}

}  // namespace

layers::Homography Node::to_parent(const Box& at, double scale) const {
  const Homography shift = Homography::shift(at.left, at.top);
  const std::optional<Transform3d>& transform = animator.shown().transform;
  return transform ? shift * Homography::of(*transform, at.width(), at.height(), scale) : shift;
}

std::optional<double> layers::SharedNumber::value() const {
  return tween && target ? interpolate(tween->from, *target, tween->progress) : target;
}

LayerTree::State::State(FilterRegistry filters)
    : registry(std::move(filters)), nodes(1), registry_revision_(registry.revision()) {
  create(screen_slot);
}

LayerId LayerTree::State::id_of(Slot slot) const {
  return static_cast<LayerId>(std::uint64_t{nodes[slot].generation} << 32 | slot);
}

std::optional<Slot> LayerTree::State::find(LayerId layer) const {
  const auto slot = static_cast<Slot>(std::to_underlying(layer));
  if (slot >= nodes.size() || nodes[slot].generation % 2 == 0 || id_of(slot) != layer) return {};
  return slot;
}

Slot LayerTree::State::slot_of(LayerId layer) const {
  if (const std::optional<Slot> slot = find(layer)) return *slot;
  fail(Code::bad_value, {}, "the layer is not in the tree", "it may have been removed, with an ancestor or by itself");
}

Slot LayerTree::State::create(Slot parent) {
  if (count == max_layers) fail(Code::limit, {}, fmt::format("a tree may have at most {} layers", max_layers));
  check_depth(depth_of(parent) + 1);
  if (free_.empty()) {
    free_.push_back(static_cast<Slot>(nodes.size()));
    nodes.emplace_back();
  }
  const Slot slot = free_.back();
  free_.pop_back();
  ++count;
  ++nodes[slot].generation;
  nodes[slot].born = advances_;
  nodes[slot].changes = Change::all;
  attach(slot, parent, screen_slot);
  return slot;
}

void LayerTree::State::move(Slot slot, Slot parent, Slot before) {
  if (before != screen_slot && nodes[before].parent != parent)
    fail(Code::bad_value, {}, "the layer to go beneath is not a child of that parent");
  for (Slot outer = parent; outer != screen_slot; outer = nodes[outer].parent)
    if (outer == slot) fail(Code::bad_value, {}, "a layer cannot go inside itself");
  if (nodes[slot].parent == parent && (before == slot || before == nodes[slot].above)) return;
  if (depth_of(parent) >= depth_of(slot)) check_depth(depth_of(parent) + height_of(slot));
  detach(slot);
  attach(slot, parent, before);
}

void LayerTree::State::remove(Slot slot) {
  detach(slot);
  release(slot);
}

void LayerTree::State::attach(Slot slot, Slot parent, Slot before) {
  Node& node = nodes[slot];
  node.parent = parent;
  node.above = before;
  node.below = std::exchange(before == screen_slot ? nodes[parent].top_child : nodes[before].below, slot);
  (node.below == screen_slot ? nodes[parent].bottom_child : nodes[node.below].above) = slot;
  touch(parent, Change::children);
  touch(slot, Change::adopted);
}

void LayerTree::State::detach(Slot slot) {
  const Node& node = nodes[slot];
  Node& parent = nodes[node.parent];
  (node.below == screen_slot ? parent.bottom_child : nodes[node.below].above) = node.above;
  (node.above == screen_slot ? parent.top_child : nodes[node.above].below) = node.below;
  touch(node.parent, Change::children);
}

void LayerTree::State::release(Slot slot) {
  for (Slot child = nodes[slot].bottom_child; child != screen_slot;) release(std::exchange(child, nodes[child].above));
  follow_numbers(slot, false);
  for (std::set<Slot>* set : {&moving, &restless, &backdrops}) set->erase(slot);
  nodes[slot] = {.generation = nodes[slot].generation + 1};
  free_.push_back(slot);
  vacated.insert(slot);
  --count;
}

std::size_t LayerTree::State::depth_of(Slot slot) const {
  std::size_t depth = 0;
  for (; slot > root_slot; slot = nodes[slot].parent) ++depth;
  return depth;
}

std::size_t LayerTree::State::height_of(Slot slot) const {
  std::size_t below = 0;
  for (Slot child = nodes[slot].bottom_child; child != screen_slot; child = nodes[child].above)
    below = std::max(below, height_of(child));
  return below + 1;
}

void LayerTree::State::touch(Slot slot, layers::Changes changes) {
  nodes[slot].changes |= changes;
  while (!std::exchange(nodes[slot].touched, true) && slot != screen_slot) {
    Node& parent = nodes[nodes[slot].parent];
    if (!(parent.changes & Change::children)) parent.touched_children.push_back(slot);
    slot = nodes[slot].parent;
  }
}

void LayerTree::State::warn(Slot slot, std::vector<StyleWarning> found) {
  for (StyleWarning& warning : found)
    if (warnings.size() < max_warnings) warnings.push_back({id_of(slot), std::move(warning)});
}

void LayerTree::State::set_rect(Slot slot, const LayerRect& rect) {
  if (std::exchange(nodes[slot].rect, rect) != rect) touch(slot, Change::place);
}

void LayerTree::State::set_style(Slot slot, const LayerStyle& style, bool snap) {
  Node& node = nodes[slot];
  std::vector<StyleWarning> found;
  follow_numbers(slot, false);
  const layers::Changes changes = node.animator.set_style(style, registry, snap || node.born == advances_, found);
  follow_numbers(slot, true);
  warn(slot, std::move(found));
  update(slot, changes);
}

void LayerTree::State::follow_numbers(Slot slot, bool follows) {
  for (const layers::Bound& bound : nodes[slot].animator.bindings()) {
    layers::SharedNumber& number = numbers_[bound.shared()];
    set_membership(number.followers, slot, follows);
    if (number.followers.empty() && !number.target) numbers_.erase(bound.shared());
  }
}

void LayerTree::State::update(Slot slot, layers::Changes changes) {
  layers::Animator& animator = nodes[slot].animator;
  changes |= animator.update([&](const std::string& name) { return numbers_.at(name).value(); });
  const layers::Appearance& shown = animator.shown();
  set_membership(moving, slot, animator.moving());
  set_membership(backdrops, slot, !shown.backdrop.empty());
  set_membership(restless, slot,
                 animator.style().cache == CacheMode::never || filter::is_time_driven(shown.filter) ||
                     filter::is_time_driven(shown.backdrop));
  if (changes) touch(slot, changes);
}

void LayerTree::State::set_shared(std::string_view name, double value, const std::optional<Timing>& timing) {
  if (!std::isfinite(value))
    fail(Code::bad_value, {}, fmt::format("'{}' must be a finite number, not {}", name, value));
  if (timing) layers::check_timing(*timing);
  auto& [key, number] = *numbers_.try_emplace(std::string(name)).first;
  if (number.target == value && (timing || !number.tween)) return;
  const std::optional<double> from = number.value();
  // A spring keeps the speed that the number has, or one that follows a pointer would never get going.
  const double speed = number.tween ? pace(*number.tween, time) * (*number.target - number.tween->from) : 0;
  number.target = value;
  number.tween.reset();
  if (timing && from)
    number.tween = {.from = *from, .timing = *timing, .launch = value == *from ? 0 : speed / (value - *from)};
  set_membership(moving_numbers, key, number.tween.has_value());
  for (const Slot follower : number.followers) update(follower);
}

void LayerTree::State::forget_shared(std::string_view name) {
  const auto found = numbers_.find(name);
  if (found == numbers_.end()) return;
  moving_numbers.erase(found->first);
  found->second = {.followers = std::move(found->second.followers)};
  for (const Slot follower : found->second.followers) update(follower);
  if (found->second.followers.empty()) numbers_.erase(found);
}

void LayerTree::State::advance(double now) {
  if (!std::isfinite(now)) fail(Code::bad_value, {}, "the time is not a finite number");
  ++advances_;
  if (std::exchange(registry_revision_, registry.revision()) != registry.revision()) {
    for (Slot slot = root_slot; slot < nodes.size(); ++slot) {
      const LayerStyle style = nodes[slot].animator.style();
      if (!style.filter.empty() || !style.backdrop_filter.empty() || style.morph_filter) set_style(slot, style, true);
    }
  }

  std::set<Slot> due = std::exchange(moving, {});
  for (const std::string& name : std::exchange(moving_numbers, {})) {
    layers::SharedNumber& number = numbers_.at(name);
    layers::advance(number.tween, now);
    if (number.tween) moving_numbers.insert(name);
    due.insert(number.followers.begin(), number.followers.end());
  }
  for (const Slot slot : due) {
    nodes[slot].animator.advance(now);
    update(slot);
  }
  touch_restless(std::exchange(time, now) != now);
}

void LayerTree::State::touch_restless(bool time_has_moved) {
  for (const Slot slot : restless) {
    const layers::Animator& animator = nodes[slot].animator;
    if (animator.style().cache == CacheMode::never) touch(slot, Change::content);
    if (time_has_moved && filter::is_time_driven(animator.shown().filter)) touch(slot, Change::filter);
    if (time_has_moved && filter::is_time_driven(animator.shown().backdrop)) touch(slot, Change::backdrop);
  }
}

}  // namespace lacquer
