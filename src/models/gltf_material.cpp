#include "models/gltf_material.h"

#include <algorithm>
#include <cmath>

#include "base/vectors.h"

namespace lacquer::models {
namespace {

/// An object that may be left out, as may each of its members.
class Values {
 public:
  explicit Values(std::optional<Field> object) : object_(std::move(object)) {}

  explicit operator bool() const { return object_.has_value(); }
  std::optional<Field> find(std::string_view key) const { return object_ ? object_->find(key) : std::nullopt; }
  Values child(std::string_view key) const { return Values(find(key)); }
  Values extension(std::string_view name) const { return child("extensions").child(name); }

  float number(std::string_view key, float otherwise) const {
    const std::optional<Field> field = find(key);
    return field ? static_cast<float>(field->number()) : otherwise;
  }
  /// Exporters stray outside 0 to 1, and viewers let them.
  float fraction(std::string_view key, float otherwise) const { return std::clamp(number(key, otherwise), 0.0F, 1.0F); }
  template <class Vector>
  Vector vector(std::string_view key, const Vector& otherwise) const {
    const std::optional<Field> field = find(key);
    return field ? field->floats<std::tuple_size_v<Vector>>() : otherwise;
  }

 private:
  std::optional<Field> object_;
};

WGPUAddressMode wrap_of(const Values& sampler, std::string_view key) {
  constexpr float clamp_to_edge = 33071, mirrored_repeat = 33648;
  const float mode = sampler.number(key, 0);
  return mode == clamp_to_edge     ? WGPUAddressMode_ClampToEdge
         : mode == mirrored_repeat ? WGPUAddressMode_MirrorRepeat
                                   : WGPUAddressMode_Repeat;
}

StandardMaterial::Map read_map(const GltfFile& file, const std::optional<Field>& given, TextureRole role,
                               const ImageLoader& load) {
  constexpr float nearest = 9728;
  if (!given) return {};
  const Values use(given), transform = use.extension("KHR_texture_transform");
  const Values texture(file.item("textures", given->at("index")));
  const Values sampler(
      texture.find("sampler").transform([&](const Field& index) { return file.item("samplers", index); }));
  const auto source =
      texture.extension("EXT_texture_webp").find("source").or_else([&] { return texture.find("source"); });
  const auto set = transform.find("texCoord").or_else([&] { return use.find("texCoord"); });
  if (!source) return {};
  if (set && set->whole() > 1) fail(Code::unsupported, set->where(), "only the first two sets of UVs are read");
  return {.texture = {load(*source, role), wrap_of(sampler, "wrapS"), wrap_of(sampler, "wrapT"),
                      sampler.number("magFilter", 0) == nearest},
          .uv_set = set ? set->integer() : 0,
          .offset = transform.vector("offset", Vec2{}),
          .scale = transform.vector("scale", Vec2{1, 1}),
          .rotation = transform.number("rotation", 0)};
}

void read_extensions(const Values& values, StandardMaterial& material) {
  const auto extension = [&](const std::string& name) { return values.extension("KHR_materials_" + name); };
  const Values volume = extension("volume"), clearcoat = extension("clearcoat"), anisotropy = extension("anisotropy");
  material.unlit = static_cast<bool>(extension("unlit"));
  material.emissive =
      to_array(to_glm(material.emissive) * extension("emissive_strength").number("emissiveStrength", 1));
  material.specular_transmission = extension("transmission").fraction("transmissionFactor", 0);
  material.diffuse_transmission = extension("diffuse_transmission").fraction("diffuseTransmissionFactor", 0);
  material.thickness = volume.number("thicknessFactor", 0);
  material.attenuation_distance = volume.number("attenuationDistance", material.attenuation_distance);
  material.attenuation_color = volume.vector("attenuationColor", Vec3{1, 1, 1});
  material.clearcoat = clearcoat.fraction("clearcoatFactor", 0);
  material.clearcoat_roughness = clearcoat.fraction("clearcoatRoughnessFactor", 0);
  material.anisotropy_strength = anisotropy.fraction("anisotropyStrength", 0);
  material.anisotropy_rotation = anisotropy.number("anisotropyRotation", 0);

  // A reflectance of r sends back 0.16 r² of the light that meets it square on.
  material.ior = std::max(extension("ior").number("ior", 1.5F), 1.0F);
  const float amplitude = (material.ior - 1) / (material.ior + 1);
  material.reflectance =
      std::min(amplitude * std::sqrt(extension("specular").fraction("specularFactor", 1)) / 0.4F, 1.0F);
}

}  // namespace

StandardMaterial read_material(const GltfFile& file, const Field& material, const ImageLoader& load) {
  using enum TextureRole;
  const auto map = [&](const Values& owner, std::string_view key, TextureRole role) {
    return read_map(file, owner.find(key), role, load);
  };
  const Values values(material), metal = values.child("pbrMetallicRoughness");
  StandardMaterial read{.emissive = values.vector("emissiveFactor", Vec3{}),
                        .normal_strength = values.child("normalTexture").number("scale", 1),
                        .occlusion_strength = values.child("occlusionTexture").fraction("strength", 1),
                        .normal_map = map(values, "normalTexture", data),
                        .occlusion_map = map(values, "occlusionTexture", data),
                        .emissive_map = map(values, "emissiveTexture", color),
                        .cutoff = values.number("alphaCutoff", 0.5F)};
  if (const Values gloss = values.extension("KHR_materials_pbrSpecularGlossiness"); gloss && !metal) {
    read.base_color = gloss.vector("diffuseFactor", Vec4{1, 1, 1, 1});
    read.base_color_map = map(gloss, "diffuseTexture", color);
    read.roughness = 1 - gloss.fraction("glossinessFactor", 1);
  } else {
    read.base_color = metal.vector("baseColorFactor", Vec4{1, 1, 1, 1});
    read.base_color_map = map(metal, "baseColorTexture", color);
    read.metallic = metal.fraction("metallicFactor", 1);
    read.roughness = metal.fraction("roughnessFactor", 1);
    read.metallic_roughness_map = map(metal, "metallicRoughnessTexture", data);
  }
  if (const auto name = material.find("name")) read.name = name->text();
  if (const auto sides = material.find("doubleSided")) read.double_sided = sides->boolean();
  if (const auto mode = material.find("alphaMode"))
    read.coverage = static_cast<Coverage>(mode->one_of({"OPAQUE", "MASK", "BLEND"}));
  read_extensions(values, read);
  return read;
}

}  // namespace lacquer::models
