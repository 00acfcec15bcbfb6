#include "graph/pipeline.h"

#include "base/failure.h"
#include "base/text.h"
#include "shader/ir/walk.h"

namespace lacquer::graph {

void Pipeline::run() noexcept {
  Result<> result = capture([&] {
    check_limits();
    assembly = assemble(program_);
    make_layout();
    compile();
  });
  if (result) return;
  std::vector<std::string> names;
  names.reserve(program_.steps.size());
  for (const Program::Step& step : program_.steps) names.push_back(step.kernel->name);
  error = std::move(result.error());
  if (error->file.empty()) error->message = fmt::format("cannot compile {}: {}", join(names), error->message);
}

/// On a lent device a pipeline's errors go to the host, so none may get that far.
void Pipeline::check_limits() const {
  const ir::FunctionRef& entry = program_.steps.back().kernel->function;
  if (entry->stage != ir::Stage::compute) return;
  const WGPULimits& limits = context_.limits;
  const auto check = [&](std::string_view what, std::int64_t wanted, std::uint32_t limit) {
    if (wanted > limit)
      fail(Code::limit, entry->where,
           fmt::format("'{}' needs {} {}; {} allows {}", entry->name, wanted, what, context_.adapter_name, limit));
  };
  const std::array side_limits{limits.maxComputeWorkgroupSizeX, limits.maxComputeWorkgroupSizeY,
                               limits.maxComputeWorkgroupSizeZ};
  std::int64_t invocations = 1;
  for (std::size_t axis = 0; axis < entry->workgroup_size.size(); ++axis) {
    const auto side = std::get<std::int64_t>(entry->workgroup_size[axis]->constant().scalars[0]);
    check("invocations along one side of a workgroup", side, side_limits[axis]);
    invocations *= side;
  }
  check("invocations in a workgroup", invocations, limits.maxComputeInvocationsPerWorkgroup);

  std::int64_t bytes = 0;
  for (const ir::VariableRef& global : ir::reach(entry).globals)
    if (global->space == ir::AddressSpace::workgroup) bytes += ir::size_of(global->type);
  check("bytes of workgroup memory", bytes, limits.maxComputeWorkgroupStorageSize);
}

void Pipeline::make_layout() {
  const WGPUShaderStage stage = program_.form == PassForm::compute ? WGPUShaderStage_Compute : WGPUShaderStage_Fragment;
  std::vector<WGPUBindGroupLayoutEntry> entries{
      {.visibility = stage,
       .buffer = {
           .type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = true, .minBindingSize = assembly.uniform_bytes}}};
  for (const Assembly::Binding& binding : assembly.bindings) {
    WGPUBindGroupLayoutEntry entry{.binding = static_cast<std::uint32_t>(entries.size()), .visibility = stage};
    const bool linear = binding.sampling.filter == Sampling::Filter::linear;
    switch (binding.kind) {
      using enum Assembly::Binding::Kind;
      case texture:
        entry.texture = {nullptr, WGPUTextureSampleType_UnfilterableFloat, WGPUTextureViewDimension_2D};
        break;
      case filtered_texture: entry.texture = {nullptr, WGPUTextureSampleType_Float, WGPUTextureViewDimension_2D}; break;
      case sampler:
        entry.sampler.type = linear ? WGPUSamplerBindingType_Filtering : WGPUSamplerBindingType_NonFiltering;
        break;
      case buffer: entry.buffer.type = WGPUBufferBindingType_ReadOnlyStorage; break;
      case output_buffer: entry.buffer.type = WGPUBufferBindingType_Storage; break;
      case output_texture:
        entry.storageTexture = {nullptr, WGPUStorageTextureAccess_WriteOnly, program_.format,
                                WGPUTextureViewDimension_2D};
    }
    entries.push_back(entry);
  }
  const WGPUBindGroupLayoutDescriptor desc{
      .label = gpu::label, .entryCount = entries.size(), .entries = entries.data()};
  layout = gpu::BindGroupLayout(wgpuDeviceCreateBindGroupLayout(context_.device, &desc));
}

void Pipeline::compile() {
  const gpu::ShaderModule module = context_.create_shader_module(assembly.wgsl);
  const WGPUBindGroupLayout group = layout;
  const WGPUPipelineLayoutDescriptor groups{.label = gpu::label, .bindGroupLayoutCount = 1, .bindGroupLayouts = &group};
  const gpu::PipelineLayout pipeline_layout(wgpuDeviceCreatePipelineLayout(context_.device, &groups));

  if (program_.form == PassForm::compute) {
    const WGPUComputePipelineDescriptor desc{.label = gpu::label,
                                             .layout = pipeline_layout,
                                             .compute = {.module = module, .entryPoint = gpu::view_of("compute")}};
    compute = gpu::ComputePipeline(wgpuDeviceCreateComputePipeline(context_.device, &desc));
  } else {
    const WGPUColorTargetState target{.format = program_.format, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = module, .entryPoint = gpu::view_of("fragment"), .targetCount = 1, .targets = &target};
    const WGPURenderPipelineDescriptor desc{
        .label = gpu::label,
        .layout = pipeline_layout,
        .vertex = {.module = module, .entryPoint = gpu::view_of("vertex")},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = WGPUCullMode_None},
        .multisample = {.count = 1, .mask = ~0u},
        .fragment = &fragment,
    };
    render = gpu::RenderPipeline(wgpuDeviceCreateRenderPipeline(context_.device, &desc));
  }
  context_.check();
}

}  // namespace lacquer::graph
