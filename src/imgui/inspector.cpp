#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui_internal.h>
#include <lacquer/inspector.h>

#include <algorithm>
#include <cctype>
#include <numbers>
#include <ranges>

#include "base/failure.h"

namespace lacquer::imgui {
namespace {

constexpr float label_share = 0.38F;
constexpr float widest_label = 11;  ///< In ems.
constexpr float inherited_alpha = 0.5F;
constexpr std::string_view initialisms[] = {"ascii", "cas",  "crt",  "fov", "fxaa", "ior",
                                            "lut",   "smaa", "ssao", "ssr", "taa",  "uv"};

float reset_width() { return ImFloor(ImGui::GetFontSize() * 1.125F); }

/// Where the row's control starts, from a cursor at the row's start.
float control_x() {
  const float width = std::min(ImGui::GetContentRegionAvail().x * label_share, ImGui::GetFontSize() * widest_label);
  return ImFloor(ImGui::GetCursorScreenPos().x + width);
}

void show_tooltip(std::string_view text) {
  if (text.empty() || !ImGui::BeginItemTooltip()) return;
  ImGui::PushTextWrapPos(ImGui::GetFontSize() * 22);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

/// Fills the row up to `end`, and is cut short if it must be. `kept` is room to leave after the control.
void draw_label(const std::string& label, std::string_view tooltip, float end, float kept) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  ImGui::Dummy({std::max(end - start.x, 1.0F), ImGui::GetFrameHeight()});
  if (ImGui::IsItemVisible())
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), start + ImVec2(0, ImGui::GetStyle().FramePadding.y),
                              ImGui::GetItemRectMax() - ImVec2(gap, 0), end - gap, label.data(),
                              label.data() + label.size(), nullptr);
  const bool is_cut = ImGui::CalcTextSize(label.c_str()).x > end - gap - start.x;
  show_tooltip(!is_cut ? std::string(tooltip) : tooltip.empty() ? label : fmt::format("{}: {}", label, tooltip));
  ImGui::SameLine(0, 0);
  ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - kept, 1.0F));
}

/// An arrow that turns back.
bool reset_button() {
  ImGui::SameLine(0, 0);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - reset_width());
  const bool pressed = ImGui::InvisibleButton("reset", {reset_width(), ImGui::GetFrameHeight()});
  const ImU32 color = ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_Text : ImGuiCol_TextDisabled);
  const float radius = ImGui::GetFontSize() * 0.27F;
  const ImVec2 centre = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) / 2 + ImVec2(radius * 0.7F, 0);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PathArcTo(centre, radius, -std::numbers::pi_v<float> / 2, 0.9F * std::numbers::pi_v<float>);
  list.PathStroke(color, radius / 3);
  list.AddTriangleFilled(centre + ImVec2(0, -1.7F) * radius, centre + ImVec2(0, -0.3F) * radius,
                         centre + ImVec2(-1, -1) * radius, color);
  show_tooltip("Back to the default");
  return pressed;
}

/// A dot that is filled while the value is the row's own.
bool override_switch(bool on) {
  const bool pressed = ImGui::InvisibleButton("override", {reset_width(), ImGui::GetFrameHeight()});
  const float radius = ImGui::GetFontSize() * 0.3F;
  const ImVec2 centre = ImGui::GetItemRectMin() + ImVec2(radius + 1, ImGui::GetFrameHeight() / 2);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (on)
    list.AddCircleFilled(centre, radius + 0.5F, ImGui::GetColorU32(ImGuiCol_CheckMark));
  else
    list.AddCircle(centre, radius, ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_Text : ImGuiCol_TextDisabled),
                   0, radius / 4);
  show_tooltip(on ? "Overridden. Click to inherit" : "Inherited. Click to override");
  return pressed;
}

bool is_default(const Param& param, const Value& value) {
  const Value usual = coerce(param, param.default_value).value_or(Value());
  const Value given = coerce(param, value).value_or(usual);
  const auto as_float = [](double number) { return static_cast<float>(number); };
  return given.text == usual.text && std::ranges::equal(given.numbers, usual.numbers, {}, as_float, as_float);
}

std::optional<Change> inspect_one(const Param& param, Value value, const InspectorDesc& desc) {
  std::optional<Change> change;
  const auto announce = [&](const char* part) {
    if (desc.after_control) desc.after_control(param.name + part);
  };
  const float end = control_x();
  const bool is_own = !desc.is_overridden || desc.is_overridden(param);
  if (desc.is_overridden) {
    if (override_switch(is_own))
      change = {.value = is_own ? std::nullopt : std::optional(coerce(param, value).value_or(param.default_value))};
    announce(".override");
    ImGui::SameLine(0, 0);
  }

  const bool browses = param.type == ParamType::image && desc.browse;
  const float button = ImGui::GetFrameHeight(), gap = ImGui::GetStyle().ItemInnerSpacing.x / 2;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, ImGui::GetStyle().Alpha * (is_own ? 1 : inherited_alpha));
  draw_label(label_of(param.name), param.description, end, reset_width() + (browses ? button + gap : 0));
  if (control(param, value)) change = {.value = value};
  announce("");
  if (!ImGui::IsItemActive()) show_tooltip(param.description);
  if (browses) {
    ImGui::SameLine(0, gap);
    ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0);
    if (ImGui::Button("...", {button, button})) desc.browse(param);
    ImGui::PopStyleVar();
  }
  ImGui::PopStyleVar();

  if (!desc.is_overridden && !is_default(param, value)) {
    if (reset_button()) change = Change();
    announce(".reset");
  }
  return change;
}

}  // namespace

std::optional<Change> inspect(std::span<const Param> params, std::span<const Value> values, const InspectorDesc& desc) {
  std::optional<Change> change;
  for (std::size_t i = 0; i < params.size(); ++i) {
    if (params[i].hidden) continue;
    ImGui::PushID(params[i].name.c_str());
    if (auto made = inspect_one(params[i], i < values.size() ? values[i] : params[i].default_value, desc))
      change = {i, std::move(made->value)};
    ImGui::PopID();
  }
  return change;
}

Result<bool> inspect(Entry& entry, const InspectorDesc& desc) {
  ImGui::PushID(static_cast<int>(entry.id()));
  const std::vector<Param>& params = entry.effect()->params;
  std::vector<Value> values;
  for (const Entry::Held& held : entry.held()) values.push_back(held.value);
  ImGui::PushID(0);  // An effect may have a weight of its own.
  const auto weighed = inspect({&weight_param(), 1}, std::array{Value(entry.weight)}, desc);
  ImGui::PopID();
  const auto change = inspect(params, values, desc);
  ImGui::PopID();

  if (weighed) entry.weight = ImSaturate(static_cast<float>(weighed->value.value_or(1).numbers[0]));
  if (!change) return weighed.has_value();
  const Param& param = params[change->index];
  return entry.set(param.name, change->value.value_or(param.default_value)).transform([] { return true; });
}

Result<bool> inspect(Stack& stack, const InspectorDesc& desc) {
  Result<bool> result = false;
  const auto note = [&](Result<bool> each) {
    if (result && each != false) result = std::move(each);
  };
  for (const Stack::Placed& placed : stack.order()) {
    auto& entry = const_cast<Entry&>(*placed.entry);  // The stack is not constant.
    ImGui::PushID(static_cast<int>(entry.id()));
    note(ImGui::Checkbox("##enabled", &entry.enabled));
    ImGui::SameLine();
    const bool is_open =
        ImGui::TreeNodeEx("entry", ImGuiTreeNodeFlags_CollapsingHeader | ImGuiTreeNodeFlags_DefaultOpen, "%s",
                          label_of(entry.effect()->name).c_str());
    show_tooltip(entry.effect()->description);
    if (is_open) note(inspect(entry, desc));
    ImGui::PopID();
  }
  return result;
}

void row(std::string_view label, std::string_view tooltip) {
  draw_label(std::string(label), tooltip, control_x(), reset_width());
}

std::string label_of(std::string_view name) {
  if (std::ranges::contains(initialisms, name))
    return name | std::views::transform([](char letter) { return static_cast<char>(letter - 'a' + 'A'); }) |
           std::ranges::to<std::string>();
  std::string label;
  unsigned char before = 0;
  for (const unsigned char letter : name) {
    const bool starts_word = std::isupper(letter) && std::islower(before);
    if (starts_word) label += ' ';
    const int cased = label.empty() ? std::toupper(letter) : starts_word ? std::tolower(letter) : letter;
    label += letter == '_' ? ' ' : static_cast<char>(cased);
    before = letter;
  }
  return label;
}

const Param& weight_param() {
  static const Param weight{.name = "weight",
                            .default_value = 1,
                            .min = 0,
                            .max = 1,
                            .step = 0.01,
                            .description = "How much of the effect shows over its own input"};
  return weight;
}

}  // namespace lacquer::imgui
