#include "scene/forward/pipelines.h"

#include <lacquer/mesh.h>

#include <algorithm>

#include "base/failure.h"
#include "gpu/bindings.h"
#include "gpu/render_pipeline.h"
#include "shader/reflect.h"
#include "shader/wgsl/writer.h"

namespace lacquer::scene {
namespace {

using Kind = ir::Type::Kind;

/// Compiles cost far more than pipelines do to keep.
constexpr std::uint64_t idle_pipeline_frames = 16384;

/// These are only ever loaded from, and may have a format that cannot be filtered.
constexpr std::string_view unfiltered[] = {"depth_buffer", "traced_diffuse", "traced_specular"};

WGPUTextureBindingLayout texture_layout(const ir::Variable& variable) {
  using Dimension = ir::TextureType::Dimension;
  const ir::TextureType& type = variable.type.texture;
  WGPUTextureBindingLayout layout{.sampleType = WGPUTextureSampleType_Float,
                                  .viewDimension = WGPUTextureViewDimension_2D};
  if (type.kind == ir::TextureType::Kind::depth) layout.sampleType = WGPUTextureSampleType_Depth;
  if (variable.binding->group != MaterialProgram::group && std::ranges::contains(unfiltered, variable.name))
    layout.sampleType = WGPUTextureSampleType_UnfilterableFloat;
  if (type.arrayed) layout.viewDimension = WGPUTextureViewDimension_2DArray;
  if (type.dimension == Dimension::cube) layout.viewDimension = WGPUTextureViewDimension_Cube;
  if (type.dimension == Dimension::d3) layout.viewDimension = WGPUTextureViewDimension_3D;
  return layout;
}

WGPUBindGroupLayoutEntry layout_entry(const ir::Variable& variable, WGPUShaderStage stages) {
  WGPUBindGroupLayoutEntry entry{.binding = variable.binding->binding, .visibility = stages};
  switch (variable.type.kind) {
    case Kind::texture: entry.texture = texture_layout(variable); break;
    case Kind::sampler: entry.sampler.type = WGPUSamplerBindingType_Filtering; break;
    case Kind::comparison_sampler: entry.sampler.type = WGPUSamplerBindingType_Comparison; break;
    default:
      entry.buffer.type = variable.space == ir::AddressSpace::uniform ? WGPUBufferBindingType_Uniform
                                                                      : WGPUBufferBindingType_ReadOnlyStorage;
  }
  return entry;
}

constexpr WGPUBlendState sum = gpu::blending(WGPUBlendFactor_One, WGPUBlendFactor_One);
constexpr WGPUBlendState either = gpu::blending(WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrc);
constexpr WGPUBlendState share = gpu::blending(WGPUBlendFactor_Constant, WGPUBlendFactor_OneMinusConstant);

std::vector<WGPUColorTargetState> targets_of(const Variant& variant) {
  using gpu::color_target, gpu::blend_over;
  switch (variant.pass) {
    case Pass::shadow:
    case Pass::peel: return {};
    case Pass::prepass:
    case Pass::sky_motion: return {color_target(color_format), color_target(motion_format)};
    case Pass::solid:
    case Pass::sky:
    case Pass::halve: return std::vector(variant.shading.split ? 4 : 1, color_target(color_format));
    case Pass::blend:
      return {color_target(color_format, &blend_over), color_target(color_format, &sum),
              color_target(coverage_format, &either)};
    case Pass::composite: return {color_target(color_format, &blend_over)};
    case Pass::accumulate: return {color_target(color_format, &share)};
  }
  std::unreachable();
}

/// Equal depths pass, so that one pipeline serves with a prepass and without.
WGPUDepthStencilState depth_state(Pass pass) {
  constexpr WGPUStencilFaceState no_stencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                            WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
  return {.format = depth_format,
          .depthWriteEnabled = pass < Pass::blend ? WGPUOptionalBool_True : WGPUOptionalBool_False,
          .depthCompare = WGPUCompareFunction_GreaterEqual,
          .stencilFront = no_stencil,
          .stencilBack = no_stencil};
}

constexpr WGPUVertexAttribute vertex_attributes[] = {{WGPUVertexFormat_Float32x3, offsetof(Vertex, position), 0},
                                                     {WGPUVertexFormat_Float32x3, offsetof(Vertex, normal), 1},
                                                     {WGPUVertexFormat_Float32x4, offsetof(Vertex, tangent), 2},
                                                     {WGPUVertexFormat_Float32x4, offsetof(Vertex, uv), 3},
                                                     {WGPUVertexFormat_Float32x4, offsetof(Vertex, color), 4}};
constexpr WGPUVertexAttribute drawn_attribute{WGPUVertexFormat_Uint32x2, 0, 5};
constexpr WGPUVertexBufferLayout vertex_buffers[] = {
    {WGPUVertexStepMode_Vertex, sizeof(Vertex), std::size(vertex_attributes), vertex_attributes},
    {WGPUVertexStepMode_Instance, sizeof(Drawn), 1, &drawn_attribute}};

}  // namespace

void Pipeline::run() noexcept {
  Result<> result = capture([&] {
    const Stages stages = link_stages(variant_);
    find_groups(stages);
    check_limits();
    make_layouts(stages);
    compile(stages);
  });
  if (!result) error = std::move(result.error());
}

void Pipeline::find_groups(const Stages& stages) {
  ir::Module used{.functions = {stages.vertex}};
  if (stages.fragment) used.functions.push_back(stages.fragment);
  if (const auto& program = variant_.program) {
    if (program->values) used.globals.push_back(program->values);
    for (const MaterialProgram::Texture& each : program->textures)
      used.globals.insert(used.globals.end(), {each.texture, each.sampler});
    groups.resize(MaterialProgram::group + 1);
  }
  for (const ir::VariableRef& variable : ir::bindings_of(used)) {
    groups.resize(std::max<std::size_t>(groups.size(), variable->binding->group + 1));
    groups[variable->binding->group].variables.push_back(variable);
  }
}

/// On a lent device a pipeline's errors go to the host, so none may get that far.
void Pipeline::check_limits() const {
  std::size_t textures = 0, samplers = 0;
  for (const Group& group : groups) {
    for (const ir::VariableRef& variable : group.variables)
      if (variable->type.is_handle()) ++(variable->type.is(Kind::texture) ? textures : samplers);
  }
  const std::size_t own = variant_.program ? variant_.program->textures.size() : 0;
  const std::size_t room = std::min(context_.limits.maxSampledTexturesPerShaderStage - (textures - own),
                                    context_.limits.maxSamplersPerShaderStage - (samplers - own));
  if (own > room)
    fail(Code::limit, {}, fmt::format("it has {} textures, and {} has room for {}", own, context_.adapter_name, room),
         "pack several into the channels or the layers of one");
}

void Pipeline::make_layouts(const Stages& stages) {
  const auto bindings = [](const ir::FunctionRef& entry) {
    return entry ? ir::bindings_of(entry) : std::vector<ir::VariableRef>();
  };
  const std::vector<ir::VariableRef> in_vertex = bindings(stages.vertex), in_fragment = bindings(stages.fragment);
  for (Group& group : groups) {
    std::vector<WGPUBindGroupLayoutEntry> entries;
    for (const ir::VariableRef& variable : group.variables) {
      const bool is_material = variable->binding->group == MaterialProgram::group;
      const auto seen_by = [&](const auto& list, WGPUShaderStage stage) {
        return is_material || std::ranges::contains(list, variable) ? stage : 0;
      };
      entries.push_back(layout_entry(
          *variable, seen_by(in_vertex, WGPUShaderStage_Vertex) | seen_by(in_fragment, WGPUShaderStage_Fragment)));
    }
    group.layout = gpu::create_group_layout(context_, entries);
  }
}

void Pipeline::compile(const Stages& stages) {
  const auto module_of = [&](const ir::FunctionRef& entry) {
    return entry ? context_.create_shader_module(wgsl::write({.functions = {entry}})) : gpu::ShaderModule();
  };
  const gpu::ShaderModule vertex = module_of(stages.vertex), fragment = module_of(stages.fragment);
  std::vector<WGPUBindGroupLayout> layouts(groups.size());
  std::ranges::transform(groups, layouts.begin(), &Group::layout);
  const gpu::PipelineLayout layout = gpu::create_pipeline_layout(context_, layouts);

  const bool meshes = draws_meshes(variant_.pass);
  const std::vector<WGPUColorTargetState> targets = targets_of(variant_);
  const WGPUDepthStencilState depth = depth_state(variant_.pass);
  handle = gpu::create_render_pipeline(
      context_, {.layout = layout,
                 .vertex = {vertex},
                 .fragment = {fragment},
                 .buffers = std::span(vertex_buffers, meshes ? std::size(vertex_buffers) : 0),
                 .targets = targets,
                 .cull = meshes && !variant_.double_sided ? WGPUCullMode_Back : WGPUCullMode_None,
                 .depth = variant_.pass <= Pass::sky ? &depth : nullptr});
}

const std::shared_ptr<Pipeline>& Pipelines::find(const Variant& variant) {
  std::shared_ptr<Pipeline>& held =
      variant.program ? materials_.get(variant.key(), [] { return nullptr; }) : own_[variant.key()];
  if (!held) {
    held = std::make_shared<Pipeline>(context_, variant);
    queue_.push_back(held);
    ++created_;
  }
  return held;
}

PipelineRef Pipelines::request(const Variant& variant) { return find(variant); }

PipelineRef Pipelines::screen(Pass pass, Shading shading) {
  const std::shared_ptr<Pipeline>& pipeline = find({pass, {.split = shading.split}});
  if (!pipeline->done()) queue_.push_front(pipeline);
  pipeline->wait();
  if (pipeline->error) throw Failure(*pipeline->error);
  return pipeline;
}

void Pipelines::next_frame() { materials_.tick(idle_pipeline_frames); }

}  // namespace lacquer::scene
