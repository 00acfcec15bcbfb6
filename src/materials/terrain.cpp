#include "materials/terrain.h"

#include <algorithm>

#include "base/failure.h"
#include "materials/parts.h"
#include "shader/ir/build.h"
#include "shader/ir/rewrite.h"

namespace lacquer {
namespace {

using ir::ExprRef;

constexpr std::size_t max_layers = 4;
constexpr std::uint32_t max_values_bytes = 65536;

/// The values of each layer that has any become a member of the terrain's. Gives those members, by layer.
std::vector<ExprRef> gather_params(const std::vector<MaterialRef>& layers, Draft& draft) {
  std::vector<ir::Member> members;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (const ir::VariableRef& own = layers[i]->program->values)
      members.push_back({.name = fmt::format("layer{}", i), .type = own->type, .align = 16});
  }
  std::vector<ExprRef> parts(layers.size());
  if (members.empty()) return parts;
  const ir::StructRef layout = ir::make_struct("Layers", std::move(members));
  if (layout->size > max_values_bytes)
    fail(Code::limit, {}, fmt::format("the layers' parameters take over {} bytes", max_values_bytes));
  draft.declare_values(ir::struct_type(layout));

  for (std::uint32_t i = 0, next = 0; i < layers.size(); ++i) {
    if (!layers[i]->program->values) continue;
    const ir::Member& member = layout->members[next];
    parts[i] = ir::member(ir::use(draft.program.values), next++);
    for (Param param : layers[i]->params) {
      param.name = fmt::format("{}.{}", member.name, param.name);
      param.offset += member.offset;
      draft.material.params.push_back(std::move(param));
    }
    draft.material.values.append_range(layers[i]->values);
  }
  return parts;
}

/// The layer's `surface`, with the terrain's bindings in the place of its own.
ir::FunctionRef adopt_layer(const Material& layer, const ExprRef& values, Draft& draft) {
  const MaterialProgram& program = *layer.program;
  ir::Substitution moved;
  if (values) moved.replace(program.values, values);
  for (std::size_t i = 0; i < layer.textures.size(); ++i) {
    const MaterialProgram::Texture bound = draft.bind(layer.textures[i]);
    moved.replace(program.textures[i].texture, ir::use(bound.texture));
    moved.replace(program.textures[i].sampler, ir::use(bound.sampler));
  }
  MaterialProgram::Uses& uses = draft.program.uses;
  uses.specular_transmission |= program.uses.specular_transmission;
  uses.diffuse_transmission |= program.uses.diffuse_transmission;
  uses.clearcoat |= program.uses.clearcoat;
  uses.anisotropy |= program.uses.anisotropy;
  uses.emissive |= program.uses.emissive;
  return moved.function(program.surface);
}

/// A channel that has no layer weighs nothing.
ir::FunctionRef weights_function(std::size_t count, const TextureRef& splat, Draft& draft) {
  Circuit circuit;
  ExprRef painted;
  if (splat) {
    const auto bound = draft.bind({splat, WGPUAddressMode_ClampToEdge, WGPUAddressMode_ClampToEdge}, "splat");
    const ExprRef uv = circuit.call(graph_part("uv_set"), {circuit.number(0)});
    painted = circuit.call(graph_part("sample_map"), {ir::use(bound.texture), ir::use(bound.sampler), uv});
  } else {
    painted = circuit.call(graph_part("take_vertex_color"));
  }
  std::array<double, max_layers> present{};
  std::ranges::fill_n(present.begin(), static_cast<std::ptrdiff_t>(count), 1);
  const ir::Block ending{{ir::Return{circuit.multiply(painted, circuit.constant(present))}}};
  return ir::make_function({.name = "painted_weights", .result = floats(4), .body = circuit.code_for(ending, {})});
}

}  // namespace

Draft draft_terrain(const std::vector<MaterialRef>& layers, const TextureRef& splat) {
  if (layers.empty() || layers.size() > max_layers || std::ranges::contains(layers, nullptr))
    fail(Code::bad_value, {}, fmt::format("terrain needs from 1 to {} layers, each with a material", max_layers));
  if (splat && splat->kind != TextureData::Kind::flat) fail(Code::bad_value, {}, "a splat map must be a flat texture");

  Draft draft{.material = {.name = "terrain", .domain = MaterialDomain::terrain_layer}};
  const std::vector<ExprRef> values = gather_params(layers, draft);
  ir::Substitution parts;
  parts.replace(graph_part("painted_weights"), weights_function(layers.size(), splat, draft));
  for (std::size_t i = 0; i < layers.size(); ++i) {
    parts.replace(graph_part(fmt::format("layer_{}", i)), adopt_layer(*layers[i], values[i], draft));
    draft.material.double_sided |= layers[i]->double_sided;
  }
  draft.program.surface = function_giving("surface", ir::call(parts.function(graph_part("blended_surface")), {}));
  return draft;
}

}  // namespace lacquer
