#include "editor/code/shader_preview.h"

#include <fmt/format.h>
#include <lacquer/code_material.h>
#include <lacquer/inspector.h>
#include <lacquer/morph.h>
#include <lacquer/scene_file.h>

#include <algorithm>
#include <ranges>

#include "editor/file_kind.h"
#include "editor/material/values.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

namespace fs = std::filesystem;
using Kind = ShaderFile::Kind;

constexpr const char* ground_names[] = {"Picture", "Card",  "Full frame", "Sphere",
                                        "Cube",    "Torus", "Cylinder",   "Square"};
constexpr Primitive shapes[] = {Primitive::sphere, Primitive::cube, Primitive::torus, Primitive::cylinder,
                                Primitive::quad};

bool is_footage(const fs::path& path) { return kind_of(path) == FileKind::image || kind_of(path) == FileKind::video; }

/// Without those that the renderer or the scrubber sets.
std::vector<Param> own_params(const Effect& effect) {
  std::vector<Param> params = effect.params;
  std::erase_if(params, [&](const Param& param) {
    return param.name.starts_with('_') || (is_morph(effect) && param.name == morph_progress);
  });
  return params;
}

/// A list that drops down. Gives the name that has just been chosen.
std::optional<std::size_t> choice(const std::string& id, std::span<const std::string> names, const std::string& chosen,
                                  float width) {
  std::optional<std::size_t> picked;
  ImGui::SetNextItemWidth(width);
  if (!ImGui::BeginCombo(("##" + id).c_str(), chosen.c_str())) {
    landmark(id);
    return picked;
  }
  for (const auto& [index, name] : std::views::enumerate(names)) {
    if (ImGui::Selectable(name.c_str(), name == chosen)) picked = index;
    landmark(fmt::format("{}.{}", id, name));
  }
  ImGui::EndCombo();
  return picked;
}

const NodeType& node_named(const CompiledShader& shader, const std::string& name) {
  const auto found = std::ranges::find(shader.nodes, name, &NodeType::name);
  return found == shader.nodes.end() ? *shader.nodes.front() : **found;
}

}  // namespace

ShaderPreview::ShaderPreview(Workbench& bench, MaterialLibrary materials)
    : bench_(bench), materials_(std::move(materials)), viewport_(bench) {}

std::vector<ShaderPreview::Ground> ShaderPreview::grounds() const {
  using enum Ground;
  if (!shader_) return {};
  switch (shader_->file.kind) {
    case Kind::module: return {};
    case Kind::effect: return {picture, card, sphere, cube, torus, cylinder};
    case Kind::picture: return {frame, picture, sphere, cube, torus, cylinder};
    case Kind::filter: return {card, picture};
    case Kind::morph: return {picture};
    case Kind::nodes:
    case Kind::surface: break;
  }
  return {sphere, cube, torus, cylinder, square};
}

void ShaderPreview::show(CompiledShader shader) {
  const bool is_first = !shader_;
  if (!is_first && shader.file.wgsl == shader_->file.wgsl && shader.path == shader_->path)
    shader.file.effect = shader_->file.effect;  // It keeps its pipelines and its history.
  shader_ = std::move(shader);
  material_ = nullptr;
  params_.clear();
  if (!grounds().empty()) stand_on(std::ranges::contains(grounds(), chosen_) ? *chosen_ : grounds().front());
  if (is_first) start_clock();
  apply();
}

void ShaderPreview::stand_on(Ground ground) {
  if (std::exchange(ground_, ground) == ground) return;
  scene_.reset();
  if (mesh_) mesh_->camera.reset();
}

void ShaderPreview::start_clock() {
  if (shader_->file.kind == Kind::morph) {
    viewport_.time = 0.5;
  } else if (shader_->file.kind == Kind::picture && !bench_.offline) {
    const Effect& effect = *shader_->file.effect;
    const auto moves = [](const Param& param) { return param.clock || param.feed == Feed::time; };
    viewport_.playing = effect.has_history || std::ranges::any_of(effect.params, moves);
  }
}

std::vector<Setting> ShaderPreview::settings() const {
  std::vector<Setting> settings;
  for (const Param& param : params_)
    if (const auto given = values_.find(param.name); given != values_.end() && coerce(param, given->second))
      settings.emplace_back(param.name, given->second);
  return settings;
}

void ShaderPreview::set(const std::string& name, const std::optional<Value>& value) {
  values_.erase(name);
  if (value) values_[name] = *value;
  apply();
}

void ShaderPreview::apply() {
  Result<> applied;
  if (grounds().empty()) {
    params_.clear();
  } else if (is_on_mesh()) {
    applied = (shader_->nodes.empty() ? code_material() : node_material()).and_then([&](const MaterialRef& material) {
      return apply_material(material);
    });
  } else {
    applied = apply_effect();
  }
  error_ = applied ? std::nullopt : std::optional(applied.error());
  bench_.wake();
}

Result<> ShaderPreview::apply_effect() {
  const EffectRef& effect = shader_->file.effect;
  params_ = own_params(*effect);
  Stack stack(bench_.library);
  if (ground_ == Ground::card) std::ignore = stack.add(card_effect().value_or(nullptr));
  const Result<Entry*> entry = stack.add(effect, settings());
  if (!entry) return std::unexpected(entry.error());

  if (shader_->file.kind == Kind::filter) {  // Its lengths are in logical pixels.
    const double scale = ground_ == Ground::card ? px(1) * ImGui::GetIO().DisplayFramebufferScale.x : 1;
    for (const Param& param : params_)
      if (param.type == ParamType::length)
        std::ignore = (*entry)->set(param.name, (*entry)->get(param.name)->numbers[0] * scale);
  }
  if (is_morph(*effect) && (*entry)->get(morph_target)->text.empty()) {
    if (!morph_end_) morph_end_ = paint_card(bench_.device).value_or(nullptr);
    std::ignore = (*entry)->set_image(morph_target, morph_end_);
  }

  const auto run_on = [&](auto& subject) {
    if (!subject) subject.emplace(bench_);
    stack.continue_from(subject->stack);
    subject->stack = std::move(stack);
    subject->touch();
  };
  ground_ == Ground::picture ? run_on(picture_) : run_on(frame_);
  return {};
}

Result<MaterialRef> ShaderPreview::code_material() {
  Result<MaterialRef> material = material_ ? material_ : compile_code_material(shader_->source(), bench_.library);
  if (!material) return material;
  material_ = *material;
  params_ = material_->params;
  return with_values(material_, settings());
}

Result<MaterialRef> ShaderPreview::node_material() {
  const NodeType& type = node_named(*shader_, node_);
  node_ = type.name;
  if (!std::ranges::contains(type.outputs, output_, &Pin::name)) output_ = type.outputs.front().name;
  params_.clear();
  for (const Pin& pin : type.inputs) {
    Param& param = params_.emplace_back(nodes::param_of(pin, pin.type));
    param.name = pin.name;
    param.hidden = !pin.fallback.empty();
  }
  MaterialGraph::Node node{.id = 1, .type = type.name};
  for (const auto& [name, value] : settings())
    node.values[name] = nodes::to_pin_value(value, std::ranges::find(type.inputs, name, &Pin::name)->type);
  return materials_.preview({.nodes = {node}}, node.id, output_, shader_->path);
}

Result<> ShaderPreview::apply_material(const MaterialRef& material) {
  if (!scene_) {
    const Primitive shape = shapes[std::to_underlying(ground_) - std::to_underlying(Ground::sphere)];
    Result<Scene> made = preview_scene(material, shape, materials_);
    if (!made) return std::unexpected(made.error());
    scene_ = *std::move(made);
  }
  scene_->objects.front().material = material;
  if (!mesh_) mesh_.emplace(bench_);
  mesh_->show(*scene_);
  return {};
}

Subject* ShaderPreview::subject() {
  const auto held = [](auto& subject) -> Subject* { return subject ? &*subject : nullptr; };
  if (grounds().empty()) return nullptr;
  return is_on_mesh() ? held(mesh_) : ground_ == Ground::picture ? held(picture_) : held(frame_);
}

void ShaderPreview::draw() {
  if (!grounds().empty()) toolbar("ground", [&] { draw_bar(); });
  if (Subject* shown = subject()) return viewport_.draw(*shown, shader_->path);
  panel("nothing", [&] {
    heading("No preview");
    paragraph(!shader_ || error_      ? "It shows here once the errors are mended."
              : shader_->is_for_quads ? "Open a stage that uses this shader. It follows each save."
                                      : "A module of helpers is only checked. Shaders that import it follow each save.",
              color::faint);
  });
}

void ShaderPreview::draw_bar() {
  const std::vector<Ground> all = grounds();
  const auto name_of = [](Ground ground) { return std::string(ground_names[std::to_underlying(ground)]); };
  const std::vector names(std::from_range, std::views::transform(all, name_of));
  if (const auto picked = choice("ground", names, name_of(ground_), px(116))) {
    chosen_ = all[*picked];
    stand_on(*chosen_);
    apply();
  }
  tooltip("What the shader is seen on");
  if (!shader_->nodes.empty()) draw_node_bar();
  if (ground_ != Ground::picture || !picture_) return;

  ImGui::SameLine();
  if (ImGui::Button("Choose..."))
    bench_.ask_for_path({"Picture or video", fs::path(shader_->path).parent_path(), false, is_footage,
                         [this](const fs::path& path) { bench_.succeeded(picture_->set_footage(path)); }});
  tooltip("Try it on a picture or a video of your own");
}

void ShaderPreview::draw_node_bar() {
  const auto choose = [&](const char* id, const std::vector<std::string>& names, std::string& chosen, float share) {
    ImGui::SameLine();
    const auto picked = choice(id, names, chosen, share * ImGui::GetContentRegionAvail().x);
    if (!picked) return;
    chosen = names[*picked];
    apply();
  };
  choose("node", {std::from_range, std::views::transform(shader_->nodes, &NodeType::name)}, node_, 0.6F);
  choose("output", {std::from_range, std::views::transform(node_named(*shader_, node_).outputs, &Pin::name)}, output_,
         1);
  tooltip("Which output is shown");
}

void ShaderPreview::draw_params() {
  if (std::ranges::all_of(params_, &Param::hidden)) {
    if (!subject()) return;
    if (!shader_->nodes.empty()) return label("This node has no values to set.", color::faint);
    paragraph("A line like this makes a control, and declares its name for the code:", color::faint);
    ImGui::PushFont(fonts().code, 0);
    paragraph("// @param speed float 1 0 4", color::good);
    return ImGui::PopFont();
  }
  std::vector<Value> values;
  values.reserve(params_.size());
  for (const Param& param : params_)
    values.push_back(values_.contains(param.name) ? values_[param.name] : param.default_value);
  const auto browse = [&](const Param& param) {
    bench_.ask_for_path({"Image", fs::path(shader_->path).parent_path(), false,
                         [table = param.table](const fs::path& path) {
                           return table ? path.extension() == ".cube" : kind_of(path) == FileKind::image;
                         },
                         [this, name = param.name](const fs::path& path) { set(name, path.string()); }});
  };
  const imgui::InspectorDesc desc{.browse = browse,
                                  .after_control = [](const std::string& name) { landmark("param." + name); }};
  if (const auto change = imgui::inspect(params_, values, desc))
    set(std::string(params_[change->index].name), change->value);
}

}  // namespace lacquer::editor
