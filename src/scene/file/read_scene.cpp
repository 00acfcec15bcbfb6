#include "scene/file/read_scene.h"

#include <algorithm>

#include "base/vectors.h"
#include "effects/cube.h"
#include "effects/look.h"
#include "effects/text_files.h"
#include "effects/volumes/volume_file.h"
#include "scene/file/overrides.h"
#include "scene/file/staging.h"
#include "scene/file/values.h"

namespace lacquer::scene {
namespace {

constexpr std::size_t max_lights = 1024;

GiMode read_gi(const Field& field) {
  using enum GiMode;
  constexpr GiMode modes[] = {automatic, forward, ray_traced, path_traced, ray_traced};
  return modes[field.one_of({"auto", "forward", "ray_traced", "path_traced", "solari"})];
}

/// What `[camera]` and its keys have in common.
void read_viewpoint(const Field& table, Camera& camera) {
  read_vector(table, "position", camera.position);
  read_vector(table, "look_at", camera.look_at);
  read_number(table, "fov", camera.fov, 0.01, 179);
}

void check_view(const Camera& camera, const Field& table) {
  unwrap(view_of(camera, {1, 1}), table.find("look_at").value_or(table).where());
}

/// Each key starts from the one before it.
std::vector<CameraPath::Key> read_keys(const Field& parent, Camera camera) {
  std::vector<CameraPath::Key> keys;
  for (const Field& table : parent.entries("key")) {
    table.allow_only({"time", "position", "look_at", "fov"});
    const double time = table.at("time").number(-max_magnitude, max_magnitude);
    if (!keys.empty() && time < keys.back().time + 1 / max_magnitude)
      table.at("time").refuse(fmt::format("later than that of the key before, {}", keys.back().time));
    read_viewpoint(table, camera);
    check_view(camera, table);
    keys.push_back({time, camera});
  }
  return keys;
}

/// After the meshes, which a camera with no place of its own has in view.
void read_camera(const std::optional<Field>& table, WrittenScene& written) {
  Camera& camera = written.scene.camera;
  if (table) {
    table->allow_only({"position", "look_at", "up", "fov", "near", "height", "key", "loop"});
    read_viewpoint(*table, camera);
  }
  if (!table || !(table->has("position") || table->has("look_at") || table->has("key")))
    if (const std::optional<Bounds> box = bounds_of(written.scene)) frame_box(camera, *box, {1, 1});
  if (!table) return;

  read_direction(*table, "up", camera.up);
  read_positive(*table, "near", camera.near_distance);
  if (table->has("height")) read_positive(*table, "height", camera.height.emplace());
  read_flag(*table, "loop", written.camera_path.loop);
  written.camera_path.keys = read_keys(*table, camera);
  if (written.camera_path.keys.empty()) check_view(camera, *table);
}

Environment read_environment(const Field& table, const Library& library) {
  using enum Environment::Kind;
  table.allow_only({"type", "color", "image", "intensity", "rotation", "visible"});
  Environment environment{.kind = table.has("image") ? image : table.has("color") ? color : sky};
  if (const auto type = table.find("type"))
    environment.kind = static_cast<Environment::Kind>(type->one_of({"sky", "color", "image"}));
  read_color(table, "color", environment.color);
  read_number(table, "intensity", environment.intensity);
  read_number(table, "rotation", environment.rotation, -max_magnitude);
  read_flag(table, "visible", environment.visible);
  if (environment.kind == image) {
    const Field path = table.at("image");
    environment.image = unwrap_file(library.image(file_named(path)), path);
    if (is_color_table(*environment.image)) path.refuse("a picture, not a colour table");
  } else {
    forbid(table, {"image", "rotation"}, "is only for an environment of type \"image\"");
  }
  return environment;
}

Light::Kind kind_of_light(const Field& table) {
  using enum Light::Kind;
  constexpr Light::Kind kinds[] = {directional, point, spot, directional};
  if (const auto type = table.find("type")) return kinds[type->one_of({"directional", "point", "spot", "sun"})];
  return !table.has("position") ? directional : table.has("direction") || table.has("look_at") ? spot : point;
}

void read_aim(const Field& table, Light& light) {
  read_direction(table, "direction", light.direction);
  if (!table.has("look_at")) return;
  forbid(table, {"direction"}, "cannot go with 'look_at'");
  Vec3 target{};
  read_vector(table, "look_at", target);
  light.direction = to_array(to_glm(target) - to_glm(light.position));
  if (glm::length(to_glm(light.direction)) < 1 / max_magnitude)
    table.at("look_at").refuse("away from the light's position");
}

void read_cone(const Field& table, Light& light) {
  read_number(table, "inner_angle", light.inner_angle, 0, 90);
  light.outer_angle = std::max(light.outer_angle, light.inner_angle);
  read_positive(table, "outer_angle", light.outer_angle, 90);
  if (!table.has("inner_angle")) light.inner_angle = light.outer_angle * 2 / 3;
  if (light.inner_angle > light.outer_angle) table.at("inner_angle").refuse("no more than 'outer_angle'");
}

Light read_light(const Field& table) {
  using enum Light::Kind;
  table.allow_only({"name", "type", "color", "intensity", "position", "direction", "look_at", "range", "inner_angle",
                    "outer_angle", "radius", "shadows"});
  Light light{.kind = kind_of_light(table)};
  if (light.kind == directional) {
    light = {.direction = default_sun.direction, .radius = default_sun.radius};
    forbid(table, {"range"}, "is only for point and spot lights");
    if (!table.has("look_at")) forbid(table, {"position"}, "means nothing to a directional light without 'look_at'");
  }
  if (light.kind == point) forbid(table, {"direction", "look_at"}, "is only for directional and spot lights");
  if (light.kind != spot) forbid(table, {"inner_angle", "outer_angle"}, "is only for spot lights");

  read_color(table, "color", light.color);
  read_number(table, "intensity", light.intensity);
  read_vector(table, "position", light.position);
  read_number(table, "range", light.range);
  read_number(table, "radius", light.radius, 0, light.kind == directional ? 45 : max_magnitude);
  read_flag(table, "shadows", light.shadows);
  read_aim(table, light);
  read_cone(table, light);
  return light;
}

void read_lighting(const Field& root, Scene& scene) {
  if (const auto table = root.find("environment")) scene.environment = read_environment(*table, scene.look.library());
  const std::vector<Field> tables = root.entries("light");
  if (tables.size() > max_lights)
    fail(Code::limit, tables[max_lights].where(), fmt::format("a scene can have {} lights", max_lights));
  for (const Field& table : tables) scene.lights.push_back(read_light(table));
  check_names(tables);
  if (tables.empty() && scene.environment.kind == Environment::Kind::sky) scene.lights = {default_sun};
}

void read_root(const Field& root, Assets& assets, WrittenScene& written) {
  check_version(root, "scenes", 1);
  root.allow_only({"version", "name", "description", "gi", "tonemap", "look", "camera", "environment", "light",
                   "material", "mesh", "effect", "volume"});
  Scene& scene = written.scene;
  if (const auto gi = root.find("gi")) scene.gi = read_gi(*gi);
  read_flag(root, "tonemap", scene.tonemap);
  read_lighting(root, scene);
  read_meshes(root, assets, written);
  read_camera(root.find("camera"), written);
  written.look = read_project_look(root, scene.look);
  read_volumes(root, scene.volumes);
}

}  // namespace

WrittenScene read_scene(const SourceRef& source, Assets& assets) {
  check_not_emptied(*source, "a scene with nothing in it");
  WrittenScene written{.scene = Scene(assets.library()), .source = source};
  assets.begin();
  read_with_overrides(parse_toml(source), assets.desc().overrides,
                      [&](const Field& root) { read_root(root, assets, written); });
  assets.forget_unused();
  return written;
}

}  // namespace lacquer::scene
