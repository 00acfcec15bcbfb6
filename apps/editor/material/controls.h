#pragma once

// The controls that nodes and the panel beside them share.

#include "editor/material/values.h"
#include "editor/material/work.h"

namespace lacquer::editor::nodes {

/// For an input whose value is `value`, as wide as Dear ImGui's next item. Not for a texture or code.
void pin_control(Work& work, Id node, const Pin& pin, PinValue value);

/// The popup that finds a node to add.
class NodeSearch {
 public:
  /// For the loose end of a wire, it offers only what has a pin to take it.
  struct Need {
    PinType type = PinType::number;
    std::vector<Pin> NodeType::* side = &NodeType::inputs;
  };

  void open(std::optional<Need> need = {});
  /// Gives the choice in the frame that it is made.
  std::optional<Offer> draw(const Work& work);

 private:
  bool draw_list(const std::vector<Offer>& offers, bool follows_keys);

  std::optional<Need> need_;
  std::string query_;
  std::size_t current_ = 0;
};

}  // namespace lacquer::editor::nodes
