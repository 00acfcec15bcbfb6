#include <lacquer/explain.h>

#include "base/failure.h"
#include "effects/compose.h"
#include "effects/scene_inputs.h"

namespace lacquer {

Result<std::vector<PassInfo>> explain(const Stack& stack, const ExplainDesc& desc) {
  return capture([&] {
    if (desc.size.area() == 0) fail(Code::bad_value, {}, "the size is empty");
    FrameTexture texture;
    texture.format = WGPUTextureFormat_RGBA16Float;
    texture.size = desc.size;
    texture.usage |= WGPUTextureUsage_StorageBinding;
    const Frame frame{.source = texture, .target = texture, .scene = full_scene(desc.size)};
    const Snapshot snapshot = take_snapshot(stack, frame, {}, false);
    LastingTextures stand_ins;
    const graph::Graph graph = compose(snapshot, frame, stand_ins, {});

    std::vector<PassInfo> passes;
    for (const graph::Pass& pass : graph::make_plan(graph, graph::profile_for(desc.adapter), desc.fusion).passes) {
      PassInfo& info = passes.emplace_back(PassInfo{.effects = effects_in(graph, pass),
                                                    .form = pass.program.form,
                                                    .size = graph[pass.nodes.back()].desc.size,
                                                    .reason = graph::describe_end(graph, pass),
                                                    .wgsl = graph::assemble(pass.program).wgsl});
      for (const graph::Program::Step& step : pass.program.steps) info.stages.push_back(step.kernel->name);
    }
    return passes;
  });
}

AdapterClass adapter_class(const Device& device) { return graph::adapter_class(device.context().adapter_type); }

}  // namespace lacquer
