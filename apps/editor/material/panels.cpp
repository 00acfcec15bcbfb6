#include "editor/material/panels.h"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>
#include <lacquer/inspector.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "editor/material/controls.h"
#include "editor/widgets.h"

namespace lacquer::editor::nodes {
namespace {

void section(std::string_view title) {
  if (ImGui::GetCursorPosY() > ImGui::GetFrameHeight()) ImGui::Separator();
  heading(title);
}

/// Gives the new index, if there is one.
std::optional<int> choice_row(const char* name, std::string_view hint, std::vector<std::string> options, int current) {
  imgui::row(name, hint);
  Value value = current;
  const Param param{.name = name, .type = ParamType::integer, .default_value = 0, .options = std::move(options)};
  const bool changed = imgui::control(param, value);
  landmark(fmt::format("setting.{}", name));
  return changed ? std::optional(static_cast<int>(value.numbers[0])) : std::nullopt;
}

std::optional<std::string> text_row(const char* name, std::string_view hint, std::string text) {
  imgui::row(name, hint);
  ImGui::PushID(name);
  const bool changed = ImGui::InputText("##text", &text);
  ImGui::PopID();
  return changed ? std::optional(std::move(text)) : std::nullopt;
}

void draw_input(Work& work, const Node& node, const NodeType& type, const Pin& pin,
                const std::function<void(const PinAt&)>& choose_texture) {
  const PinAt at{node.id, pin.name};
  const PinValue value = value_at(node, type, pin);
  const Field field = field_of(pin, value.type);
  // What is stored beside a wire still counts where it multiplies a texture.
  const bool is_optional = wire_into(work.graph(), at) || !pin.fallback.empty();
  if (field == Field::code || (is_optional && !node.values.contains(pin.name))) return;
  if (field == Field::name || field == Field::function) {
    imgui::row(in_words(pin.name), pin.description);
    return pin_control(work, node.id, pin, value);
  }
  imgui::InspectorDesc desc{.browse = [&](const Param&) { choose_texture(at); }};
  if (is_optional) desc.is_overridden = [](const Param&) { return true; };
  const auto change = imgui::inspect(std::array{param_of(pin, value.type)}, std::array{to_value(value)}, desc);
  if (change) work.set(at, change->value.transform([&](const Value& each) { return to_pin_value(each, value.type); }));
}

void draw_node(Work& work, const Node& chosen, const std::function<void(const PinAt&)>& choose_texture) {
  const Node node{chosen.id, chosen.type, {}, chosen.values};  // The controls change the one in the graph.
  const NodeType* type = work.catalogue().type(node.type);
  section(type ? title_of(node.type) : node.type);
  paragraph(type ? type->description : "This type of node is not known here. It is kept as it is.", color::faint);
  if (!type) return;
  ImGui::PushID(static_cast<int>(node.id));
  for (const Pin& pin : type->inputs) draw_input(work, node, *type, pin, choose_texture);
  for (const std::string& name : std::views::keys(node.values)) {
    if (pin_named(type->inputs, name)) continue;
    imgui::row(name, "The node has no such input");
    ImGui::PushID(name.c_str());
    if (ImGui::Button("Remove")) work.set({node.id, name}, std::nullopt);
    ImGui::PopID();
  }
  ImGui::PopID();
}

void draw_comment(Work& work, std::size_t index) {
  static const Param tint{.name = "color",
                          .type = ParamType::color,
                          .default_value = {0, 0, 0},
                          .space = ColorSpace::srgb,
                          .components = 3};
  Comment comment = work.graph().comments[index];
  section("Comment");
  ImGui::PushID(static_cast<int>(comment.id));
  ImGui::InputTextMultiline("##words", &comment.text, {-FLT_MIN, 3 * ImGui::GetFrameHeight()});
  tooltip("The first line is the title");
  imgui::row("Color");
  if (Value codes{comment.color[0] / 255.0, comment.color[1] / 255.0, comment.color[2] / 255.0};
      imgui::control(tint, codes))
    for (const int i : {0, 1, 2}) comment.color[i] = std::lround(std::clamp(codes.numbers[i], 0.0, 1.0) * 255);
  ImGui::PopID();
  if (comment != work.graph().comments[index]) work.change("Comment").graph.comments[index] = comment;
}

void draw_material(Work& work) {
  static const Param cutoff{.name = "cutoff", .default_value = 0.5, .min = 0, .max = 1};
  const MaterialGraph& graph = work.graph();
  section("Material");
  if (const auto name = text_row("Name", "", graph.name)) work.change("Name").graph.name = *name;
  if (const auto domain =
          choice_row("Domain", "What kind of output it has", {"surface", "terrain_layer", "vegetation", "unlit"},
                     std::to_underlying(graph.domain)))
    set_domain(work.change("Domain").graph, work.catalogue(), static_cast<MaterialDomain>(*domain));
  if (const auto mode = choice_row("Alpha", "A mask cuts holes, and a blend lets what is behind show through",
                                   {"opaque", "mask", "blend"}, std::to_underlying(graph.coverage)))
    work.change("Alpha mode").graph.coverage = static_cast<Coverage>(*mode);
  if (graph.coverage == Coverage::mask) {
    imgui::row("Cutoff", "There is a hole where alpha is below this");
    if (Value value = graph.cutoff; imgui::control(cutoff, value))
      work.change("Cutoff").graph.cutoff = static_cast<float>(value.numbers[0]);
  }
  imgui::row("Two sides", "Whether the back of each triangle is drawn");
  if (bool both = graph.double_sided; ImGui::Checkbox("##sides", &both))
    work.change("Two sides").graph.double_sided = both;
}

/// Says whether it changed the trial.
bool draw_trial(Trial& trial) {
  section("Preview with");
  const auto output = choice_row("Output", "", {"out_0", "out_1", "out_2", "out_3"}, trial.output);
  trial.output = output.value_or(trial.output);
  imgui::row("UV as In 0");
  bool changed = ImGui::Checkbox("##uv", &trial.first_is_uv);
  std::vector<Param> inputs;
  for (const Value& usual : Trial().inputs)
    inputs.push_back({.name = fmt::format("in_{}", inputs.size()),
                      .type = ParamType::vec4,
                      .default_value = usual,
                      .hidden = inputs.empty() && trial.first_is_uv,
                      .components = 4});
  if (const auto change = imgui::inspect(inputs, trial.inputs)) {
    trial.inputs[change->index] = change->value.value_or(inputs[change->index].default_value);
    changed = true;
  }
  return changed || output;
}

}  // namespace

void draw_selection(Work& work, const std::function<void(const PinAt&)>& choose_texture) {
  if (const Node* node = work.chosen_node()) return draw_node(work, *node, choose_texture);
  if (!work.selection.nodes.empty() || work.selection.comments.size() != 1) return;
  const std::vector<Comment>& comments = work.graph().comments;
  const auto found = std::ranges::find(comments, *work.selection.comments.begin(), &Comment::id);
  if (found != comments.end()) draw_comment(work, found - comments.begin());
}

void draw_parameters(Work& work) {
  std::map<std::string, const Node*> by_name;
  for (const Node& node : work.graph().nodes)
    if (const NodeType* type = work.catalogue().type(node.type); type && category_of(node.type) == "param")
      by_name.try_emplace(param_name(node, *type), &node);
  if (!by_name.empty()) section("Parameters");
  for (const auto& [name, node] : by_name) {
    const NodeType& type = *work.catalogue().type(node->type);
    const Pin* pin = pin_named(type.inputs, "default");
    if (!pin) continue;
    ImGui::PushID(name.c_str());
    imgui::row(name, "An instance can override it");
    pin_control(work, node->id, *pin, value_at(*node, type, *pin));
    landmark("param." + name);
    ImGui::PopID();
  }
}

void draw_settings(Work& work, LiveMaterial& live) {
  if (work.file().kind == MaterialFile::Kind::master) return draw_material(work);
  section("Function");
  if (const auto name = text_row("Name", "What the materials of its folder call it by", work.file().function_name))
    work.change("Name").function_name = *name;
  if (draw_trial(live.trial)) live.invalidate();
}

void draw_overrides(Work& work, const LiveMaterial& live) {
  if (!live.master) return;
  const std::vector<Param>& params = live.master->params;
  const std::map<std::string, PinValue> overrides = work.file().overrides;
  section("Parameters");
  if (params.empty()) paragraph("The master has none. Add parameter nodes to it.", color::faint);
  const imgui::InspectorDesc desc{.is_overridden = [&](const Param& param) { return overrides.contains(param.name); },
                                  .after_control = [](const std::string& name) { landmark("param." + name); }};
  if (const auto change = imgui::inspect(params, (live.error ? live.master : live.material)->values, desc)) {
    const Param& param = params[change->index];
    std::map<std::string, PinValue>& own = work.change(param.name).overrides;
    if (change->value && param.type != ParamType::image)
      own[param.name] = to_pin_value(*change->value, pin_type_of(param));
    else
      own.erase(param.name);
  }
  for (const std::string& name : std::views::keys(overrides))
    if (!std::ranges::contains(params, name, &Param::name))
      paragraph(fmt::format("'{}' is overridden, but the master has no such parameter.", name), color::warning);
}

}  // namespace lacquer::editor::nodes
