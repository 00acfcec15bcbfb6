#include <fmt/format.h>

#include <algorithm>

#include "editor/file_kind.h"
#include "editor/scene/panels.h"
#include "editor/stack/card.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

namespace fs = std::filesystem;

const TomlPath meshes = "mesh", materials = "material";

std::pair<std::string, std::string> title_and_kind(const TomlText& toml, std::size_t index) {
  const std::string name = toml.value(meshes / index / "name").text, shape = toml.value(meshes / index / "shape").text;
  return {
      name.empty() ? fmt::format("Mesh {}", index + 1) : name,
      shape.empty() ? fs::path(toml.value(meshes / index / "model").text).filename().string() : imgui::label_of(shape)};
}

/// What the mesh's material is in the end written as: a table of values, or a file's name. Nothing if it has none.
std::optional<TomlPath> material_source(const TomlText& toml, std::size_t mesh) {
  TomlPath path = meshes / mesh / "material";
  // A material can use only an earlier one, so there are no more steps than materials.
  const TomlNode* named = toml.find(materials);
  for (std::size_t steps = 2 * (named ? named->parts.size() : 0) + 2; steps > 0 && toml.find(path); --steps) {
    const TomlNode& node = *toml.find(path);
    if (node.find("use"))
      path = path / "use";
    else if (node.form == TomlNode::Form::plain && toml.find(materials / node.value.text))
      path = materials / node.value.text;
    else
      return path;
  }
  return std::nullopt;
}

void draw_standard(Form& form, const TomlPath& table) {
  const double usual_metal = form.toml.find(table / "metallic_roughness_map") ? 1 : 0;
  const double usual_glow =
      form.toml.find(table / "emissive_map") || form.toml.find(table / "emissive_strength") ? 1 : 0;
  form.fields("material", table,
              std::array{color_param("base_color", {1.0, 1.0, 1.0, 1.0}), number_param("metallic", usual_metal, 0, 1),
                         number_param("roughness", 0.5 + usual_metal / 2, 0, 1), number_param("reflectance", 0.5, 0, 1),
                         color_param("emissive", {usual_glow, usual_glow, usual_glow}),
                         number_param("clearcoat", 0, 0, 1), number_param("specular_transmission", 0, 0, 1),
                         number_param("ior", 1.5, 1, 2.5, "The index of refraction")});
}

void choose_material(Form& form, const TomlPath& mesh) {
  const TomlNode* written = form.toml.find(mesh / "material");
  const auto use = [&form, mesh](const std::optional<Literal>& material) {
    form.edit("Change the material", [=](TomlText& toml) {
      toml.remove(mesh / "params");
      if (const TomlNode* old = toml.find(mesh / "material"); !material || (old && !old->is_inline()))
        toml.remove(mesh / "material");
      if (material) toml.set(mesh / "material", *material);
    });
  };
  const std::string now = !written                      ? "Default"
                          : written->value.text.empty() ? "Its own"
                                                        : fs::path(written->value.text).filename().string();
  imgui::row("Uses");
  if (!ImGui::BeginCombo("##material", now.c_str())) return;
  if (ImGui::Selectable("Default")) use({});
  if (const TomlNode* named = form.toml.find(materials))
    for (const TomlNode& each : named->parts)
      if (ImGui::Selectable((each.key + "##named").c_str())) use(literal(each.key));
  if (ImGui::Selectable("From a file..."))
    form.browse(
        "Choose a material",
        [](auto& file) { return kind_of(file) == FileKind::material || kind_of(file) == FileKind::shader; }, use);
  ImGui::EndCombo();
}

void draw_material(Form& form, const SceneFile& file, std::size_t index) {
  const TomlPath mesh = meshes / index;
  if (form.toml.find(mesh / "layers")) return paragraph("It blends the layers in the text.", color::faint);
  choose_material(form, mesh);
  const fs::path path = material_file(form, index);
  if (path.empty()) {
    const std::optional<TomlPath> table = material_source(form.toml, index);
    if (!table && form.toml.find(mesh / "model")) return paragraph("The model brings its own materials.", color::faint);
    return draw_standard(form, table.value_or(mesh / "material"));
  }

  imgui::row("");
  if (accent_button("Open the material", {ImGui::CalcItemWidth(), 0})) form.bench.open(path);
  landmark("material.open");
  tooltip("So does a double click on the mesh. Saving the material updates the scene");
  if (const std::vector<const Object*> objects = objects_of(file, index); !objects.empty() && objects[0]->material)
    form.overrides("material", mesh / "params", objects[0]->material->params, objects[0]->material->values);
}

void add_mesh(Form& form, SceneSelection& selection, const Camera& eye) {
  const char* kind = add_button("Add a mesh", "mesh.add",
                                {"sphere", "cube", "plane", "quad", "cylinder", "cone", "capsule", "torus", "model"});
  if (!kind) return;
  const auto add = [&form, &selection, place = place_literal(eye.look_at)](const char* key, const Literal& what) {
    selection = {.mesh = form.toml.count(meshes)};
    form.edit("Add a mesh", [=](TomlText& toml) { toml.append(meshes, {{key, what}, {"position", place}}); });
  };
  if (kind != std::string_view("model")) return add("shape", literal(kind));
  form.browse(
      "Choose a model", [](auto& file) { return kind_of(file) == FileKind::model; },
      [=](const Literal& file) { add("model", file); });
}

}  // namespace

std::vector<const Object*> objects_of(const SceneFile& file, std::size_t mesh) {
  std::vector<const Object*> objects;
  for (std::size_t i = 0; i < file.origins().size(); ++i)
    if (file.origins()[i].mesh == mesh) objects.push_back(&file.scene().objects[i]);
  return objects;
}

fs::path material_file(const Form& form, std::size_t mesh) {
  const std::optional<TomlPath> source = material_source(form.toml, mesh);
  std::string name = source ? form.toml.value(*source).text : "";
  std::ranges::replace(name, '\\', '/');
  return name.empty() ? fs::path() : form.folder / name;
}

void draw_meshes(Form& form, const SceneFileSubject& subject, SceneSelection& selection) {
  add_mesh(form, selection, subject.eye());
  choice_list("meshes", form.toml.count(meshes), selection.mesh,
              [&](std::size_t i) { return title_and_kind(form.toml, i); });
  if (!selection.mesh || *selection.mesh >= form.toml.count(meshes))
    return paragraph("Click a mesh, here or in the picture.", color::faint);
  selection.volume.reset();

  const std::size_t index = *selection.mesh;
  const TomlPath mesh = meshes / index;
  const auto [title, kind] = title_and_kind(form.toml, index);
  const bool is_visible = form.toml.value(mesh / "visible") != Value(0);
  ImGui::PushID(static_cast<int>(index));
  const Card shown =
      card({.name = "mesh", .title = title, .note = kind, .enabled = is_visible, .removable = true}, [&] {
        form.text("mesh", mesh, "name");
        transform_fields(form, "mesh", mesh);
        form.fields("mesh", mesh, std::array{flag_param("shadows", true)});
      });
  card({.name = "material", .title = "Material"}, [&] { draw_material(form, *subject.file(), index); });
  ImGui::PopID();
  if (shown.toggled)
    is_visible ? form.set(mesh / "visible", boolean_literal(false), "Hide") : form.remove(mesh / "visible", "Show");
  if (!shown.removed) return;
  form.remove(mesh, "Remove " + title);
  selection = {};
}

}  // namespace lacquer::editor
