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

BindGroup create_bind_group(const Context& context, WGPUBindGroupLayout layout,
                            std::span<const WGPUBindGroupEntry> entries);

/// With no `layout`, it has one that fits just what the entry point uses.
ComputePipeline create_compute_pipeline(const Context& context, WGPUShaderModule module, std::string_view entry,
                                        WGPUPipelineLayout layout = nullptr);

/// Trilinear, and clamps.
Sampler create_smooth_sampler(const Context& context);

}  // namespace lacquer::gpu
