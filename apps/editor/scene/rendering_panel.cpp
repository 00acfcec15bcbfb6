#include <fmt/format.h>

#include "editor/scene/panels.h"
#include "editor/stack/card.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

void fact(std::string_view name, const std::string& text, ImU32 tint = 0) {
  imgui::row(name);
  ImGui::AlignTextToFramePadding();
  paragraph(text, tint);
}

std::string readiness(const SceneReport& report) {
  if (report.gi.effective == GiMode::path_traced) return fmt::format("{} samples", report.gi.samples);
  return report.settled ? "Ready" : "Compiling or converging";
}

void draw_lighting(Form& form, const Scene& scene, const SceneReport& report) {
  const Param gi = choice_param("gi", {"auto", "forward", "ray_traced", "path_traced"});
  imgui::row("Requested", "Auto traces rays on a GPU that can. Path traced is the reference, and converges at rest");
  if (Value mode = std::to_underlying(scene.gi); imgui::control(gi, mode))
    form.set("gi", literal(gi, mode), "Global illumination");
  landmark("scene.gi");
  fact("In effect", imgui::label_of(to_string(report.gi.effective)));
  landmark(fmt::format("gi.{}", to_string(report.gi.effective)));
  if (!report.gi.fallback_reason.empty())
    fact("Because", report.gi.fallback_reason, scene.gi == GiMode::automatic ? color::faint : color::warning);
  fact("State", readiness(report), report.settled ? color::good : color::warning);
  if (report.gi.effective != GiMode::forward)
    fact("Traced",
         fmt::format("Meshes {}, instances {}, lights {}", report.gi.meshes_built, report.gi.instances,
                     report.gi.lights),
         color::faint);
  if (report.lights_without_shadows > 0)
    fact("Shadows", fmt::format("{} lights are past the limit", report.lights_without_shadows), color::warning);
}

void draw_contributors(const Scene& scene, const ActiveProfile* profile) {
  if (!profile || profile->contributors.empty()) return label("The camera is in none.", color::faint);
  for (const auto& [id, weight] : profile->contributors) {
    const Volume* volume = scene.volumes.find(id);
    if (!volume) continue;
    imgui::row(title_of(*volume),
               fmt::format("Priority {}. Those lower in this list are applied later", volume->priority));
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, color::with_alpha(color::good, 0.45F));
    ImGui::ProgressBar(weight, {ImGui::CalcItemWidth(), 0});
    ImGui::PopStyleColor();
    landmark(fmt::format("contributor.{}", id));
  }
}

/// With neither written the camera frames the meshes, so one is never written without the other.
void draw_camera(Form& form, const Camera& camera) {
  const TomlPath table = "camera";
  if (form.toml.count(table / "key") > 0) return paragraph("It follows the keys in the text.", color::faint);
  const std::size_t edits = form.pending.size();
  form.fields("camera", table,
              {{vector_param("position", {0.0, 0.0, 3.0}), value_of(camera.position)},
               {vector_param("look_at", {0.0, 0.0, 0.0}), value_of(camera.look_at)}});
  if (form.pending.size() > edits && !form.toml.find(table / "position") && !form.toml.find(table / "look_at")) {
    form.pending.back().apply = [=, edit = form.pending.back().apply](TomlText& toml) {
      toml.set(table / "position", place_literal(camera.position));
      toml.set(table / "look_at", place_literal(camera.look_at));
      edit(toml);
    };
  }
  form.fields("camera", table,
              std::array{camera.height ? number_param("height", 2, 0.1, 50, "Of the view, in world units")
                                       : number_param("fov", 45, 10, 120, "From top to bottom, in degrees")});
}

void draw_environment(Form& form, const Environment& environment) {
  const TomlPath table = "environment";
  const bool has_image = environment.kind == Environment::Kind::image;
  const Param kind = choice_param("type", {"sky", "color", "image"}, "The sky's sun is the first directional light");
  const auto choose = [&form, table](const Literal& type, const std::optional<Literal>& image) {
    form.edit("Environment", [=](TomlText& toml) {
      toml.set(table / "type", type);
      if (image) return toml.set(table / "image", *image);
      for (const char* key : {"image", "rotation"}) toml.remove(table / key);
    });
  };
  imgui::row("Type", kind.description);
  if (Value chosen = std::to_underlying(environment.kind); imgui::control(kind, chosen)) {
    const Literal type = literal(kind, chosen);
    if (chosen != Value(std::to_underlying(Environment::Kind::image)))
      choose(type, {});
    else
      form.browse(
          "Choose a panorama", [](auto& file) { return media::file_kind(file) == media::FileKind::image; },
          [=](const Literal& file) { choose(type, file); });
  }

  std::vector<Param> params{
      color_param("color"), number_param("intensity", 1, 0, 4),
      flag_param("visible", true, "If not, it still lights the scene, and the background is transparent")};
  if (has_image) {
    params.insert(params.begin(), {{.name = "image", .type = ParamType::image},
                                   number_param("rotation", 0, -180, 180, "In degrees about y")});
  }
  form.fields("environment", table, params);
}

void draw_light(Form& form, const TomlPath& table, const std::string& name, const Light& light) {
  const bool is_sun = light.kind == Light::Kind::directional, is_spot = light.kind == Light::Kind::spot;
  std::vector<Form::Field> fields{
      {color_param("color")},
      {number_param("intensity", 3, 0, is_sun ? 10 : 100, "Irradiance. At 3.14, matt white shows as 1")}};
  if (!is_sun) fields.push_back({vector_param("position", {0.0, 0.0, 0.0})});
  if (form.toml.find(table / "look_at"))
    fields.push_back({vector_param("look_at", {0.0, 0.0, 0.0})});
  else if (is_sun || is_spot)
    fields.push_back(
        {vector_param("direction", {0.0, -1.0, 0.0}, "In which the light goes"), value_of(light.direction)});
  if (!is_sun)
    fields.push_back(
        {number_param("range", 0, 0, 50, "Where it has faded to nothing; 0 for where it is too dim to matter")});
  if (is_spot) {
    fields.push_back({number_param("outer_angle", 45, 1, 89, "In degrees from its axis")});
    fields.push_back(
        {number_param("inner_angle", 30, 0, light.outer_angle, "Where it starts to fade"), light.inner_angle});
  }
  fields.push_back(
      {number_param("radius", is_sun ? 0.27 : 0, 0, is_sun ? 10 : 2, "Softens shadows. In degrees for a sun")});
  fields.push_back({flag_param("shadows", true)});
  form.fields(name, table, fields);
}

void draw_lights(Form& form, const Scene& scene, const Camera& eye) {
  const TomlPath list = "light";
  const std::size_t count = std::min(form.toml.count(list), scene.lights.size());
  for (std::size_t i = 0; i < count; ++i) {
    constexpr const char* kinds[] = {"Sun", "Point", "Spot"};
    const std::string name = fmt::format("light.{}", i), given = form.toml.value(list / i / "name").text;
    const char* kind = kinds[std::to_underlying(scene.lights[i].kind)];
    const CardDesc desc{.name = name,
                        .title = given.empty() ? fmt::format("Light {}", i + 1) : given,
                        .note = kind,
                        .removable = true,
                        .starts_open = i == 0};
    if (card(desc, [&] { draw_light(form, list / i, name, scene.lights[i]); }).removed)
      form.remove(list / i, "Remove a light");
  }

  const char* kind = add_button("Add a light", "light.add", {"sun", "point", "spot"});
  if (!kind) return;
  TomlText::Pairs pairs{{"type", literal(kind)}};
  if (kind != std::string_view("sun")) {
    pairs.emplace_back("position", place_literal({eye.look_at[0], eye.look_at[1] + 2, eye.look_at[2]}));
    pairs.emplace_back("intensity", literal(10));
  }
  form.edit("Add a light", [=](TomlText& toml) { toml.append(list, pairs); });
}

}  // namespace

void draw_rendering(Form& form, const SceneFileSubject& subject) {
  const Scene& scene = subject.file()->scene();
  card({.name = "lighting", .title = "Global illumination"}, [&] { draw_lighting(form, scene, subject.report()); });
  if (form.toml.count("volume") > 0)
    card({.name = "contributors", .title = "Volumes round the camera"},
         [&] { draw_contributors(scene, subject.profile()); });
  card({.name = "camera", .title = "Camera"}, [&] {
    draw_camera(form, scene.camera);
    form.fields("scene", {},
                std::array{flag_param("tonemap", true, "Whether tone mapping runs when the effects have none")});
  });
  card({.name = "environment", .title = "Environment"}, [&] { draw_environment(form, scene.environment); });
  draw_lights(form, scene, subject.eye());
}

}  // namespace lacquer::editor
