#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/material/diagram.h"

#include <algorithm>
#include <cmath>

namespace lacquer::editor::nodes {
namespace {

constexpr float narrowest = 168, widest = 264;
constexpr float letter_width = 7;  ///< On the generous side of the average.
constexpr float least_field_width = 84, field_inset = 2;
constexpr float thumbnail_side = 56, padding = 6;
constexpr float comment_margin = 24;
/// A node with more inputs than the first number shows the second, and those that are in use.
constexpr std::size_t most_inputs = 10, inputs_when_folded = 7;

Socket socket_of(const Pin& pin) {
  return {.name = pin.name, .label = in_words(pin.name), .pin = &pin, .type = pin.type};
}

std::size_t find_or_add(std::vector<Socket>& sockets, const std::string& name) {
  const std::size_t index = std::ranges::find(sockets, name, &Socket::name) - sockets.begin();
  if (index == sockets.size()) sockets.push_back({.name = name, .label = name});
  return index;
}

std::string title_of(const Node& node, const NodeType* type) {
  if (!type) return node.type;
  if (category_of(node.type) == "param") return param_name(node, *type);
  const auto function = node.values.find("function");
  const bool calls = node.type == "function/call" && function != node.values.end() && !function->second.text.empty();
  return calls ? in_words(function->second.text) : nodes::title_of(node.type);
}

/// `in_use` has the names of its wired inputs.
Box box_of(const Node& node, const NodeType* type, const std::vector<std::string_view>& in_use, bool unfolded) {
  Box box{.id = node.id, .type = type, .title = title_of(node, type)};
  if (type) {
    box.category = category_of(node.type);
    const bool folds = type->inputs.size() > most_inputs;
    if (folds) box.fold.emplace();
    for (const Pin& pin : type->outputs) box.outputs.push_back(socket_of(pin));
    for (const Pin& pin : type->inputs) {
      const bool is_wired = std::ranges::contains(in_use, pin.name), is_stored = node.values.contains(pin.name);
      if (folds && !unfolded && box.inputs.size() >= inputs_when_folded && !is_wired && !is_stored) {
        ++box.hidden;
        continue;
      }
      Socket& socket = box.inputs.emplace_back(socket_of(pin));
      socket.value = value_at(node, *type, pin);
      if (is_wired) continue;
      if (type->per_component && lanes_of(socket.value.type) > 1) socket.type = socket.value.type;
      if (pin.fallback.empty() || is_stored)
        socket.field = field_of(pin, socket.value.type);
      else
        socket.note =
            in_words(pin.fallback == "uv" || pin.fallback == "normal" ? "mesh_" + pin.fallback : pin.fallback);
    }
  }
  for (const auto& stored : node.values) find_or_add(box.inputs, stored.first);
  return box;
}

bool has_own_row(const Socket& input) { return input.field == Field::numbers && lanes_of(input.value.type) > 2; }

/// A constant shows its value anyway.
bool has_thumbnail(const Box& box) {
  if (!box.type || box.type->outputs.empty() || box.type->name == "function/input_point") return false;
  const auto is_constant = [](const Pin& pin) { return pin.is_setting && pin.type != PinType::texture; };
  return box.type->inputs.empty() || !std::ranges::all_of(box.type->inputs, is_constant);
}

/// Outputs come first, with the thumbnail in the room beside them.
void lay_out(Box& box, ImVec2 corner) {
  const auto width_of = [](const std::string& text) { return letter_width * static_cast<float>(text.size()); };
  float labels = 0;
  for (const Socket& input : box.inputs) labels = std::max(labels, width_of(input.label) + padding);
  const float wanted = std::max(labels + least_field_width, 1.1F * width_of(box.title)) + 2 * margin;
  const float width = std::clamp(std::ceil(wanted / 8) * 8, narrowest, widest);
  const float field_start = std::min(margin + std::max(labels, 36.0F), width - margin - least_field_width);

  float y = header_height + padding;
  float band = output_height * static_cast<float>(box.outputs.size());
  if (has_thumbnail(box)) {
    box.thumbnail = {{margin, y + field_inset}, {margin + thumbnail_side, y + field_inset + thumbnail_side}};
    band = std::max(band, thumbnail_side + 2 * field_inset);
  }
  for (std::size_t i = 0; i < box.outputs.size(); ++i)
    box.outputs[i].at = {width, y + output_height * (static_cast<float>(i) + 0.5F)};
  if (band > 0) y += band + field_inset;

  for (Socket& input : box.inputs) {
    input.at = {0, y + row_height / 2};
    if (has_own_row(input)) y += row_height - 2 * field_inset;
    input.field_rect = {has_own_row(input) ? margin : field_start, y + field_inset, width - margin,
                        y + row_height - field_inset};
    if (input.field == Field::flag) input.field_rect.Min.x = width - margin - input.field_rect.GetHeight();
    y += row_height;
  }
  if (box.fold) {
    box.fold = {margin, y, width - margin, y + row_height};
    y += row_height;
  }
  box.rect = {corner, corner + ImVec2(width, y + padding)};
}

/// The pins of a node that works on each component are as wide as what it is given.
void widen(Diagram& diagram) {
  std::vector<Edge> edges;
  std::vector<std::vector<const Link*>> incoming(diagram.boxes.size());
  for (const Link& link : diagram.links) {
    edges.emplace_back(link.from, link.to);
    incoming[link.to].push_back(&link);
  }
  for (const std::size_t index : flow_order(diagram.boxes.size(), edges)) {
    Box& box = diagram.boxes[index];
    if (!box.type || !box.type->per_component) continue;
    for (const Link* link : incoming[index])
      box.inputs[link->input].type = diagram.boxes[link->from].outputs[link->output].type;
    for (Socket& output : box.outputs)
      for (const Socket& input : box.inputs)
        if (lanes_of(input.type) > lanes_of(output.type)) output.type = input.type;
  }
}

}  // namespace

Diagram::Diagram(const MaterialGraph& graph, const Catalogue& catalogue, const std::set<Id>& unfolded) {
  std::unordered_map<Id, std::vector<std::string_view>> in_use;
  for (const Wire& wire : graph.wires) in_use[wire.to_node].push_back(wire.to_pin);
  boxes.reserve(graph.nodes.size());
  for (const Node& node : graph.nodes) {
    indices.try_emplace(node.id, boxes.size());
    boxes.push_back(box_of(node, catalogue.type(node.type), in_use[node.id], unfolded.contains(node.id)));
  }
  for (const Wire& wire : graph.wires) {
    const auto from = indices.find(wire.from_node), to = indices.find(wire.to_node);
    if (to == indices.end()) continue;
    const std::size_t input = find_or_add(boxes[to->second].inputs, wire.to_pin);
    boxes[to->second].inputs[input].wired = true;
    if (from == indices.end()) continue;
    const std::size_t output = find_or_add(boxes[from->second].outputs, wire.from_pin);
    boxes[from->second].outputs[output].wired = true;
    links.push_back({from->second, output, to->second, input});
  }
  for (std::size_t i = 0; i < boxes.size(); ++i)
    lay_out(boxes[i], {graph.nodes[i].position[0], graph.nodes[i].position[1]});
  widen(*this);
}

const Box* Diagram::box(Id id) const { return indices.contains(id) ? &boxes[indices.at(id)] : nullptr; }

const Socket* socket_named(const std::vector<Socket>& sockets, std::string_view name) {
  const auto found = std::ranges::find(sockets, name, &Socket::name);
  return found == sockets.end() ? nullptr : &*found;
}

ImRect rect_of(const Comment& comment) {
  const auto [x, y, width, height] = comment.rect;
  return {x, y, x + std::max(width, 3 * comment_header_height), y + std::max(height, 2 * comment_header_height)};
}

Selection with_contents(const MaterialGraph& graph, const Diagram& diagram, Selection selection) {
  for (const Comment& outer : graph.comments) {
    if (!selection.comments.contains(outer.id)) continue;
    // A node counts by its header, which is where it is whatever its size.
    for (const Box& box : diagram.boxes)
      if (rect_of(outer).Contains(box.rect.Min + ImVec2(header_height, header_height / 2)))
        selection.nodes.insert(box.id);
    for (const Comment& inner : graph.comments)
      if (rect_of(outer).Contains(rect_of(inner))) selection.comments.insert(inner.id);
  }
  return selection;
}

ImRect bounds_of(const MaterialGraph& graph, const Diagram& diagram, const Selection& selection) {
  ImRect bounds(FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX);
  for (const Id id : selection.nodes)
    if (const Box* box = diagram.box(id)) bounds.Add(box->rect);
  for (const Comment& comment : graph.comments)
    if (selection.comments.contains(comment.id)) bounds.Add(rect_of(comment));
  return bounds;
}

Selection everything(const MaterialGraph& graph) {
  Selection all;
  for (const Node& node : graph.nodes) all.nodes.insert(node.id);
  for (const Comment& comment : graph.comments) all.comments.insert(comment.id);
  return all;
}

Vec4 comment_around(const ImRect& contents) {
  return {contents.Min.x - comment_margin, contents.Min.y - comment_margin - comment_header_height,
          contents.GetWidth() + 2 * comment_margin, contents.GetHeight() + 2 * comment_margin + comment_header_height};
}

}  // namespace lacquer::editor::nodes
