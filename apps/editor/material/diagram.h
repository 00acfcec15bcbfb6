#pragma once

// The shape of a graph on the canvas, in its own units: logical pixels when it is not zoomed. No font is needed.

#include <imgui.h>
#include <imgui_internal.h>

#include "editor/material/flow.h"
#include "editor/material/values.h"

namespace lacquer::editor::nodes {

inline constexpr float header_height = 26;
inline constexpr float row_height = 24;
inline constexpr float output_height = 20;
inline constexpr float margin = 12;  ///< Between a node's side and its text.
inline constexpr float comment_header_height = 32;

/// A pin, or a setting. Its places are from its node's corner.
struct Socket {
  std::string name, label;
  const Pin* pin = nullptr;  ///< Null for one that only the file speaks of.
  PinType type = PinType::none;
  ImVec2 at;
  bool wired = false;
  Field field = Field::none;
  ImRect field_rect;
  PinValue value;
  std::string note;  ///< What it gets instead of a value.

  bool takes_wire() const { return !pin || (!pin->is_setting && lanes_of(pin->type) > 0); }
};

struct Box {
  Id id = 0;
  const NodeType* type = nullptr;  ///< Null for an unknown one.
  std::string title, category;
  ImRect rect;
  std::vector<Socket> inputs, outputs;
  std::optional<ImRect> thumbnail;  ///< From its corner, as is the next.
  std::optional<ImRect> fold;       ///< The row that shows or hides the rarer inputs of a long node.
  int hidden = 0;
};

/// A wire whose nodes are both there.
struct Link {
  std::size_t from = 0, output = 0, to = 0, input = 0;
};

/// It points into the catalogue, and not into the graph.
struct Diagram {
  Diagram() = default;
  Diagram(const MaterialGraph& graph, const Catalogue& catalogue, const std::set<Id>& unfolded = {});

  /// Null if there is none.
  const Box* box(Id id) const;

  std::vector<Box> boxes;  ///< One for each node, in their order.
  std::vector<Link> links;
  std::unordered_map<Id, std::size_t> indices;
};

const Socket* socket_named(const std::vector<Socket>& sockets, std::string_view name);
ImRect rect_of(const Comment& comment);

/// With whatever lies in its comments.
Selection with_contents(const MaterialGraph& graph, const Diagram& diagram, Selection selection);
/// Inverted if the selection is empty.
ImRect bounds_of(const MaterialGraph& graph, const Diagram& diagram, const Selection& selection);
Selection everything(const MaterialGraph& graph);
/// The rectangle of a comment that goes round `contents`.
Vec4 comment_around(const ImRect& contents);

}  // namespace lacquer::editor::nodes
