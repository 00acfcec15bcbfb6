#include "scene/file/read_material.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "base/vectors.h"
#include "effects/look.h"
#include "scene/file/values.h"

namespace lacquer::scene {
namespace {

using Map = StandardMaterial::Map;

struct MapSlot {
  std::string_view key;
  Map StandardMaterial::* map;
  TextureRole role;
};
constexpr MapSlot map_slots[] = {
    {"base_color_map", &StandardMaterial::base_color_map, TextureRole::color},
    {"metallic_roughness_map", &StandardMaterial::metallic_roughness_map, TextureRole::data},
    {"normal_map", &StandardMaterial::normal_map, TextureRole::data},
    {"occlusion_map", &StandardMaterial::occlusion_map, TextureRole::data},
    {"emissive_map", &StandardMaterial::emissive_map, TextureRole::color},
};

constexpr std::pair<std::string_view, float StandardMaterial::*> fractions[] = {
    {"metallic", &StandardMaterial::metallic},
    {"roughness", &StandardMaterial::roughness},
    {"reflectance", &StandardMaterial::reflectance},
    {"occlusion_strength", &StandardMaterial::occlusion_strength},
    {"specular_transmission", &StandardMaterial::specular_transmission},
    {"diffuse_transmission", &StandardMaterial::diffuse_transmission},
    {"clearcoat", &StandardMaterial::clearcoat},
    {"clearcoat_roughness", &StandardMaterial::clearcoat_roughness},
    {"anisotropy_strength", &StandardMaterial::anisotropy_strength},
    {"alpha_cutoff", &StandardMaterial::cutoff},
};

TextureRef read_texture(const Field& path, TextureRole role, const MaterialLibrary& materials) {
  return unwrap_file(materials.texture(file_named(path), role), path);
}

/// Degrees in the file, and radians in the material.
void read_angle(const Field& table, std::string_view key, float& into) {
  read_number(table, key, into, -max_magnitude);
  into = glm::radians(into);
}

/// A path, or a table with a `file`.
void read_map(const Field& given, TextureRole role, const MaterialLibrary& materials, Map& map) {
  if (given.is_table()) {
    given.allow_only({"file", "uv_set", "offset", "scale", "rotation", "wrap", "filter"});
    if (const auto set = given.find("uv_set")) map.uv_set = set->integer(0, 1);
    read_factors(given, "offset", map.offset);
    read_factors(given, "scale", map.scale);
    read_angle(given, "rotation", map.rotation);
    if (const auto wrap = given.find("wrap")) {
      constexpr WGPUAddressMode modes[] = {WGPUAddressMode_Repeat, WGPUAddressMode_ClampToEdge,
                                           WGPUAddressMode_MirrorRepeat};
      map.texture.wrap_u = map.texture.wrap_v = modes[wrap->one_of({"repeat", "clamp", "mirror"})];
    }
    if (const auto filter = given.find("filter")) map.texture.nearest = filter->one_of({"linear", "nearest"}) == 1;
  }
  map.texture.data = read_texture(given.is_table() ? given.at("file") : given, role, materials);
}

StandardMaterial read_values(const Field& table) {
  StandardMaterial material;
  // A factor multiplies its map, which should show as it is unless the factor is given.
  if (table.has("metallic_roughness_map")) material.metallic = material.roughness = 1;
  if (table.has("emissive_map") || table.has("emissive_strength")) material.emissive = {1, 1, 1};

  for (const auto& [key, member] : fractions) read_number(table, key, material.*member, 0, 1);
  read_color(table, "base_color", material.base_color);
  read_color(table, "attenuation_color", material.attenuation_color);
  read_color(table, "emissive", material.emissive);
  float strength = 1;
  read_number(table, "emissive_strength", strength);
  material.emissive = to_array(to_glm(material.emissive) * strength);
  read_number(table, "normal_strength", material.normal_strength, -max_magnitude);
  read_number(table, "thickness", material.thickness);
  read_number(table, "ior", material.ior, 1, 10);
  read_positive(table, "attenuation_distance", material.attenuation_distance);
  read_angle(table, "anisotropy_rotation", material.anisotropy_rotation);
  read_flag(table, "double_sided", material.double_sided);
  read_flag(table, "unlit", material.unlit);

  if (material.base_color[3] < 1) material.coverage = Coverage::blend;
  if (table.has("alpha_cutoff")) material.coverage = Coverage::mask;
  if (const auto mode = table.find("alpha_mode"))
    material.coverage = static_cast<Coverage>(mode->one_of({"opaque", "mask", "blend"}));
  return material;
}

}  // namespace

MaterialReader::MaterialReader(const Field& root, Assets& assets) : assets_(assets) {
  const std::optional<Field> tables = root.find("material");
  if (tables && !tables->is_table()) tables->refuse("a table of materials", "each starts with [material.NAME]");
  for (const Field& table : tables ? tables->members() : std::vector<Field>()) {
    if (!table.is_table()) table.refuse("a table", "each material starts with [material.NAME]");
    if (!named_.emplace(to_lower(table.key()), read_table(table)).second)
      fail(Code::bad_value, table.where(), fmt::format("another material is named '{}'", table.key()));
  }
}

MaterialRef MaterialReader::of_mesh(const Field& mesh) const {
  if (mesh.has("layers")) {
    forbid(mesh, {"material", "params"}, "cannot go with 'layers'; each layer is a material, and can have params");
    return read_layers(mesh);
  }
  forbid(mesh, {"splat"}, "needs 'layers' to blend");
  if (const auto given = mesh.find("material")) return with_params(read(*given), mesh);
  forbid(mesh, {"params"}, "needs a 'material' to set them in");
  return nullptr;
}

MaterialRef MaterialReader::read(const Field& given) const {
  if (given.is_table()) return read_table(given);
  if (!given.is_string()) given.refuse("a name, a path or a table");
  const std::string& use = given.string();
  if (const auto found = named_.find(to_lower(trim(use))); found != named_.end()) return found->second;
  if (!use.contains('.')) {
    const std::string hint = suggest(use, std::views::keys(named_) | std::ranges::to<std::vector>());
    fail(Code::unknown_name, given.where(), fmt::format("there is no material '{}'", use),
         hint.empty() ? "define it as [material.NAME]; a file's name needs its extension" : hint);
  }
  return unwrap_file(assets_.materials().find(file_named(given)), given);
}

MaterialRef MaterialReader::read_table(const Field& table) const {
  const std::optional<Field> use = table.find("use");
  if (!use) return read_standard(table);
  table.allow_only({"use", "params"}, " (with `use`, the material's own values go in `params`)");
  if (!use->is_string()) use->refuse("a name or a path");
  return with_params(read(*use), table);
}

MaterialRef MaterialReader::read_standard(const Field& table) const {
  // clang-format off
  table.allow_only({"base_color", "metallic", "roughness", "reflectance", "emissive", "emissive_strength",
                    "normal_strength", "occlusion_strength", "specular_transmission", "diffuse_transmission",
                    "thickness", "ior", "attenuation_distance", "attenuation_color", "clearcoat", "clearcoat_roughness",
                    "anisotropy_strength", "anisotropy_rotation", "base_color_map", "metallic_roughness_map",
                    "normal_map", "occlusion_map", "emissive_map", "uv_scale", "alpha_mode", "alpha_cutoff",
                    "double_sided", "unlit", "use"});
  // clang-format on
  StandardMaterial material = read_values(table);
  material.name = table.key();
  Assets::Recipe recipe{table.key() + to_json(table), {}};
  for (const auto& [key, member, role] : map_slots) {
    Map& map = material.*member;
    read_factors(table, "uv_scale", map.scale);
    if (const auto given = table.find(key)) read_map(*given, role, assets_.materials(), map);
    recipe.second.push_back(map.texture.data);
  }
  return assets_.material(recipe, [&] { return unwrap(assets_.materials().standard(material), table.where()); });
}

MaterialRef MaterialReader::read_layers(const Field& mesh) const {
  const Field list = mesh.at("layers");
  const std::vector<Field> items = list.items();
  if (items.empty() || items.size() > 4) list.refuse("one to four materials");
  std::vector<MaterialRef> layers;
  layers.reserve(items.size());
  for (const Field& item : items) layers.push_back(read(item));
  const std::optional<Field> path = mesh.find("splat");
  const TextureRef splat = path ? read_texture(*path, TextureRole::data, assets_.materials()) : nullptr;

  Assets::Recipe recipe{"layers", {layers.begin(), layers.end()}};
  recipe.second.push_back(splat);
  return assets_.material(recipe,
                          [&] { return unwrap(assets_.materials().blend_layers(layers, splat), list.where()); });
}

MaterialRef MaterialReader::with_params(const MaterialRef& material, const Field& table) const {
  const std::optional<Field> params = table.find("params");
  if (!params) return material;
  const std::vector<Setting> settings = read_settings(*params, material->params, material->name);
  return assets_.material({to_json(*params), {material}},
                          [&] { return unwrap(with_values(material, settings), params->where()); });
}

}  // namespace lacquer::scene
