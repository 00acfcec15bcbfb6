#include <fmt/format.h>

#include "editor/scene/panels.h"
#include "editor/stack/card.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

const TomlPath volumes = "volume";

void add_volume(Form& form, const Scene& scene, SceneSelection& selection, const Camera& eye) {
  const char* shape = add_button("Add a volume", "volume.add", {"box", "sphere"});
  if (!shape) return;
  std::uint64_t id = 1;
  while (scene.volumes.find(id)) ++id;
  const bool is_box = shape == std::string_view("box");
  const TomlText::Pairs pairs{
      {"id", literal(static_cast<double>(id))},
      {"position", place_literal(eye.look_at)},
      {is_box ? "half_extents" : "radius", is_box ? literal(Vec3{1.5F, 1.5F, 1.5F}) : literal(1.5)},
      {"blend_distance", literal(0.5)}};
  form.edit("Add a volume", [=](TomlText& toml) { toml.append(volumes, pairs); });
  selection = {.volume = form.toml.count(volumes)};
}

void draw_settings(Form& form, const TomlPath& table, const Volume& volume) {
  form.text("volume", table, "name");
  transform_fields(form, "volume", table);
  const Param size = volume.shape == Volume::Shape::box
                         ? vector_param("half_extents", {1.0, 1.0, 1.0}, "Before the scale")
                         : number_param("radius", 1, 0.1, 20, "Before the scale");
  const Param priority{
      .name = "priority", .type = ParamType::integer, .default_value = 0, .description = "Higher is applied later"};
  form.fields(
      "volume", table,
      std::array{size, number_param("blend_distance", 0, 0, 5, "How far inside the weight reaches 1"), priority});
  if (volume.profile.empty()) return;
  imgui::row("Profile", "A look that lies beneath the volume's own effects");
  if (ImGui::Button((std::filesystem::path(volume.profile).filename().string() + "###profile").c_str(),
                    {ImGui::CalcItemWidth(), 0}))
    form.bench.open(volume.profile);
}

/// What the volume's own effects are laid over, well inside it.
const Stack& inherited_by(const Volume& volume, const Scene& scene, ActiveProfile& profile) {
  if (volume.profile.empty()) return scene.look;
  Volumes alone(scene.look.library());
  if (!alone.set({.profile = volume.profile})) return scene.look;
  alone.resolve(scene.look, {}, profile);
  return profile.stack;
}

}  // namespace

const Volume* volume_at(const Form& form, const Scene& scene, std::size_t index) {
  const Value id = form.toml.value(volumes / index / "id");
  return id.numbers.empty() ? nullptr : scene.volumes.find(static_cast<std::uint64_t>(id.numbers[0]));
}

std::string title_of(const Volume& volume) {
  return volume.name.empty() ? fmt::format("Volume {}", volume.id) : volume.name;
}

void draw_volumes(Form& form, const SceneFileSubject& subject, SceneSelection& selection, StackPanel& stack) {
  const Scene& scene = subject.file()->scene();
  add_volume(form, scene, selection, subject.eye());
  choice_list("volumes", form.toml.count(volumes), selection.volume,
              [&](std::size_t i) -> std::pair<std::string, std::string> {
                const Volume* volume = volume_at(form, scene, i);
                if (!volume) return {};
                const float weight = weight_of(*volume, subject.eye().position);
                return {title_of(*volume), weight > 0 ? fmt::format("{:.0f}% at the camera", 100 * weight) : ""};
              });
  const Volume* volume = selection.volume ? volume_at(form, scene, *selection.volume) : nullptr;
  if (!volume)
    return paragraph("A volume gives a part of the world a look of its own, which fades in as the camera enters.",
                     color::faint);
  selection.mesh.reset();

  const TomlPath table = volumes / *selection.volume;
  ImGui::PushID(static_cast<int>(*selection.volume));
  const Card shown = card({.name = "volume", .title = title_of(*volume), .removable = true},
                          [&] { draw_settings(form, table, *volume); });
  ActiveProfile profile{Stack(form.bench.library)};
  stack.draw_overrides(form, table / "effect", inherited_by(*volume, scene, profile));
  ImGui::PopID();
  if (!shown.removed) return;
  form.remove(table, "Remove " + title_of(*volume));
  selection = {};
}

}  // namespace lacquer::editor
