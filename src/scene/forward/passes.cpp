#include "scene/forward/passes.h"

#include "base/failure.h"
#include "effects/view_uniforms.h"

namespace lacquer::scene {
namespace {

using Uses = MaterialProgram::Uses;

constexpr std::string_view opaque_scene[] = {"color_buffer", "depth_buffer", "normal_buffer", "motion_buffer"};

}  // namespace

ForwardPasses::ForwardPasses(WGPUCommandEncoder encoder, Workshop& workshop, ForwardView& view, const ForwardPlan& plan)
    : encoder_(encoder), workshop_(workshop), view_(view), targets_(*view.targets), plan_(plan) {
  for (const auto& [name, buffer] : view.buffers) resources_[name] = gpu::bind(0, buffer);
  resources_["smooth_sampler"] = gpu::bind(0, workshop.smooth_sampler);
  resources_["shadow_sampler"] = gpu::bind(0, workshop.shadow_sampler);
  provide("environment_map", workshop.environment->radiance());
  provide("irradiance_map", workshop.environment->irradiance());
  provide("background_map", workshop.environment->background());
  provide("brdf_table", workshop.environment->brdf_table());
  provide("shadow_atlas", Target::shadow_atlas);
  for (const std::string_view name : opaque_scene) provide(name, workshop.blank.view);
}

void ForwardPasses::shadows() {
  if (plan_.shadows.tiles.empty()) return;
  OpenPass pass = open("shadows", {}, cleared(Target::shadow_atlas));
  for (std::size_t i = 0; i < plan_.casters.size(); ++i) {
    const ShadowTile& tile = plan_.shadows.tiles[i];
    wgpuRenderPassEncoderSetViewport(pass.handle, tile.corner[0], tile.corner[1], tile.side, tile.side, 0, 1);
    draw_meshes(pass, Pass::shadow, plan_.casters[i], std::nullopt);
  }
}

void ForwardPasses::begin_sample(std::size_t sample) {
  if (sample == 0) return;
  constexpr std::size_t bytes = sizeof(ViewUniforms);
  wgpuCommandEncoderCopyBufferToBuffer(encoder_, view_.buffers["views"], sample * bytes, view_.buffers["view"], 0,
                                       bytes);
}

void ForwardPasses::prepass() {
  if (!plan_.prepass) return;
  OpenPass pass = open("prepass", {cleared(Target::normals), cleared(Target::motion)}, cleared(Target::depth));
  draw_meshes(pass, Pass::prepass, plan_.seen, Layer::opaque);
  draw_screen(pass, Pass::sky_motion);
}

void ForwardPasses::opaque(bool with_background, const TracedLight& light) {
  provide("traced_diffuse", light.diffuse ? light.diffuse : workshop_.blank.view);
  provide("traced_specular", light.specular ? light.specular : workshop_.blank.view);
  std::vector colors{cleared(Target::color)};
  if (plan_.shading.split)
    colors.insert(colors.end(), {cleared(Target::ambient), cleared(Target::reflected), cleared(Target::reflectance)});
  OpenPass pass = open("opaque", colors, plan_.prepass ? kept(Target::depth) : cleared(Target::depth));
  draw_meshes(pass, Pass::solid, plan_.seen, Layer::opaque);
  if (with_background) draw_screen(pass, Pass::sky, plan_.shading);
}

void ForwardPasses::see_through(Target picture) {
  share_opaque_scene(picture);
  if (plan_.has(Layer::transmissive)) transmissive(picture);
  if (plan_.has(Layer::blended)) blended(picture);

  // The effects that follow should see glass too. Until now, materials have had to see past it.
  provide("normal_buffer", workshop_.blank.view);
  provide("motion_buffer", workshop_.blank.view);
  if (plan_.prepass && plan_.has(Layer::transmissive)) {
    OpenPass pass = open("prepass", {kept(Target::normals), kept(Target::motion)}, kept(Target::depth));
    draw_meshes(pass, Pass::prepass, plan_.seen, Layer::transmissive);
  }
}

void ForwardPasses::share_opaque_scene(Target picture) {
  if (plan_.has(&Uses::scene_buffers)) {
    copy(Target::depth, Target::opaque_depth);
    provide("depth_buffer", Target::opaque_depth);
    provide("normal_buffer", Target::normals);
    provide("motion_buffer", Target::motion);
  }
  if (!plan_.has(&Uses::scene_color) && !plan_.has(&Uses::specular_transmission)) return;
  copy(picture, Target::opaque_color);
  const std::span<const gpu::TextureView> levels = targets_.levels();
  for (std::size_t level = 1; level < levels.size(); ++level) {
    provide("source", levels[level - 1]);
    OpenPass pass = open("blur", {{levels[level], WGPULoadOp_Clear}}, {});
    draw_screen(pass, Pass::halve);
  }
  provide("color_buffer", Target::opaque_color);
}

void ForwardPasses::transmissive(Target picture) {
  OpenPass pass = open("transmissive", {kept(picture)}, kept(Target::depth));
  draw_meshes(pass, Pass::solid, plan_.seen, Layer::transmissive);
}

void ForwardPasses::blended(Target picture) {
  {
    OpenPass pass = open("peel", {}, cleared(Target::nearest_layer));
    draw_meshes(pass, Pass::peel, plan_.seen, Layer::blended);
  }
  provide("nearest_layer", Target::nearest_layer);
  {
    OpenPass pass =
        open("blended", {cleared(Target::nearest_color), cleared(Target::weighted_sum), cleared(Target::coverage)},
             kept(Target::depth));
    draw_meshes(pass, Pass::blend, plan_.seen, Layer::blended);
  }
  provide("nearest_color", Target::nearest_color);
  provide("weighted_sum", Target::weighted_sum);
  provide("coverage", Target::coverage);
  OpenPass pass = open("composite", {kept(picture)}, {});
  draw_screen(pass, Pass::composite);
}

void ForwardPasses::accumulate(Target picture, std::size_t sample) {
  provide("source", picture);
  OpenPass pass = open("accumulate", {sample == 0 ? cleared(Target::mean) : kept(Target::mean)}, {});
  const double share = 1.0 / static_cast<double>(sample + 1);
  const WGPUColor constant{share, share, share, share};
  wgpuRenderPassEncoderSetBlendConstant(pass.handle, &constant);
  draw_screen(pass, Pass::accumulate);
}

ForwardPasses::OpenPass ForwardPasses::open(std::string_view name, const std::vector<Attachment>& colors,
                                            Attachment depth) {
  std::vector<WGPURenderPassColorAttachment> attachments;
  attachments.reserve(colors.size());
  for (const auto& [view, load] : colors)
    attachments.push_back(
        {.view = view, .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED, .loadOp = load, .storeOp = WGPUStoreOp_Store});
  const WGPURenderPassDepthStencilAttachment depth_attachment{
      .view = depth.view, .depthLoadOp = depth.load, .depthStoreOp = WGPUStoreOp_Store};
  const auto times = workshop_.timer ? workshop_.timer->next<WGPURenderPassTimestampWrites>() : std::nullopt;
  if (times) workshop_.timed.emplace_back(name);
  const WGPURenderPassDescriptor desc{.label = gpu::label,
                                      .colorAttachmentCount = attachments.size(),
                                      .colorAttachments = attachments.data(),
                                      .depthStencilAttachment = depth.view ? &depth_attachment : nullptr,
                                      .timestampWrites = times ? &*times : nullptr};
  return {gpu::RenderPass(wgpuCommandEncoderBeginRenderPass(encoder_, &desc))};
}

void ForwardPasses::use(OpenPass& pass, const Pipeline& pipeline) {
  if (std::exchange(pass.pipeline, &pipeline) == &pipeline) return;
  wgpuRenderPassEncoderSetPipeline(pass.handle, pipeline.handle);
  for (std::uint32_t index = 0; index < pipeline.groups.size(); ++index) {
    if (index == MaterialProgram::group && pipeline.has_material()) continue;
    std::vector<WGPUBindGroupEntry> entries;
    for (const ir::VariableRef& variable : pipeline.groups[index].variables) {
      const auto found = resources_.find(variable->name);
      if (found == resources_.end())
        fail(Code::contract, variable->where, fmt::format("a material cannot use '{}'", variable->name));
      entries.emplace_back(found->second).binding = variable->binding->binding;
    }
    wgpuRenderPassEncoderSetBindGroup(pass.handle, index, targets_.group(pipeline.groups[index].layout, entries), 0,
                                      nullptr);
  }
}

void ForwardPasses::draw_meshes(OpenPass& pass, Pass kind, std::span<const Draw> draws, std::optional<Layer> layer) {
  wgpuRenderPassEncoderSetVertexBuffer(pass.handle, 1, view_.buffers["drawn"], 0, WGPU_WHOLE_SIZE);
  for (const Draw& draw : draws) {
    const ForwardPlan::Kit& kit = plan_.kits[draw.batch];
    const Batch& batch = view_.batches.list[draw.batch];
    const PipelineRef& pipeline = kit.pipelines[std::to_underlying(kind)];
    if (!pipeline || (layer && kit.material->layer() != layer)) continue;
    use(pass, *pipeline);
    if (pipeline->has_material())
      wgpuRenderPassEncoderSetBindGroup(pass.handle, MaterialProgram::group, kit.group, 0, nullptr);
    wgpuRenderPassEncoderSetVertexBuffer(pass.handle, 0, kit.mesh->vertices, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderSetIndexBuffer(pass.handle, kit.mesh->indices[batch.mirrored], WGPUIndexFormat_Uint32, 0,
                                        WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDrawIndexed(pass.handle, batch.mesh->indices.size(), draw.count, 0, 0, draw.first);
    ++draws_;
  }
}

void ForwardPasses::draw_screen(OpenPass& pass, Pass kind, Shading shading) {
  use(pass, *workshop_.pipelines.screen(kind, shading));
  wgpuRenderPassEncoderDraw(pass.handle, 3, 1, 0, 0);
  ++draws_;
}

void ForwardPasses::copy(Target from, Target to) {
  const WGPUTexelCopyTextureInfo source{.texture = targets_[from].handle, .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyTextureInfo destination{.texture = targets_[to].handle, .aspect = WGPUTextureAspect_All};
  const WGPUExtent3D extent{targets_.size.width, targets_.size.height, 1};
  wgpuCommandEncoderCopyTextureToTexture(encoder_, &source, &destination, &extent);
}

}  // namespace lacquer::scene
