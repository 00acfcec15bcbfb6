#include "gpu/bindings.h"

#include <algorithm>

#include "base/failure.h"

namespace lacquer::gpu {

BindGroupLayout create_group_layout(const Context& context, std::span<const WGPUBindGroupLayoutEntry> entries) {
  const WGPUBindGroupLayoutDescriptor desc{.label = label, .entryCount = entries.size(), .entries = entries.data()};
  return BindGroupLayout(wgpuDeviceCreateBindGroupLayout(context.device, &desc));
}

PipelineLayout create_pipeline_layout(const Context& context, std::span<const WGPUBindGroupLayout> groups) {
  const WGPUPipelineLayoutDescriptor desc{
      .label = label, .bindGroupLayoutCount = groups.size(), .bindGroupLayouts = groups.data()};
  return PipelineLayout(wgpuDeviceCreatePipelineLayout(context.device, &desc));
}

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

Sampler create_sampler(const Context& context, WGPUFilterMode filter, WGPUCompareFunction compare) {
  const WGPUSamplerDescriptor desc{
      .label = label,
      .addressModeU = WGPUAddressMode_ClampToEdge,
      .addressModeV = WGPUAddressMode_ClampToEdge,
      .addressModeW = WGPUAddressMode_ClampToEdge,
      .magFilter = filter,
      .minFilter = filter,
      .mipmapFilter = filter == WGPUFilterMode_Linear ? WGPUMipmapFilterMode_Linear : WGPUMipmapFilterMode_Nearest,
      .lodMaxClamp = 32,
      .compare = compare,
      .maxAnisotropy = 1};
  return Sampler(wgpuDeviceCreateSampler(context.device, &desc));
}

bool reserve(const Context& context, Buffer& buffer, std::uint64_t bytes, WGPUBufferUsage usage) {
  constexpr std::uint64_t smallest = 256;  // Even an empty array is bound as one element.
  if (buffer && wgpuBufferGetSize(buffer) >= bytes) return false;
  const WGPULimits& limits = context.limits;
  const std::uint64_t limit =
      usage & WGPUBufferUsage_Storage ? limits.maxStorageBufferBindingSize : limits.maxBufferSize;
  if (bytes > limit)
    fail(Code::limit, {},
         fmt::format("the frame needs a buffer of {} bytes; {} allows {}", bytes, context.adapter_name, limit));
  // What has grown once will grow again.
  const std::uint64_t wanted = buffer ? std::min(2 * bytes, limit) : bytes;
  buffer = context.create_buffer(std::max(wanted, smallest), usage | WGPUBufferUsage_CopyDst);
  return true;
}

bool fill(const Context& context, Buffer& buffer, std::span<const std::byte> bytes, WGPUBufferUsage usage) {
  const bool replaced = reserve(context, buffer, bytes.size(), usage);
  if (!bytes.empty()) wgpuQueueWriteBuffer(context.queue, buffer, 0, bytes.data(), bytes.size());
  return replaced;
}

}  // namespace lacquer::gpu
