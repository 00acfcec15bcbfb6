#include "gpu/bindings.h"

namespace lacquer::gpu {

BindGroup create_bind_group(const Context& context, WGPUBindGroupLayout layout,
                            std::span<const WGPUBindGroupEntry> entries) {
  const WGPUBindGroupDescriptor desc{
      .label = label, .layout = layout, .entryCount = entries.size(), .entries = entries.data()};
  BindGroup group(wgpuDeviceCreateBindGroup(context.device, &desc));
  context.check();
  return group;
}

ComputePipeline create_compute_pipeline(const Context& context, WGPUShaderModule module, std::string_view entry,
                                        WGPUPipelineLayout layout) {
  const WGPUComputePipelineDescriptor desc{
      .label = label, .layout = layout, .compute = {.module = module, .entryPoint = view_of(entry)}};
  ComputePipeline pipeline(wgpuDeviceCreateComputePipeline(context.device, &desc));
  context.check();
  return pipeline;
}

Sampler create_smooth_sampler(const Context& context) {
  const WGPUSamplerDescriptor desc{.label = label,
                                   .addressModeU = WGPUAddressMode_ClampToEdge,
                                   .addressModeV = WGPUAddressMode_ClampToEdge,
                                   .addressModeW = WGPUAddressMode_ClampToEdge,
                                   .magFilter = WGPUFilterMode_Linear,
                                   .minFilter = WGPUFilterMode_Linear,
                                   .mipmapFilter = WGPUMipmapFilterMode_Linear,
                                   .lodMaxClamp = 32,
                                   .maxAnisotropy = 1};
  return Sampler(wgpuDeviceCreateSampler(context.device, &desc));
}

}  // namespace lacquer::gpu
