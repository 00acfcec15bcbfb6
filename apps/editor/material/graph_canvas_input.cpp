// What the mouse and the keys do on a GraphCanvas.

#define IMGUI_DEFINE_MATH_OPERATORS
#include <cmath>
#include <utility>

#include "editor/material/graph_canvas.h"
#include "editor/widgets.h"

namespace lacquer::editor::nodes {
namespace {

using Part = Hit::Part;

constexpr const char* menu_id = "node menu";
constexpr ImVec2 empty_comment(320, 200);

bool extends_selection() { return ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl; }

bool is_call(const Node* node) { return node && node->type == "function/call"; }

}  // namespace

void GraphCanvas::follow_mouse(bool hovered) {
  const ImGuiID id = ImGui::GetID("canvas");
  if (drag_ != Drag::none) {
    ImGui::KeepAliveID(id);
    has_moved_ |= ImGui::IsMouseDragPastThreshold(button_, px(3));
    if (has_moved_ && ImGui::IsMousePosValid()) drag();
    if (ImGui::IsMouseDown(button_)) return;
    ImGui::ClearActiveID();
    release(under_pointer());
    drag_ = Drag::none;
    return;
  }

  const Hit hit = hovered ? under_pointer() : Hit();
  if (!field_is_busy_) field_ = hit.part == Part::field ? std::optional(PinAt{hit.id, hit.socket->name}) : std::nullopt;
  for (const ImGuiMouseButton button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
    if (!hovered || !ImGui::IsMouseClicked(button)) continue;
    to_frame_.reset();
    const bool pans = button != ImGuiMouseButton_Left || ImGui::GetIO().KeyAlt;
    if (!pans && hit.part == Part::field) return press_field(hit);
    ImGui::FocusWindow(ImGui::GetCurrentWindow());
    ImGui::SetActiveID(id, ImGui::GetCurrentWindow());
    button_ = button;
    has_moved_ = false;
    grip_ = pointer();
    drag_ = Drag::pan;
    if (!pans) press(hit);
    return;
  }
}

void GraphCanvas::press(const Hit& hit) {
  if (hit.part == Part::input || hit.part == Part::output) return pick_up_wire(hit);
  if (hit.part == Part::nothing) {
    if (!extends_selection()) work_.selection = {};
    held_ = work_.selection;
    drag_ = Drag::select;
  } else if (hit.part == Part::comment_corner) {
    work_.selection = held_ = {.comments = {hit.id}};
    drag_ = Drag::resize;
  } else {
    select(hit);
    held_ = with_contents(work_.graph(), diagram(), work_.selection);
    drag_ = Drag::move;
  }
  if (ImGui::IsMouseDoubleClicked(button_) && is_call(work_.chosen_node()) && host_.open_function)
    host_.open_function(*work_.chosen_node());
}

/// The press is the control's, where there is one.
void GraphCanvas::press_field(const Hit& hit) {
  field_ = {hit.id, hit.socket->name};
  if (hit.socket->field == Field::texture && host_.choose_texture) host_.choose_texture(*field_);
  if (hit.socket->field == Field::code) work_.selection = {.nodes = {hit.id}};
}

void GraphCanvas::select(const Hit& hit) {
  std::set<Id>& own = hit.box ? work_.selection.nodes : work_.selection.comments;
  if (extends_selection() && own.erase(hit.id) > 0) return;
  if (!extends_selection() && !own.contains(hit.id)) work_.selection = {};
  own.insert(hit.id);
}

void GraphCanvas::pick_up_wire(const Hit& hit) {
  anchor_ = {{hit.id, hit.socket->name}, hit.is_output, hit.socket->type};
  drag_ = Drag::wire;
}

void GraphCanvas::drag() {
  const ImVec2 by(std::round(pointer().x - grip_.x), std::round(pointer().y - grip_.y));
  const bool is_new = by.x != 0 || by.y != 0;
  if (drag_ == Drag::pan) {
    centre_ -= by;
  } else if (drag_ == Drag::select) {
    const ImRect area(ImMin(grip_, pointer()), ImMax(grip_, pointer()));
    work_.selection = held_;
    for (const Box& box : diagram().boxes)
      if (area.Overlaps(box.rect)) work_.selection.nodes.insert(box.id);
    for (const Comment& comment : work_.graph().comments)
      if (area.Contains(rect_of(comment))) work_.selection.comments.insert(comment.id);
  } else if (drag_ == Drag::move && is_new) {
    move(work_.change("Move").graph, held_, {by.x, by.y});
    grip_ += by;
  } else if (drag_ == Drag::resize && is_new) {
    for (Comment& comment : work_.change("Resize").graph.comments) {
      if (!held_.comments.contains(comment.id)) continue;
      const ImVec2 size = ImFloor(pointer() - rect_of(comment).Min);
      comment.rect = {comment.rect[0], comment.rect[1], std::max(size.x, 0.0F), std::max(size.y, 0.0F)};
    }
  } else if (drag_ == Drag::wire && !anchor_->is_output && wire_into(work_.graph(), anchor_->at)) {
    const Wire wire = *wire_into(work_.graph(), anchor_->at);
    disconnect(work_.change("Disconnect").graph, anchor_->at);
    if (diagram().box(wire.from_node)) anchor_ = {{wire.from_node, wire.from_pin}, true, anchor_->type};
    anchor_->lifted = {wire.to_node, wire.to_pin};
  }
}

void GraphCanvas::release(const Hit& hit) {
  if (drag_ == Drag::wire && has_moved_) return drop_wire(hit);
  if (has_moved_) return;
  if (button_ == ImGuiMouseButton_Right) {
    spot_ = pointer();
    if (hit.part == Part::nothing) return open_search(spot_);
    select(hit);
    ImGui::OpenPopup(menu_id);
  } else if (drag_ == Drag::move && hit.part == Part::fold) {
    if (unfolded_.erase(hit.id) == 0) unfolded_.insert(hit.id);
    diagram_revision_ = 0;
  } else if (drag_ == Drag::move && hit.box && !extends_selection()) {
    work_.selection = {.nodes = {hit.id}};
  }
}

GraphCanvas::Landing GraphCanvas::landing_at(const Hit& hit) const {
  if (!hit.box || (hit.id == anchor_->at.node && (!hit.socket || hit.is_output == anchor_->is_output))) return {};
  const std::vector<Socket>& side = anchor_->is_output ? hit.box->inputs : hit.box->outputs;
  const bool faces = hit.socket && hit.is_output != anchor_->is_output;
  if (!faces && (hit.part == Part::input || hit.part == Part::output))
    return {.refusal = "A wire goes from an output to an input"};

  // Anywhere else on a node means its likeliest free pin.
  std::vector<Pin> free;
  for (const Socket& socket : side)
    if (!faces && socket.pin && !(anchor_->is_output && socket.wired)) free.push_back(*socket.pin);
  const Pin* likeliest = best_pin(free, anchor_->type);
  if (!faces && !likeliest) return {.refusal = "This node has no free pin for it"};

  Landing landing{faces ? hit.socket : socket_named(side, likeliest->name), anchor_->at, anchor_->at};
  (anchor_->is_output ? landing.input : landing.output) = {hit.id, landing.socket->name};
  landing.refusal = refusal(work_.graph(), work_.catalogue(), landing.output, landing.input);
  return landing;
}

void GraphCanvas::drop_wire(const Hit& hit) {
  const Landing landing = landing_at(hit);
  if (!landing.refusal.empty()) {
    tell(landing.refusal);
    work_.revert();  // A wire that was lifted goes back.
  } else if (landing.socket && anchor_->is_output && landing.input == anchor_->lifted) {
    work_.revert();
  } else if (landing.socket) {
    connect(work_.change("Connect").graph, landing.output, landing.input);
  } else if (!hit.box && !anchor_->lifted && frame_.Contains(ImGui::GetMousePos())) {
    open_search(pointer(), anchor_);
  }
}

void GraphCanvas::open_search(ImVec2 at, std::optional<Anchor> loose) {
  spot_ = at;
  anchor_ = std::move(loose);
  if (!anchor_) return search_.open();
  search_.open(NodeSearch::Need{anchor_->type, anchor_->is_output ? &NodeType::inputs : &NodeType::outputs});
}

void GraphCanvas::add(const Offer& offer) {
  MaterialGraph& graph = work_.change("Add " + offer.title).graph;
  const Id id = add_node(graph, offer.type->name, {spot_.x, spot_.y});
  if (!offer.function.empty())
    set_value(graph, {id, "function"}, PinValue{.type = PinType::string, .text = offer.function});
  work_.selection = {.nodes = {id}};
  to_frame_.reset();
  const std::optional<Anchor> loose = std::exchange(anchor_, {});
  if (!loose) return;

  const PinAt own{id, best_pin(loose->is_output ? offer.type->inputs : offer.type->outputs, loose->type)->name};
  const PinAt &output = loose->is_output ? loose->at : own, &input = loose->is_output ? own : loose->at;
  if (const std::string why = refusal(graph, work_.catalogue(), output, input); !why.empty()) return tell(why);
  model_param_on(graph, work_.catalogue(), id, input);
  connect(graph, output, input);
  const Box& box = *diagram().box(id);
  const ImVec2 pin = socket_named(loose->is_output ? box.inputs : box.outputs, own.pin)->at;
  move(work_.change("Add " + offer.title).graph, work_.selection, {-pin.x, -pin.y});  // To where the wire was dropped.
}

void GraphCanvas::add_comment() {
  const ImRect bounds = bounds_of(work_.graph(), diagram(), work_.selection);
  const Vec4 rect =
      bounds.IsInverted() ? Vec4{spot_.x, spot_.y, empty_comment.x, empty_comment.y} : comment_around(bounds);
  work_.selection = {.comments = {nodes::add_comment(work_.change("Add comment").graph, rect)}};
}

void GraphCanvas::copy() const {
  ImGui::SetClipboardText(to_json({.graph = extract(work_.graph(), work_.selection)}).c_str());
}

void GraphCanvas::paste() {
  const char* text = ImGui::GetClipboardText();
  Result<MaterialFile> copied = parse_material_file(text ? text : "", "clipboard");
  if (!copied) return tell("The clipboard holds no nodes");
  work_.selection = insert(work_.change("Paste"), std::move(copied->graph), {spot_.x, spot_.y});
}

void GraphCanvas::run_commands(bool takes_keys) {
  const bool has_menu = ImGui::BeginPopup(menu_id);
  const auto pressed = [&](ImGuiKeyChord keys) { return takes_keys && ImGui::IsKeyChordPressed(keys); };
  const auto command = [&](const char* name, const char* keys_text, ImGuiKeyChord keys, bool enabled = true) {
    const bool chosen = (has_menu && ImGui::MenuItem(name, keys_text, false, enabled)) || (enabled && pressed(keys));
    if (chosen) to_frame_.reset();
    return chosen;
  };
  constexpr ImGuiKeyChord control = ImGuiMod_Ctrl;
  Selection& selection = work_.selection;
  const bool has_any = !selection.empty();

  if (const Node* node = work_.chosen_node(); is_call(node) && host_.open_function && command("Open", "O", ImGuiKey_O))
    host_.open_function(*node);
  if (command("Cut", "Ctrl+X", control | ImGuiKey_X, has_any)) {
    copy();
    remove(work_.change("Cut").graph, std::exchange(selection, {}));
  }
  if (command("Copy", "Ctrl+C", control | ImGuiKey_C, has_any)) copy();
  if (command("Paste", "Ctrl+V", control | ImGuiKey_V)) paste();
  if (command("Duplicate", "Ctrl+D", control | ImGuiKey_D, has_any))
    selection = duplicate(work_.change("Duplicate"), selection);
  if (command("Delete", "Del", ImGuiKey_Delete, has_any) || (has_any && pressed(ImGuiKey_Backspace)))
    remove(work_.change("Delete").graph, std::exchange(selection, {}));
  if (has_menu) ImGui::Separator();
  if (command("Comment", "C", ImGuiKey_C)) add_comment();
  if (command("Frame", "F", ImGuiKey_F)) frame(selection);
  if (command("Select all", "Ctrl+A", control | ImGuiKey_A)) selection = everything(work_.graph());
  if (has_menu) ImGui::EndPopup();
  if (pressed(ImGuiKey_Home)) frame();
  if (pressed(ImGuiKey_Space)) open_search(spot_);
}

void GraphCanvas::tell(std::string message) const {
  if (host_.tell) host_.tell(std::move(message));
}

}  // namespace lacquer::editor::nodes
