#include "layers/damage.h"

#include <cmath>

namespace lacquer::layers {
namespace {

/// Pictures grow in steps, so that a child that moves about does not need a new texture in each frame.
constexpr double growth_step = 16;
/// How far from its box an unfiltered picture can reach.
constexpr double max_overflow = 8192;

double round_overflow(double pixels, double most) {
  return std::clamp(std::ceil(pixels / growth_step) * growth_step, 0.0, most);
}

/// Edges are snapped, not sizes, so that boxes that touch still do at any scale.
Box snapped(const LayerRect& rect, double scale) {
  const auto snap = [&](double logical) { return std::floor(logical * scale + 0.5); };
  return {snap(rect.x), snap(rect.y), snap(rect.x + rect.width), snap(rect.y + rect.height)};
}

/// Where the box lands. Under a transform, a texel reaches into the pixels around it.
Box reach_of(const Homography& map, const Box& box) {
  if (box.empty() || map.is_whole_shift()) return map(box);
  return map(box.grown(1)).grown(1).rounded();
}

bool is_filtered(const Node& node) {
  return !node.animator.shown().filter.empty() || !node.animator.shown().morph.empty();
}

bool paints_box(const Node& node) { return node.animator.shown().background[3] > 0 || node.content.index() != 0; }

bool needs_surface(const Node& node) {
  const LayerStyle& style = node.animator.style();
  const Appearance& shown = node.animator.shown();
  if (is_filtered(node) || style.cache == CacheMode::always) return true;
  // A layer that is going to fade keeps its picture, so that a fade starts with nothing to draw.
  const bool fades = shown.opacity < 1 || style.transition.opacity;
  return node.has_children() && (style.clip || shown.transform || (fades && style.group_alpha));
}

/// Shaders count on the same margin at every side, so a filtered picture grows evenly around children that overflow.
Box area_for(const Node& node, const Box& box, const Box& painted, double margin) {
  const Box all = painted.empty() ? box : painted;
  const std::array beyond{box.left - all.left, box.top - all.top, all.right - box.right, all.bottom - box.bottom};
  if (is_filtered(node)) return box.grown(margin + round_overflow(std::ranges::max(beyond), filter::max_margin));
  const auto reach = [&](std::size_t side) { return round_overflow(beyond[side], max_overflow); };
  return {-reach(0), -reach(1), box.right + reach(2), box.bottom + reach(3)};
}

class DamageFinder {
 public:
  DamageFinder(const Scenery& scenery, bool everything)
      : tree_(scenery.tree),
        retained_(scenery.retained),
        frame_(scenery.frame),
        report_(scenery.report),
        everything_(everything) {}

  std::vector<Slot> run() {
    const Box screen = Box::of(frame_.target.size);
    if (frame_.scene && frame_.scene_changed && !tree_.backdrops.empty()) {
      beneath_.add(screen);
      tree_.touch(root_slot, 0);
    }
    if (!everything_ && !tree_.nodes[screen_slot].touched) return {};

    Retained& kept = retained_[screen_slot];
    if (!kept.surface) kept.surface = std::make_unique<Surface>();
    kept.outline = {screen.right, screen.bottom};
    if (std::exchange(kept.surface->area, screen) != screen) kept.surface->damage.add(screen);
    kept.surface->damage.add(visit_children(screen_slot, take_changes(screen_slot), {.in_sight = screen}));
    if (!kept.surface->damage.empty()) kept.surface->finished.reset();
    return std::move(stale_backdrops_);
  }

 private:
  struct Placement {
    Homography to_screen;
    Box in_sight;             ///< On the screen, what clips leave.
    bool rearranged = false;  ///< Whether it, or an ancestor, has a new place in the order or a new clip.
    bool moved = false;       ///< Whether `to_screen` may be new.
  };

  Changes take_changes(Slot slot) {
    Node& node = tree_.nodes[slot];
    node.touched = false;
    return std::exchange(node.changes, 0) | (everything_ ? Change::all : 0u);
  }

  /// Gives the damage in the parent's pixels, and brings the item up to date.
  Region visit(Retained::Item& item, const Placement& parent) {
    ++report_.visited;
    auto& [extent, reads, slot, generation] = item;
    const Node& node = tree_.nodes[slot];
    Retained& kept = retained_[slot];
    Region inside;
    const Changes changes = place(node, kept, take_changes(slot), inside);
    const Box box = kept.outline.box();

    Placement here{parent.to_screen * kept.to_parent, parent.in_sight, parent.rearranged || changes & Change::adopted,
                   parent.moved || changes & Change::place};
    if (node.animator.shown().opacity == 0) here.in_sight = {};
    const bool backdrop_changed = check_backdrop(slot, changes, here);
    if (changes & ~Change::children) note_beneath(parent.to_screen(extent));
    if (changes & ~Change::children || backdrop_changed) note_beneath(here.to_screen(box));

    if (node.animator.style().clip) here.in_sight = here.in_sight & here.to_screen(box);
    here.rearranged |= (changes & Change::paint) != 0;
    inside.add(visit_children(slot, changes, here));

    Box painted = paints_box(node) ? box : Box();
    Box read_inside;
    for (const Retained::Item& child : kept.items) {
      painted = painted | child.extent;
      read_inside = read_inside | child.reads;
    }
    kept.holds_backdrops = !read_inside.empty();
    reads = reach_of(kept.to_parent, kept.backdrop ? read_inside | kept.backdrop->area : read_inside);
    if (node.animator.style().clip) painted = painted & box;
    update_surface(node, kept, changes, painted, inside);
    if (kept.surface) painted = kept.surface->area;
    if (kept.backdrop) painted = painted | box;
    if (backdrop_changed) inside.add(box);

    const Box before =
        std::exchange(extent, node.animator.shown().opacity > 0 ? reach_of(kept.to_parent, painted) : Box());
    Region damage;
    if (changes & (Change::place | Change::adopted)) {
      damage.add(before);
      damage.add(extent);
    } else {
      for (const Box& each : inside.boxes()) damage.add(reach_of(kept.to_parent, each) & (before | extent));
    }
    for (const Box& each : damage.boxes()) note_beneath(parent.to_screen(each));
    return damage;
  }

  /// Works out the layer's box and transform. Gives `changes`, and those that follow from them.
  Changes place(const Node& node, Retained& kept, Changes changes, Region& inside) const {
    if (!changes) return 0;
    const Box at = snapped(node.rect, frame_.scale);
    const Outline before = std::exchange(kept.outline, {at.width(), at.height(), node.animator.radii(), frame_.scale});
    kept.to_parent = node.to_parent(at, frame_.scale);
    const bool resized = before.box() != kept.outline.box();
    if (resized || changes & Change::content) kept.is_painted = false;
    if (node.content.index() == 0) kept.content.reset();
    if (!resized && !(changes & (Change::paint | Change::content))) return changes;
    inside.add(before.box());
    inside.add(kept.outline.box());
    return changes | Change::place | (resized ? Change::paint : 0u);
  }

  Region visit_children(Slot slot, Changes changes, const Placement& here) {
    Region damage;
    std::vector<Slot> due = std::exchange(tree_.nodes[slot].touched_children, {});
    if (changes & Change::children)
      due = list_children(slot, damage);
    else
      std::ranges::sort(due, {}, [&](Slot child) { return retained_[child].index; });
    for (const Box& gone : damage.boxes()) note_beneath(here.to_screen(gone));

    std::vector<Retained::Item>& items = retained_[slot].items;
    if (!retained_[slot].holds_backdrops) {
      for (const Slot child : due) damage.add(visit(items[retained_[child].index], here));
      return damage;
    }
    auto next_due = due.begin();
    for (Retained::Item& item : items) {
      const bool is_due = next_due != due.end() && *next_due == item.slot;
      next_due += is_due;
      if (is_due || may_see_change(item.reads, here)) damage.add(visit(item, here));
    }
    return damage;
  }

  bool may_see_change(const Box& reads, const Placement& here) const {
    return !reads.empty() &&
           (here.moved || here.rearranged || (!beneath_.empty() && beneath_.overlaps(reach_of(here.to_screen, reads))));
  }

  /// Makes the items anew, adds those that have left their place to `damage`, and gives the children to visit.
  std::vector<Slot> list_children(Slot slot, Region& damage) {
    const std::vector<Retained::Item> before = std::exchange(retained_[slot].items, {});
    const auto has_stayed = [&](const Node& child) { return !everything_ && !(child.changes & Change::adopted); };
    for (const Retained::Item& item : before) {
      const Node& child = tree_.nodes[item.slot];
      if (child.generation != item.generation || child.parent != slot || !has_stayed(child)) damage.add(item.extent);
    }
    std::vector<Slot> due;
    for (Slot each = tree_.nodes[slot].bottom_child; each != screen_slot; each = tree_.nodes[each].above) {
      const Node& child = tree_.nodes[each];
      const std::size_t old_index = std::exchange(retained_[each].index, retained_[slot].items.size());
      retained_[slot].items.push_back(has_stayed(child) ? before[old_index]
                                                        : Retained::Item{.slot = each, .generation = child.generation});
      if (child.touched || everything_) due.push_back(each);
    }
    return due;
  }

  /// Whether the backdrop now looks different. Only what has been visited so far lies beneath it.
  bool check_backdrop(Slot slot, Changes changes, const Placement& here) {
    const Animator& animator = tree_.nodes[slot].animator;
    Retained& kept = retained_[slot];
    if (animator.shown().backdrop.empty()) return std::exchange(kept.backdrop, nullptr) != nullptr;
    if (!kept.backdrop) kept.backdrop = std::make_unique<Backdrop>();
    Backdrop& backdrop = *kept.backdrop;

    if (changes & Change::backdrop) backdrop.margin = margin_for(animator, &Appearance::backdrop, backdrop.margin);
    const Box box = kept.outline.box();
    const Box area = box.grown(backdrop.margin);
    const bool uncovered = here.rearranged || backdrop.area != area || backdrop.to_screen != here.to_screen ||
                           beneath_.overlaps(reach_of(here.to_screen, area));
    backdrop.area = area;
    backdrop.to_screen = here.to_screen;
    if (uncovered) backdrop.is_gathered = false;
    if (!uncovered && !(changes & Change::backdrop)) return false;
    backdrop.finished.reset();
    if (overlap(here.to_screen(box), here.in_sight)) stale_backdrops_.push_back(slot);
    return true;
  }

  /// While a chain moves its margin only grows, which spares the captures that each step would cost.
  std::uint32_t margin_for(const Animator& animator, filter::Chain Appearance::* chain, std::uint32_t before) const {
    const std::uint32_t now = filter::margin_of(animator.shown().*chain, frame_.scale);
    if (animator.shown().*chain == animator.target().*chain) return now;
    return std::max({now, everything_ ? 0 : before, filter::margin_of(animator.target().*chain, frame_.scale)});
  }

  /// Turns `damage` from that of the subtree into that of the layer's finished picture.
  void update_surface(const Node& node, Retained& kept, Changes changes, const Box& painted, Region& damage) const {
    if (!needs_surface(node)) {
      if (kept.surface) damage.add(kept.surface->area | painted);
      kept.surface.reset();
      return;
    }
    if (!kept.surface) {
      kept.surface = std::make_unique<Surface>(Surface{.morphs_seen = node.animator.morphs()});
      changes |= Change::filter;
      damage.add(painted);
    }
    Surface& surface = *kept.surface;
    update_morph(node.animator, surface);
    if (changes & Change::filter) surface.margin = margin_for(node.animator, &Appearance::filter, surface.margin);

    const Box area = area_for(node, kept.outline.box(), painted, surface.margin);
    const Box area_before = std::exchange(surface.area, area);
    const bool reframed = area != area_before || changes & Change::paint;
    surface.box = kept.outline.box();
    if (reframed) surface.damage.add(area);
    for (const Box& each : damage.boxes()) surface.damage.add(each & area);

    // A filter may spread any pixel to any other.
    if (reframed || changes & (Change::filter | Change::morph) || (is_filtered(node) && !damage.empty()))
      damage.add(area | area_before);
    if (!damage.empty()) surface.finished.reset();
  }

  /// A morph starts from the last picture that was drawn, even if that was another morph's.
  static void update_morph(const Animator& animator, Surface& surface) {
    const bool begins = std::exchange(surface.morphs_seen, animator.morphs()) != animator.morphs();
    if (!animator.morph_progress()) return surface.morph.reset();
    if (!begins || (!surface.unfiltered && !surface.area.empty())) return;
    surface.morph = {.from = surface.area.empty() ? nullptr : surface.unfiltered,
                     .from_area = surface.area,
                     .from_box = surface.box};
    if (surface.capture == surface.unfiltered) surface.capture.reset();
    surface.unfiltered.reset();
    surface.finished.reset();
  }

  void note_beneath(const Box& on_screen) {
    if (!tree_.backdrops.empty()) beneath_.add(on_screen);
  }

  LayerTree::State& tree_;
  std::vector<Retained>& retained_;
  const LayerFrame& frame_;
  LayerReport& report_;
  bool everything_;
  Region beneath_;  ///< On the screen, the damage of all that has been visited.
  std::vector<Slot> stale_backdrops_;
};

}  // namespace

std::vector<Slot> find_damage(const Scenery& scenery, bool everything) {
  return DamageFinder(scenery, everything).run();
}

}  // namespace lacquer::layers
