#include "layers/eviction.h"

namespace lacquer::layers {
namespace {

void evict(Retained& kept) {
  kept.content.reset();
  kept.is_painted = false;
  if (Surface* surface = kept.surface.get())
    *surface = {
        .area = surface->area, .box = surface->box, .margin = surface->margin, .morphs_seen = surface->morphs_seen};
  if (Backdrop* backdrop = kept.backdrop.get())
    *backdrop = {.margin = backdrop->margin, .area = backdrop->area, .to_screen = backdrop->to_screen};
}

/// `in_sight` is in the layer's own pixels.
void evict_within(std::span<Retained> retained, const LayerTree::State& tree, Slot slot, Box in_sight) {
  if (tree.nodes[slot].animator.style().clip) in_sight = in_sight & retained[slot].outline.box();
  for (const Retained::Item& item : retained[slot].items) {
    Retained& child = retained[item.slot];
    const std::optional<Homography> inward = child.to_parent.inverse();
    const bool is_seen = inward && overlap(item.extent, in_sight);
    if (!is_seen) evict(child);
    evict_within(retained, tree, item.slot, is_seen ? (*inward)(in_sight) : Box());
  }
}

}  // namespace

void evict_hidden(std::span<Retained> retained, const LayerTree::State& tree) {
  evict_within(retained, tree, screen_slot, retained[screen_slot].outline.box());
}

}  // namespace lacquer::layers
