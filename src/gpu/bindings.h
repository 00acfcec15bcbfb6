#pragma once

// Shorthand for the passes that are not the frame graph's.

#include <span>

#include "gpu/context.h"

namespace lacquer::gpu {

constexpr WGPUBindGroupEntry bind(std::uint32_t binding, WGPUTextureView view) {
  return {.binding = binding, .textureView = view};
}
constexpr WGPUBindGroupEntry bind(std::uint32_t binding, WGPUSampler sampler) {
  return {.binding = binding, .sampler = sampler};
}
constexpr WGPUBindGroupEntry bind(std::uint32_t binding, WGPUBuffer buffer, std::uint64_t bytes = WGPU_WHOLE_SIZE) {
  return {.binding = binding, .buffer = buffer, .size = bytes};
}

BindGroupLayout create_group_layout(const Context& context, std::span<const WGPUBindGroupLayoutEntry> entries);

PipelineLayout create_pipeline_layout(const Context& context, std::span<const WGPUBindGroupLayout> groups);

BindGroup create_bind_group(const Context& context, WGPUBindGroupLayout layout,
                            std::span<const WGPUBindGroupEntry> entries);

/// With no `layout`, it has one that fits just what the entry point uses.
ComputePipeline create_compute_pipeline(const Context& context, WGPUShaderModule module, std::string_view entry,
                                        WGPUPipelineLayout layout = nullptr);

/// It clamps, and filters between levels as it does within them.
Sampler create_sampler(const Context& context, WGPUFilterMode filter,
                       WGPUCompareFunction compare = WGPUCompareFunction_Undefined);

/// Trilinear, and clamps.
inline Sampler create_smooth_sampler(const Context& context) { return create_sampler(context, WGPUFilterMode_Linear); }

/// Replaces `buffer`, and loses what it holds, if it is null or has fewer than `bytes`. Says whether it did.
bool reserve(const Context& context, Buffer& buffer, std::uint64_t bytes, WGPUBufferUsage usage);

/// The same for `bytes`, which it writes to the start.
bool fill(const Context& context, Buffer& buffer, std::span<const std::byte> bytes, WGPUBufferUsage usage);

}  // namespace lacquer::gpu
