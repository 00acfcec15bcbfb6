#include "editor/material/preview.h"

#include <lacquer/inspector.h>
#include <lacquer/scene_file.h>

#include <utility>

#include "editor/widgets.h"

namespace lacquer::editor::nodes {

Preview::Preview(Workbench& bench, MaterialLibrary materials)
    : bench_(bench), materials_(std::move(materials)), viewport_(bench), subject_(bench) {}

void Preview::show(MaterialRef material, bool is_passing) {
  wanted_ = std::move(material);
  is_passing_ = is_passing;
}

void Preview::draw(const std::filesystem::path& file) {
  if (!wanted_) return panel("nothing", [] { label("Nothing has compiled yet", color::faint); });
  ImVec2 room = ImGui::GetContentRegionAvail();
  room.y -= toolbar_height() + ImGui::GetStyle().ItemSpacing.y;  // The viewport's own bar.
  stage(Size(std::max(room.x, 1.0F), std::max(room.y, 1.0F)));
  viewport_.draw(subject_, file);
}

void Preview::stage(Size size) {
  const Setting setting{shape, wanted_->domain, size};
  const bool queues = is_passing_ && shown_ && shown_->program != wanted_->program && !subject_.report().settled;
  if (setting == setting_ && (wanted_ == shown_ || queues)) return;
  if (setting.shape != setting_.shape) subject_.camera.reset();
  if (std::exchange(setting_, setting) != setting) {
    Result<Scene> made = preview_scene(wanted_, shape, materials_, size);
    if (bench_.succeeded(made)) scene_ = *std::move(made);
  }
  shown_ = wanted_;
  if (!scene_) return;
  Object& object = scene_->objects.front();
  object.id = 1;
  object.material = shown_;
  subject_.show(*scene_);
}

void Preview::draw_shape_choice() {
  static const Param shapes = [] {
    Param param{.name = "shape", .type = ParamType::integer, .default_value = 0};
    for (int each = 0; each <= std::to_underlying(Primitive::torus); ++each)
      param.options.emplace_back(to_string(static_cast<Primitive>(each)));
    return param;
  }();
  if (Value chosen = std::to_underlying(shape); imgui::control(shapes, chosen))
    shape = static_cast<Primitive>(chosen.numbers[0]);
  landmark("preview.shape");
  tooltip("The mesh that the material is shown on");
}

}  // namespace lacquer::editor::nodes
