#include "materials/standard.h"

#include "base/failure.h"
#include "materials/parts.h"

namespace lacquer {
namespace {

using ir::ExprRef;
using Map = StandardMaterial::Map;

class StandardBuilder {
 public:
  explicit StandardBuilder(const StandardMaterial& desc) : desc_(desc) {}

  Draft run() && {
    const ExprRef color = mapped(param("base_color", desc_.base_color), desc_.base_color_map, "base_color", "rgba");
    builder_.set_color(circuit_.multiply(color, circuit_.call(graph_part("vertex_color"))));
    if (!desc_.unlit) {
      add_core();
      add_features();
    }
    return std::move(builder_).finish();
  }

 private:
  void add_core() {
    const Map& packed = desc_.metallic_roughness_map;
    builder_.set("metallic", mapped(param("metallic", desc_.metallic), packed, "metallic_roughness", "b"));
    builder_.set("roughness", mapped(param("roughness", desc_.roughness), packed, "metallic_roughness", "g"));
    const ExprRef reflectance = param("reflectance", desc_.reflectance);
    builder_.set("reflectance", reflectance);
    if (desc_.normal_map.texture.data) {
      const ExprRef strength = param("normal_strength", desc_.normal_strength);
      builder_.set("normal", circuit_.call(graph_part("mapped_normal"), {texel(desc_.normal_map, "normal"), strength}));
    }
    if (desc_.occlusion_map.texture.data) {
      const ExprRef strength = param("occlusion_strength", desc_.occlusion_strength);
      builder_.set("ao",
                   circuit_.call(graph_part("mapped_occlusion"), {texel(desc_.occlusion_map, "occlusion"), strength}));
    }
  }

  /// Each costs a renderer something, so it is there only if it shows.
  void add_features() {
    if (desc_.emissive != Vec3{})
      builder_.set("emissive", mapped(param("emissive", desc_.emissive), desc_.emissive_map, "emissive", "rgb"));
    if (desc_.specular_transmission > 0) expose("specular_transmission", desc_.specular_transmission);
    if (desc_.diffuse_transmission > 0) expose("diffuse_transmission", desc_.diffuse_transmission);
    if (desc_.specular_transmission > 0 || desc_.diffuse_transmission > 0) {
      expose("thickness", desc_.thickness);
      expose("ior", desc_.ior);
      expose("attenuation_distance", desc_.attenuation_distance);
      expose("attenuation_color", desc_.attenuation_color);
    }
    if (desc_.clearcoat > 0) {
      expose("clearcoat", desc_.clearcoat);
      expose("clearcoat_roughness", desc_.clearcoat_roughness);
    }
    if (desc_.anisotropy_strength != 0) {
      expose("anisotropy_strength", desc_.anisotropy_strength);
      expose("anisotropy_rotation", desc_.anisotropy_rotation);
    }
  }

  void expose(const std::string& name, const auto& value) { builder_.set(name, param(name, value)); }

  ExprRef param(const std::string& name, float value) { return builder_.param(name, ParamType::number, {value}); }

  template <std::size_t Width>
  ExprRef param(const std::string& name, const std::array<float, Width>& value) {
    const ParamType type = Width == 2 ? ParamType::vec2 : ParamType::color;
    std::vector<double> numbers(value.begin(), value.end());
    if (Width == 3) numbers.push_back(1);
    return circuit_.cast(builder_.param(name, type, std::move(numbers)), floats(Width));
  }

  ExprRef texel(const Map& map, const std::string& name) {
    if (map.texture.data->kind != TextureData::Kind::flat)
      fail(Code::bad_value, {}, fmt::format("the {} map of '{}' must be a flat texture", name, desc_.name));
    ExprRef uv = circuit_.call(graph_part("uv_set"), {circuit_.number(map.uv_set == 0 ? 0 : 1)});
    if (map.offset != Vec2{} || map.scale != Vec2{1, 1} || map.rotation != 0)
      uv = circuit_.call(graph_part("transform_uv"),
                         {uv, param(name + "_offset", map.offset), param(name + "_scale", map.scale),
                          param(name + "_rotation", map.rotation)});
    std::vector<ExprRef> args = builder_.texture(map.texture, name + "_map");
    args.push_back(uv);
    return circuit_.call(graph_part("sample_map"), std::move(args));
  }

  ExprRef mapped(const ExprRef& factor, const Map& map, const std::string& name, std::string_view channels) {
    return map.texture.data ? circuit_.multiply(factor, circuit_.swizzle(texel(map, name), channels)) : factor;
  }

  const StandardMaterial& desc_;
  DraftBuilder builder_;
  Circuit& circuit_ = builder_.circuit;
};

}  // namespace

Draft draft_standard(const StandardMaterial& desc) {
  Draft draft = StandardBuilder(desc).run();
  Material& material = draft.material;
  material.name = desc.name;
  material.domain = desc.unlit ? MaterialDomain::unlit : MaterialDomain::surface;
  material.coverage = desc.coverage;
  material.cutoff = desc.cutoff;
  material.double_sided = desc.double_sided;
  return draft;
}

}  // namespace lacquer
