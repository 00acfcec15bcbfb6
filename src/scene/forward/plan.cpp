#include "scene/forward/plan.h"

#include <algorithm>

#include "effects/view_uniforms.h"
#include "scene/forward/light_grid.h"

namespace lacquer::scene {
namespace {

using Uses = MaterialProgram::Uses;

/// The bytes of `ShaderUniforms` in shaders/lib/uniforms.wgsl.
struct CodeUniforms {
  float time, delta_time;
  Vec2 resolution;
  Vec4 mouse;
  std::uint32_t frame;
  std::array<float, 7> padding{};
};

double step_of(const FeedState& clock) { return clock.delta.value_or(1.0 / 60); }

GlobalUniforms globals_at(const FeedState& clock) { return global_uniforms(clock.time, step_of(clock), clock.frames); }

CodeUniforms uniforms_at(const FeedState& clock, const Shot& shot) {
  const glm::vec2 resolution(shot.size.width, shot.size.height);
  const glm::vec4 mouse =
      shot.pointer ? glm::vec4(shot.pointer->x, shot.pointer->y, clock.pressed.x, clock.pressed.y) : glm::vec4(0);
  return {static_cast<float>(clock.time), static_cast<float>(step_of(clock)), to_array(resolution), to_array(mouse),
          clock.frames};
}

Vec3 disc_light(const Shot& shot) {
  const Environment& environment = shot.scene.environment;
  if (environment.kind != Environment::Kind::sky || !sun_of(shot.lights)) return {};
  return to_array(to_glm(shot.buffers.sunlight) * to_glm(environment.color) * environment.intensity);
}

void upload_uniforms(Factory& factory, ForwardView& view, const Shot& shot) {
  const auto fill = [&](std::string_view name, const auto& value) {
    factory.fill(view.buffers[name], WGPUBufferUsage_Uniform | WGPUBufferUsage_CopySrc, bytes_of(value));
  };
  std::vector<ViewUniforms> views;
  SceneBuffers jittered = shot.buffers;
  for (const Vec2 jitter : shot.jitters) {
    jittered.camera.jitter = jitter;
    views.push_back(view_uniforms(jittered, shot.size));
  }
  fill("view", views[0]);
  if (views.size() > 1) fill("views", views);
  fill("globals", globals_at(shot.clock));
  fill("previous_globals", globals_at(shot.previous_clock));
  fill("uniforms", uniforms_at(shot.clock, shot));
  fill("previous_uniforms", uniforms_at(shot.previous_clock, shot));
  fill("disc_light", disc_light(shot));
}

/// Those that can be seen. `shadowed` gains the ones among them that want shadows.
std::vector<GpuLight> lights_in_sight(const Shot& shot, const Sight& sight, std::vector<GpuLight*>& shadowed) {
  std::vector<GpuLight> lights;
  lights.reserve(shot.lights.size());
  for (std::size_t i = 0; i < shot.lights.size(); ++i) {
    if (!can_be_seen(shot.lights[i], sight)) continue;
    lights.push_back(shot.lights[i]);
    if (shot.scene.lights[i].shadows) shadowed.push_back(&lights.back());
  }
  return lights;
}

}  // namespace

Workshop::Workshop(const gpu::Context& context, const RendererDesc& desc)
    : offline(desc.offline),
      factory(context),
      textures(context),
      pipelines(context),
      smooth_sampler(gpu::create_smooth_sampler(context)),
      shadow_sampler(gpu::create_sampler(context, WGPUFilterMode_Linear, WGPUCompareFunction_GreaterEqual)),
      blank(factory.texture({1, 1}, color_format)) {
  if (desc.time_passes) timer.emplace(context);
  if (offline) return;
  // A frame has to wait for these, so they go before any material.
  for (const Pass pass : {Pass::sky, Pass::sky_motion, Pass::halve, Pass::composite, Pass::accumulate})
    pipelines.request({pass});
  pipelines.request({Pass::sky, {.split = true}});
}

void Workshop::next_frame() {
  textures.next_frame();
  uploads.next_frame();
  pipelines.next_frame();
}

MeshPasses passes_for(const Scene& scene, std::span<const Part> parts, const SceneNeeds& needs, bool traced) {
  const auto reads_buffers = [](const Part& part) {
    return part.material && part.material->program && part.material->program->uses.scene_buffers;
  };
  return {.shading = {needs.ambient || needs.reflected || needs.reflectance, traced},
          .shadows = std::ranges::any_of(scene.lights, &Light::shadows),
          .prepass = needs.normals || needs.motion || traced || std::ranges::any_of(parts, reads_buffers)};
}

ForwardPlan::ForwardPlan(Workshop& workshop, ForwardView& view, const Shot& shot) {
  choose_materials(workshop, view, shot);
  gather_kits(workshop, view);

  const Sight sight(shot.camera, shot.buffers.camera, shot.size);
  std::vector<Drawn> drawn;
  seen = cull(view.batches, sight.frustum, std::nullopt, drawn);
  parts_seen = drawn.size();

  const auto reads_shadows = [&](const Draw& draw) {
    const GpuMaterial& material = *kits[draw.batch].material;
    return material.material().domain != MaterialDomain::unlit &&
           (!shading.traced || material.layer() != Layer::opaque);
  };
  std::vector<GpuLight*> shadowed;
  const std::vector<GpuLight> lights = lights_in_sight(shot, sight, shadowed);
  if (shot.clock.frames == 0) view.cascade_depths = {};
  if (std::ranges::any_of(seen, reads_shadows))
    shadows = plan_shadows(shadowed, view.batches.bodies, sight, view.cascade_depths);
  if (!shadows.tiles.empty()) view.targets->reserve_atlas(shadows.atlas);
  for (const ShadowTile& tile : shadows.tiles)
    casters.push_back(cull(view.batches, Frustum(to_glm(tile.clip_from_world)), casters.size(), drawn));

  Factory& factory = workshop.factory;
  factory.fill(view.buffers["drawn"], WGPUBufferUsage_Vertex, bytes_of(drawn));
  factory.fill(view.buffers["lights"], WGPUBufferUsage_Storage, bytes_of(lights));
  factory.fill(view.buffers["light_grid"], WGPUBufferUsage_Storage, bytes_of(light_grid(lights, sight)));
  factory.fill(view.buffers["shadow_tiles"], WGPUBufferUsage_Storage, bytes_of(shadows.tiles));
  upload_uniforms(factory, view, shot);
}

void ForwardPlan::choose_materials(Workshop& workshop, ForwardView& view, const Shot& shot) {
  const std::span<const Part> parts = shot.parts.parts();
  const MeshPasses wanted = passes_for(shot.scene, parts, shot.needs, shot.traced);
  if (std::exchange(view.batched, {}) != shot.parts.revision() || wanted != view.choice.passes) {
    view.choice.update(parts, wanted, workshop.offline, workshop.uploads, workshop.pipelines);
    view.batches = make_batches(parts, view.choice.materials);
    workshop.factory.fill(view.buffers["instances"], WGPUBufferUsage_Storage, bytes_of(view.batches.instances));
  }
  if (!view.choice.compiling && !view.choice.error) view.batched = shot.parts.revision();
  shading = view.choice.passes.shading;
  prepass = wanted.prepass || shading.traced;
}

void ForwardPlan::gather_kits(Workshop& workshop, const ForwardView& view) {
  kits.reserve(view.batches.list.size());
  for (const Batch& batch : view.batches.list) {
    GpuMaterial& material = workshop.uploads.material(batch.material);
    Kit& kit = kits.emplace_back(&workshop.uploads.mesh(batch.mesh, batch.mirrored), &material,
                                 pipelines_for(material, view.choice.passes, workshop.pipelines));
    for (PipelineRef& pipeline : kit.pipelines) {
      if (pipeline && workshop.offline) pipeline->wait();
      if (pipeline && !pipeline->ready()) pipeline = nullptr;
      if (pipeline && pipeline->has_material() && !kit.group)
        kit.group =
            material.group(workshop.factory, workshop.textures, pipeline->groups[MaterialProgram::group].layout);
    }
  }
}

bool ForwardPlan::has(Layer layer) const {
  return std::ranges::any_of(seen, [&](const Draw& draw) { return kits[draw.batch].material->layer() == layer; });
}

bool ForwardPlan::has(bool Uses::* use) const {
  return std::ranges::any_of(seen, [&](const Draw& draw) { return kits[draw.batch].material->uses().*use; });
}

}  // namespace lacquer::scene
