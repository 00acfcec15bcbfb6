#include "gpu/render_pipeline.h"

namespace lacquer::gpu {
namespace {

WGPUStringView entry_of(const RenderDesc::Stage& stage) {
  return stage.entry.empty() ? WGPUStringView{nullptr, WGPU_STRLEN} : view_of(stage.entry);
}

}  // namespace

RenderPipeline create_render_pipeline(const Context& context, const RenderDesc& desc) {
  const WGPUFragmentState fragment{.module = desc.fragment.module,
                                   .entryPoint = entry_of(desc.fragment),
                                   .targetCount = desc.targets.size(),
                                   .targets = desc.targets.data()};
  const WGPURenderPipelineDescriptor whole{
      .label = label,
      .layout = desc.layout,
      .vertex = {.module = desc.vertex.module,
                 .entryPoint = entry_of(desc.vertex),
                 .bufferCount = desc.buffers.size(),
                 .buffers = desc.buffers.data()},
      .primitive = {.topology = desc.topology, .frontFace = WGPUFrontFace_CCW, .cullMode = desc.cull},
      .depthStencil = desc.depth,
      .multisample = {.count = desc.samples, .mask = ~0U},
      .fragment = fragment.module ? &fragment : nullptr,
  };
  RenderPipeline pipeline(wgpuDeviceCreateRenderPipeline(context.device, &whole));
  context.check();
  return pipeline;
}

}  // namespace lacquer::gpu
