#pragma once

// What a compositor remembers of each layer. Lengths are physical pixels from the top left of the layer's box.

#include <lacquer/layer_compositor.h>

#include "graph/scheduler.h"
#include "layers/sheet.h"
#include "layers/tree.h"

namespace lacquer::layers {

/// A chain or a morph, and its last result.
struct Filtered {
  SheetRef output;
  /// What last ran. It runs on while another chain compiles, and holding its schedule keeps that possible.
  filter::Chain last_good;
  graph::ScheduleRef last_schedule;
  graph::ScheduleRef wanted;  ///< Held so that its compile is not dropped.
  std::string fault;          ///< Why the wanted one cannot run, which is reported once.
};

struct Morph {
  SheetRef from;  ///< Null for a layer that was empty.
  Box from_area;  ///< What that covers,
  Box from_box;   ///< and the layer's box at the time.
  SheetRef stretched;
  Filtered blend;
};

/// The picture of a layer and its subtree, for a layer whose style needs them as one.
struct Surface {
  Box area;
  Box box;                   ///< The layer's own.
  std::uint32_t margin = 0;  ///< That the filter needs.
  SheetRef capture;
  Region damage;  ///< Of the capture. It builds up while the layer is out of sight.
  std::uint64_t morphs_seen = 0;
  std::optional<Morph> morph;
  Filtered filtered;
  SheetRef unfiltered;  ///< The capture, or the morph's blend.
  SheetRef finished;    ///< Null while it is out of date.
};

struct Backdrop {
  std::uint32_t margin = 0;
  Box area;  ///< The box and that margin.
  Homography to_screen;
  SheetRef on_screen;  ///< The part that there is, for a backdrop that reads past the edge of the screen.
  SheetRef gathered;
  bool is_gathered = false;
  Filtered filtered;
  SheetRef finished;  ///< Null while it is out of date.
};

struct Retained {
  /// A child, and all that it paints. They lie side by side so that looking through thousands is quick.
  struct Item {
    Box extent;
    Box reads;  ///< Around all that its backdrops see, and its descendants'.
    Slot slot = 0;
    std::uint32_t generation = 0;
  };

  Outline outline;
  Homography to_parent;
  std::size_t index = 0;  ///< Among the parent's items.
  std::vector<Item> items;
  bool holds_backdrops = false;  ///< Whether any item reads anything.

  SheetRef content;
  std::size_t content_kind = 0;  ///< Which of LayerContent.
  bool is_painted = false;

  std::unique_ptr<Surface> surface;
  std::unique_ptr<Backdrop> backdrop;
};

/// One frame's view of a tree and of what is retained of it, by slot.
struct Scenery {
  LayerTree::State& tree;
  std::vector<Retained>& retained;
  const LayerFrame& frame;
  LayerReport& report;
};

}  // namespace lacquer::layers
