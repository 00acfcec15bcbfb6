#pragma once

#include "editor/material/diagram.h"

namespace lacquer::editor::nodes {

/// In the graph's units.
inline constexpr float text_size = 15;

/// From the graph's units to the display's.
struct View {
  ImVec2 origin;
  float scale = 1;

  ImVec2 to_screen(ImVec2 point) const { return {origin.x + point.x * scale, origin.y + point.y * scale}; }
  ImVec2 to_graph(ImVec2 point) const { return {(point.x - origin.x) / scale, (point.y - origin.y) / scale}; }
  /// On whole pixels. `corner` is what `rect` is measured from.
  ImRect to_screen(const ImRect& rect, ImVec2 corner = {}) const;

  /// Whether labels and values are large enough to be drawn, and so to be used.
  bool shows_detail() const;
};

ImU32 color_of(PinType type);
ImU32 color_of(std::string_view category);

/// Draws the parts of a graph in the current window. It leaves out what is out of view, or too small to make out.
class Painter {
 public:
  Painter(const View& view, const ImRect& frame);

  /// What a node is drawn with besides its box.
  struct Look {
    bool selected = false;
    const std::string* faulty_pin = nullptr;  ///< Null unless the node is at fault. Empty for no pin.
    const Socket* lit = nullptr;
    std::optional<ImTextureRef> thumbnail;
  };

  bool sees(const ImRect& rect) const { return visible_.Overlaps(rect); }
  void grid() const;
  void comment(const Comment& comment, bool selected) const;
  void wire(ImVec2 from, ImVec2 to, ImU32 color, bool lit) const;
  void node(const Box& box, const Look& look) const;
  /// A message under a node, as far as the frame allows.
  void callout(const ImRect& node, const std::string& message) const;

 private:
  void picture(const Box& box, const Look& look) const;
  void header(const Box& box, const ImRect& whole) const;
  void input(const Box& box, const Socket& socket, ImU32 color) const;
  void field(const Socket& socket, const ImRect& rect) const;
  void numbers(const Socket& socket, const ImRect& rect) const;
  void pin(const Box& box, const Socket& socket, bool lit) const;
  /// One line in `rect`, cut short if it must be. `align` is from 0 for left to 1 for right. Gives its width.
  float text(std::string_view words, const ImRect& rect, ImU32 color, float align = 0, ImFont* font = nullptr,
             float size = 0) const;
  float scaled(float units) const { return units * view_.scale; }

  View view_;
  ImRect frame_, visible_;
  ImDrawList& list_;
  float font_size_;
  bool is_detailed_;
};

}  // namespace lacquer::editor::nodes
