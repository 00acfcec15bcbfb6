#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/material/hit.h"

#include <cmath>
#include <ranges>

namespace lacquer::editor::nodes {
namespace {

using enum Hit::Part;

constexpr float corner_reach = 20;

Hit hit_on(const Box& box, ImVec2 point, float reach) {
  const ImVec2 local = point - box.rect.Min;
  Hit hit{box.rect.Contains(point) ? node : nothing, box.id, &box};
  for (const bool is_output : {false, true}) {
    for (const Socket& socket : is_output ? box.outputs : box.inputs) {
      const bool is_level = std::abs(local.y - socket.at.y) <= (is_output ? output_height : row_height) / 2;
      if (is_level && socket.takes_wire() && std::abs(local.x - socket.at.x) <= reach)
        return {is_output ? output : input, box.id, &box, &socket, is_output};
      if (socket.field != Field::none && socket.field_rect.Contains(local)) return {field, box.id, &box, &socket};
      if (is_level && hit.part == node) hit = {node, box.id, &box, &socket, is_output};
    }
  }
  if (box.thumbnail && box.thumbnail->Contains(local)) return {thumbnail, box.id, &box};
  if (box.fold && box.fold->Contains(local)) return {fold, box.id, &box};
  return hit;
}

}  // namespace

Hit hit_at(ImVec2 point, const MaterialGraph& graph, const Diagram& diagram, const Selection& selection, float reach) {
  for (const bool selected : {true, false}) {
    for (const Box& box : std::views::reverse(diagram.boxes)) {
      if (!box.rect.ContainsWithPad(point, {reach, 0}) || selection.nodes.contains(box.id) != selected) continue;
      if (const Hit hit = hit_on(box, point, reach); hit.part != nothing) return hit;
    }
  }
  for (const Comment& each : std::views::reverse(graph.comments)) {
    const ImRect rect = rect_of(each);
    if (!rect.Contains(point)) continue;
    if (point.y < rect.Min.y + comment_header_height) return {comment, each.id};
    if (ImLengthSqr(rect.Max - point) < corner_reach * corner_reach) return {comment_corner, each.id};
  }
  return {};
}

}  // namespace lacquer::editor::nodes
