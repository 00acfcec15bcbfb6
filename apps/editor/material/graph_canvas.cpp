#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/material/graph_canvas.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/widgets.h"

namespace lacquer::editor::nodes {
namespace {

constexpr float least_zoom = 0.03F, most_zoom = 2, zoom_step = 1.15F;
constexpr float thumbnail_zoom = 0.2F;
/// In logical pixels.
constexpr float pin_reach = 10, frame_margin = 28, large_thumbnail = 192;

bool is_any_popup_open() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

std::string explanation_of(const Hit& hit) {
  if (!hit.box->type) return "This type of node is not known here. It is kept as it is.";
  if (!hit.socket && hit.box->type->name == "function/call") return "Runs a function. A double click opens it";
  if (!hit.socket) return fmt::format("{}\n{}", hit.box->type->name, hit.box->type->description);
  if (!hit.socket->pin) return "This node has no such pin";
  const std::string& description = hit.socket->pin->description;
  return fmt::format("{}: a {} pin{}{}", hit.socket->label, to_string(hit.socket->type),
                     description.empty() ? "" : "\n", description);
}

void leave_landmarks(const Box& box, const View& view) {
  const auto mark = [&](std::string_view part, std::string_view name, const ImRect& rect) {
    const ImRect place = view.to_screen(rect, box.rect.Min);
    landmark(fmt::format("node.{}{}{}", box.id, part, name), place.Min, place.Max);
  };
  mark("", "", {0, 0, box.rect.GetWidth(), header_height});
  if (box.thumbnail) mark(".thumbnail", "", *box.thumbnail);
  for (const Socket& socket : box.outputs) mark(".out.", socket.name, {socket.at, socket.at});
  for (const Socket& socket : box.inputs) {
    mark(".in.", socket.name, {socket.at, socket.at});
    if (socket.field != Field::none) mark(".value.", socket.name, socket.field_rect);
  }
}

}  // namespace

void GraphCanvas::draw(const std::optional<Blame>& blame) {
  const ImRect before = std::exchange(frame_, ImGui::GetCurrentWindow()->Rect());
  if (before.GetWidth() > 0) centre_ += (frame_.GetSize() - before.GetSize()) / px(2 * zoom_);  // The corner stays.
  landmark("graph", frame_.Min, frame_.Max);
  const ImGuiIO& io = ImGui::GetIO();
  const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                       (!ImGui::IsAnyItemActive() || io.WantTextInput);
  if (hovered && io.MouseWheel != 0) zoom_by(io.MouseWheel);
  follow_mouse(hovered);
  if (!is_any_popup_open() && drag_ != Drag::wire) {
    spot_ = hovered ? pointer() : centre_;
    anchor_.reset();
  }
  if (std::exchange(wants_search_, false)) open_search(centre_);
  const bool keys_are_free = !io.WantTextInput && !ImGui::IsAnyItemActive() && !is_any_popup_open();
  run_commands(keys_are_free && (hovered || ImGui::IsWindowFocused()));
  if (const std::optional<Offer> offer = search_.draw(work_)) add(*offer);
  if (to_frame_) fit(bounds_of(work_.graph(), diagram(), to_frame_->empty() ? everything(work_.graph()) : *to_frame_));

  const Hit hit = hovered || drag_ == Drag::wire ? under_pointer() : Hit();
  paint(hit, blame);
  if (drag_ == Drag::none) explain(hit);
  draw_field();
}

const Diagram& GraphCanvas::diagram() {
  if (std::exchange(diagram_revision_, work_.revision()) != work_.revision())
    diagram_ = Diagram(work_.graph(), work_.catalogue(), unfolded_);
  return diagram_;
}

View GraphCanvas::view() const { return {ImFloor(frame_.GetCenter() - centre_ * px(zoom_)), px(zoom_)}; }

Hit GraphCanvas::under_pointer() {
  Hit hit =
      hit_at(pointer(), work_.graph(), diagram(), work_.selection, std::clamp(pin_reach / zoom_, margin, 2 * margin));
  if (!view().shows_detail() && (hit.part == Hit::Part::field || hit.part == Hit::Part::fold))
    hit.part = Hit::Part::node;
  return hit;
}

void GraphCanvas::zoom_by(float steps) {
  const ImVec2 fixed = pointer();
  const float before = std::exchange(zoom_, std::clamp(zoom_ * std::pow(zoom_step, steps), least_zoom, most_zoom));
  centre_ = ImLerp(fixed, centre_, before / zoom_);
  to_frame_.reset();
}

void GraphCanvas::fit(const ImRect& bounds) {
  const ImVec2 size = bounds.GetSize(), room = frame_.GetSize() / px(1) - ImVec2(2, 2) * frame_margin;
  if (bounds.IsInverted() || !std::isfinite(size.x + size.y)) return;
  zoom_ = std::clamp(std::min(room.x / std::max(size.x, 1.0F), room.y / std::max(size.y, 1.0F)), least_zoom, 1.0F);
  centre_ = bounds.Min + size / 2;
}

void GraphCanvas::paint(const Hit& hit, const std::optional<Blame>& blame) {
  const Painter painter(view(), frame_);
  const std::vector<Box>& boxes = diagram().boxes;
  const Selection& selection = work_.selection;
  painter.grid();
  for (const Comment& comment : work_.graph().comments)
    painter.comment(comment, selection.comments.contains(comment.id));
  for (const Link& link : diagram_.links) {
    const Box &from = boxes[link.from], &to = boxes[link.to];
    const Socket& output = from.outputs[link.output];
    painter.wire(from.rect.Min + output.at, to.rect.Min + to.inputs[link.input].at, color_of(output.type),
                 selection.nodes.contains(from.id) || selection.nodes.contains(to.id));
  }

  const Landing landing = drag_ == Drag::wire ? landing_at(hit) : Landing();
  const bool is_on_pin = drag_ == Drag::none && (hit.part == Hit::Part::input || hit.part == Hit::Part::output);
  const Socket* lit = is_on_pin ? hit.socket : landing.refusal.empty() ? landing.socket : nullptr;
  const Box* faulty = blame ? diagram_.box(blame->at.node) : nullptr;
  for (const bool selected : {false, true})
    for (const Box& box : boxes)
      if (painter.sees(box.rect) && selection.nodes.contains(box.id) == selected)
        paint_node(painter, box, {selected, &box == faulty ? &blame->at.pin : nullptr, lit});
  if (faulty && painter.sees(faulty->rect)) painter.callout(faulty->rect, blame->message);
  paint_drag(painter, hit, landing);
}

void GraphCanvas::paint_node(const Painter& painter, const Box& box, Painter::Look look) const {
  if (zoom_ >= thumbnail_zoom) look.thumbnail = thumbnail_of(box);
  painter.node(box, look);
  if (keeps_landmarks()) leave_landmarks(box, view());
}

std::optional<ImTextureRef> GraphCanvas::thumbnail_of(const Box& box) const {
  if (!box.thumbnail || !host_.thumbnail) return std::nullopt;
  // With one output in use, that is the one of interest.
  const bool uses_one = std::ranges::count(box.outputs, true, &Socket::wired) == 1;
  const Socket& shown = uses_one ? *std::ranges::find(box.outputs, true, &Socket::wired) : box.outputs.front();
  return host_.thumbnail({box.id, shown.name});
}

void GraphCanvas::paint_drag(const Painter& painter, const Hit& hit, const Landing& landing) {
  if (drag_ == Drag::select && has_moved_) {
    const ImVec2 start = view().to_screen(grip_), end = ImGui::GetMousePos();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(ImMin(start, end), ImMax(start, end), color::with_alpha(color::accent, 0.12F));
    list.AddRect(ImMin(start, end), ImMax(start, end), color::accent);
  }
  const Box* box = anchor_ ? diagram_.box(anchor_->at.node) : nullptr;
  const Socket* socket = box ? socket_named(anchor_->is_output ? box->outputs : box->inputs, anchor_->at.pin) : nullptr;
  if (!socket) return;
  const bool lands = landing.socket && landing.refusal.empty();
  const ImVec2 fixed = box->rect.Min + socket->at;
  const ImVec2 loose = lands ? hit.box->rect.Min + landing.socket->at : drag_ == Drag::wire ? pointer() : spot_;
  painter.wire(anchor_->is_output ? fixed : loose, anchor_->is_output ? loose : fixed,
               landing.refusal.empty() ? color_of(anchor_->type) : color::error, true);
  if (landing.refusal.empty() || !has_moved_) return;
  ImGui::BeginTooltip();
  label(landing.refusal, color::error);
  landmark("wire.refusal");
  ImGui::EndTooltip();
}

void GraphCanvas::explain(const Hit& hit) const {
  if (hit.part == Hit::Part::comment_corner) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNWSE);
  if (!hit.box || hit.part == Hit::Part::field || hit.part == Hit::Part::fold) return;
  const ImRect place = view().to_screen(hit.box->rect);
  ImGui::PushID(hit.socket ? static_cast<const void*>(hit.socket) : hit.box);
  ImGui::ItemAdd({place.Min - ImVec2(px(pin_reach), 0), place.Max + ImVec2(px(pin_reach), 0)}, ImGui::GetID("hint"));
  ImGui::PopID();
  const std::optional<ImTextureRef> picture = hit.part == Hit::Part::thumbnail ? thumbnail_of(*hit.box) : std::nullopt;
  if (!picture) return tooltip(explanation_of(hit));
  if (!ImGui::BeginItemTooltip()) return;
  ImGui::Image(*picture, {px(large_thumbnail), px(large_thumbnail)});
  ImGui::EndTooltip();
}

void GraphCanvas::draw_field() {
  const Box* box = field_ ? diagram_.box(field_->node) : nullptr;
  const Socket* socket = box ? socket_named(box->inputs, field_->pin) : nullptr;
  field_is_busy_ = false;
  if (!socket || socket->field == Field::none || socket->field == Field::texture || socket->field == Field::code)
    return;

  // A popup is not zoomed. While it is open, the control that owns it is unseen, and the field's picture shows.
  const ImRect place = view().to_screen(socket->field_rect, box->rect.Min);
  const bool has_popup = is_any_popup_open();
  if (has_popup) {
    ImGui::GetWindowDrawList()->PushClipRect(place.Min, place.Min);
  } else {
    ImGui::PushFont(nullptr, text_size * zoom_);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(6 * zoom_), (place.GetHeight() - ImGui::GetFontSize()) / 2});
    ImGui::PushStyleVarX(ImGuiStyleVar_ItemInnerSpacing, px(4 * zoom_));
    ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, px(3 * zoom_));
  }
  ImGui::SetCursorScreenPos(place.Min);
  ImGui::SetNextItemWidth(place.GetWidth());
  ImGui::PushID(fmt::format("{} {}", box->id, socket->name).c_str());
  pin_control(work_, box->id, *socket->pin, socket->value);
  ImGui::PopID();
  field_is_busy_ = ImGui::IsItemActive() || is_any_popup_open();
  if (has_popup) return ImGui::GetWindowDrawList()->PopClipRect();
  ImGui::PopStyleVar(3);
  ImGui::PopFont();
}

}  // namespace lacquer::editor::nodes
