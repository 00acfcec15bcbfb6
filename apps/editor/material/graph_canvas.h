#pragma once

#include <functional>

#include "editor/material/controls.h"
#include "editor/material/hit.h"
#include "editor/material/painter.h"

namespace lacquer::editor::nodes {

/// A node that does not compile, and why.
struct Blame {
  PinAt at;
  std::string message;
};

/// Shows a graph, and edits it by mouse and keys. It needs no device.
class GraphCanvas {
 public:
  /// What it asks of the rest of the editor. Any may be empty.
  struct Host {
    std::function<std::optional<ImTextureRef>(const PinAt& output)> thumbnail;
    std::function<void(const PinAt& input)> choose_texture;
    std::function<void(const Node& call)> open_function;
    std::function<void(std::string message)> tell;
  };

  GraphCanvas(Work& work, Host host) : work_(work), host_(std::move(host)) {}

  /// Fills the current window, which has no padding.
  void draw(const std::optional<Blame>& blame = {});

  /// What the keys and the menu do, for buttons elsewhere.
  void ask_to_add() { wants_search_ = true; }
  void add_comment();
  /// Everything, if `selection` is empty.
  void frame(Selection selection = {}) { to_frame_ = std::move(selection); }

 private:
  enum class Drag { none, pan, select, move, resize, wire };

  /// The fixed end of a wire that is being drawn.
  struct Anchor {
    PinAt at;
    bool is_output = false;
    PinType type = PinType::number;
    std::optional<PinAt> lifted;  ///< The input that it was pulled off. Dropped on nothing, it is simply gone.
  };

  /// Where that wire would end.
  struct Landing {
    const Socket* socket = nullptr;
    PinAt output, input;
    std::string refusal;
  };

  // In graph_canvas.cpp: the view, and what is in it.
  const Diagram& diagram();
  View view() const;
  ImVec2 pointer() const { return view().to_graph(ImGui::GetMousePos()); }
  Hit under_pointer();
  void zoom_by(float steps);
  void fit(const ImRect& bounds);
  void paint(const Hit& hit, const std::optional<Blame>& blame);
  void paint_node(const Painter& painter, const Box& box, Painter::Look look) const;
  void paint_drag(const Painter& painter, const Hit& hit, const Landing& landing);
  void explain(const Hit& hit) const;
  std::optional<ImTextureRef> thumbnail_of(const Box& box) const;
  void draw_field();

  // In graph_canvas_input.cpp.
  void follow_mouse(bool hovered);
  void press(const Hit& hit);
  void press_field(const Hit& hit);
  void pick_up_wire(const Hit& hit);
  void select(const Hit& hit);
  void drag();
  void release(const Hit& hit);
  Landing landing_at(const Hit& hit) const;
  void drop_wire(const Hit& hit);
  void open_search(ImVec2 at, std::optional<Anchor> loose = {});
  void add(const Offer& offer);
  void run_commands(bool takes_keys);
  void copy() const;
  void paste();
  void tell(std::string message) const;

  Work& work_;
  Host host_;
  Diagram diagram_;
  std::uint64_t diagram_revision_ = 0;
  std::set<Id> unfolded_;

  ImRect frame_;   ///< On the display.
  ImVec2 centre_;  ///< The point of the graph in the middle of that.
  float zoom_ = 1;
  /// It is kept in view, as the frame changes, until the user does anything.
  std::optional<Selection> to_frame_ = Selection();

  Drag drag_ = Drag::none;
  ImGuiMouseButton button_ = ImGuiMouseButton_Left;
  bool has_moved_ = false;
  ImVec2 grip_;     ///< Where the drag began, in the graph; for a move, how far it has been followed.
  Selection held_;  ///< What is being moved or resized, or what was selected before a box.
  std::optional<Anchor> anchor_;

  std::optional<PinAt> field_;  ///< The one that has a real control, over its picture.
  bool field_is_busy_ = false;

  NodeSearch search_;
  bool wants_search_ = false;
  ImVec2 spot_;  ///< Where what is added or pasted goes.
};

}  // namespace lacquer::editor::nodes
