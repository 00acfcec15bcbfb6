#pragma once

#include <span>

#include "gpu/context.h"

namespace lacquer::gpu {

/// The same sum for colour and for alpha.
constexpr WGPUBlendState blending(WGPUBlendFactor source, WGPUBlendFactor destination) {
  const WGPUBlendComponent both{WGPUBlendOperation_Add, source, destination};
  return {both, both};
}

/// For premultiplied colour.
inline constexpr WGPUBlendState blend_over = blending(WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha);

constexpr WGPUColorTargetState color_target(WGPUTextureFormat format, const WGPUBlendState* blend = nullptr) {
  return {.format = format, .blend = blend, .writeMask = WGPUColorWriteMask_All};
}

struct RenderDesc {
  struct Stage {
    WGPUShaderModule module = nullptr;
    std::string_view entry;  ///< By default, the module's only one.
  };

  WGPUPipelineLayout layout = nullptr;  ///< By default, one that fits just what the stages use.
  Stage vertex;
  Stage fragment;  ///< With no module, only depth is written.
  std::span<const WGPUVertexBufferLayout> buffers;
  std::span<const WGPUColorTargetState> targets;
  WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleList;
  WGPUCullMode cull = WGPUCullMode_None;  ///< Front faces are anticlockwise.
  const WGPUDepthStencilState* depth = nullptr;
  std::uint32_t samples = 1;
};

RenderPipeline create_render_pipeline(const Context& context, const RenderDesc& desc);

}  // namespace lacquer::gpu
