#include "materials/draft.h"

#include <algorithm>

#include "base/failure.h"
#include "base/schema.h"
#include "materials/parts.h"
#include "shader/ir/build.h"
#include "shader/ir/number.h"
#include "shader/transform/transforms.h"
#include "shader/transform/without_derivatives.h"

namespace lacquer {
namespace {

using ir::ExprRef;

ir::VariableRef make_resource(std::string name, ir::Type type, std::uint32_t binding) {
  const ir::AddressSpace space = type.is_handle() ? ir::AddressSpace::handle : ir::AddressSpace::uniform;
  return ir::make_variable({.kind = ir::Variable::Kind::global,
                            .name = std::move(name),
                            .type = std::move(type),
                            .space = space,
                            .access = ir::Access::read,
                            .binding = ir::BindingPoint{MaterialProgram::group, binding}});
}

ir::Type texture_type(TextureData::Kind kind) {
  using Dimension = ir::TextureType::Dimension;
  const Dimension dimension = kind == TextureData::Kind::cube     ? Dimension::cube
                              : kind == TextureData::Kind::volume ? Dimension::d3
                                                                  : Dimension::d2;
  return {.kind = ir::Type::Kind::texture,
          .texture = {.dimension = dimension, .arrayed = kind == TextureData::Kind::array}};
}

const std::vector<ir::Member>& surface_members() { return graph_part("plain_surface")->result.structure->members; }

ir::FunctionRef for_any_stage(const ir::FunctionRef& function) {
  const ir::VariableRef ignored = ir::make_private("discarded", ir::scalar_type(ir::Scalar::boolean));
  return ir::lower_discard(ir::without_derivatives(function), ignored, true);
}

}  // namespace

MaterialProgram::Texture Draft::bind(const MaterialTexture& texture, std::string_view name) {
  const auto identity = [](const MaterialTexture& each) {
    return std::tuple(each.data.get(), each.wrap_u, each.wrap_v, each.nearest);
  };
  const std::size_t index =
      std::ranges::find(material.textures, identity(texture), identity) - material.textures.begin();
  if (index < program.textures.size()) return program.textures[index];
  if (index == max_material_textures)
    fail(Code::limit, {}, fmt::format("a material can have {} textures", max_material_textures));
  const auto binding = static_cast<std::uint32_t>(1 + 2 * index);
  material.textures.push_back(texture);
  return program.textures.emplace_back(
      make_resource(std::string(name), texture_type(texture.data->kind), binding),
      make_resource(fmt::format("{}_sampler", name), {.kind = ir::Type::Kind::sampler}, binding + 1),
      texture.data->kind);
}

void Draft::declare_values(ir::Type type) { program.values = make_resource("values", std::move(type), 0); }

std::vector<double> numbers_for(ParamType type, const PinValue& value) {
  Circuit circuit;
  const ir::Scalar scalar = type == ParamType::boolean   ? ir::Scalar::boolean
                            : type == ParamType::integer ? ir::Scalar::i32
                                                         : ir::Scalar::f32;
  const ExprRef cast = circuit.cast(circuit.constant(value), ir::vector_type(scalar, components_of(type)));
  std::vector<double> numbers;
  for (const ir::Number& number : cast->constant().scalars) numbers.push_back(ir::number_as_double(number));
  return numbers;
}

ExprRef DraftBuilder::param(const std::string& name, ParamType type, std::vector<double> default_value) {
  std::vector<Param>& params = draft_.material.params;
  if (const auto known = std::ranges::find(params, name, &Param::name); known != params.end()) {
    if (known->type == type) return params_[known - params.begin()];
    fail(Code::contract, {},
         fmt::format("the parameter '{}' is a {} here, but a {} elsewhere", name, to_string(type),
                     to_string(known->type)),
         "give one of them another name");
  }
  if (params.size() == max_material_params)
    fail(Code::limit, {}, fmt::format("a material can have {} parameters", max_material_params));
  std::ranges::transform(default_value, default_value.begin(), finite_float);
  params.push_back(
      {.name = name, .type = type, .default_value = std::move(default_value), .components = components_of(type)});
  return params_.emplace_back(ir::use(ir::make_variable({.name = name, .type = floats(components_of(type))})));
}

std::vector<ExprRef> DraftBuilder::texture(const MaterialTexture& texture, std::string_view name) {
  // The circuit knows equal arguments by their addresses.
  const auto handle = [&](const ir::VariableRef& variable) {
    return handles_.try_emplace(variable, ir::use(variable)).first->second;
  };
  const MaterialProgram::Texture bound = draft_.bind(texture, name);
  return {handle(bound.texture), handle(bound.sampler)};
}

void DraftBuilder::set(std::string_view name, const ExprRef& value) {
  const auto member = std::ranges::find(surface_members(), name, &ir::Member::name);
  const ir::Type type = member != surface_members().end() ? member->type : floats(name == "height" ? 1 : 3);
  outputs_[std::string(name)] = circuit.cast(value, type);
}

void DraftBuilder::set_color(const ExprRef& rgba) {
  set("base_color", rgba);
  set("alpha", circuit.lane(rgba, 3));
}

ir::Block DraftBuilder::lay_out_params() {
  if (params_.empty()) return {};
  std::vector<ir::Member> members;
  members.reserve(params_.size());
  for (const ExprRef& each : params_) members.push_back({.name = each->variable()->name, .type = each->type});
  const ir::StructRef layout = ir::make_struct("Values", std::move(members));
  draft_.declare_values(ir::struct_type(layout));

  ir::Block lets;
  for (std::uint32_t i = 0; i < params_.size(); ++i) {
    Param& param = draft_.material.params[i];
    param.offset = layout->members[i].offset;
    draft_.material.values.push_back(param.default_value);
    lets.push_back({ir::Declare{params_[i]->variable(), ir::member(ir::use(draft_.program.values), i)}});
  }
  return lets;
}

ir::FunctionRef DraftBuilder::surface(const ir::Block& params) const {
  const ExprRef plain = ir::call(graph_part("plain_surface"), {});
  const ir::VariableRef result =
      ir::make_variable({.kind = ir::Variable::Kind::var, .name = "result", .type = plain->type});
  ir::Block ending{{ir::Declare{result, plain}}};
  const auto assign = [&](const ExprRef& target, std::string_view name) {
    if (const auto output = outputs_.find(name); output != outputs_.end())
      ending.push_back({ir::Assign{target, output->second}});
  };
  for (std::uint32_t i = 0; i < surface_members().size(); ++i)
    assign(ir::member(ir::use(result), i), surface_members()[i].name);
  assign(ir::use(graph_global("layer_height")), "height");
  return function_giving("surface", ir::use(result), circuit.code_for(ending, params));
}

bool DraftBuilder::may_have(const std::string& member) const {
  return outputs_.contains(member) && !is_all(outputs_.at(member), 0);
}

Draft DraftBuilder::finish() && {
  const ir::Block params = lay_out_params();
  MaterialProgram& program = draft_.program;
  program.surface = surface(params);
  if (may_have("vertex_offset")) {
    ir::Block code = circuit.code_for({{ir::Return{outputs_.at("vertex_offset")}}}, params);
    program.vertex_offset =
        for_any_stage(ir::make_function({.name = "vertex_offset", .result = floats(3), .body = std::move(code)}));
  }
  program.uses = {.specular_transmission = may_have("specular_transmission"),
                  .diffuse_transmission = may_have("diffuse_transmission"),
                  .clearcoat = may_have("clearcoat"),
                  .anisotropy = may_have("anisotropy_strength"),
                  .emissive = may_have("emissive")};
  return std::move(draft_);
}

}  // namespace lacquer
