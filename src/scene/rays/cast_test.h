#pragma once

// Casts rays from a list, to judge and to time the traversal by itself.

#include <cstring>

#include "base/failure.h"
#include "gpu/texture.h"
#include "gpu/timer.h"
#include "scene/rays/world.h"
#include "shader/transform/transforms.h"
#include "shader/wgsl/reader.h"

namespace lacquer::testing {

class Caster {
 public:
  struct Ray {
    glm::vec3 origin;
    float reach = 1e30F;
    alignas(16) glm::vec3 direction;
  };
  struct Hit {
    glm::vec3 start;  ///< Where a ray would leave it, on the side that was hit.
    std::uint32_t instance;
    glm::vec3 normal;  ///< On that side.
    float distance;
  };
  static constexpr std::uint32_t none = scene::rays::Instance::none;

  Caster(const gpu::Context& context, Scene scene) : context_(context) {
    for (Object& object : scene.objects) object.material = nullptr;
    scene::PartList parts;
    parts.update(scene.objects);
    scene::rays::Contents contents;
    update(contents, scene, parts.parts(), {}, 0);
    world_.prepare(contents, true);
    kernels_.request(world_.steps(), world_.cases(), false, true);
    world_.upload(kernels_);
  }

  std::vector<Hit> nearest(const std::vector<Ray>& rays) { return cast("cast_nearest", rays); }
  /// Only the instance is filled in, and says whether anything was hit.
  std::vector<Hit> any(const std::vector<Ray>& rays) { return cast("cast_any", rays); }

  std::optional<gpu::Timer> timer;  ///< If set, each cast is made several times, and the last time counts.

 private:
  static constexpr std::string_view code = R"(
    #import lacquer::rays::traverse::{Ray, nearest_hit, transmittance}
    #import lacquer::rays::world::{facet_at, none}
    struct Listed { origin: vec3f, reach: f32, direction: vec3f }
    struct Found { start: vec3f, instance: u32, normal: vec3f, distance: f32 }
    @group(2) @binding(0) var<storage> rays: array<Listed>;
    @group(2) @binding(1) var<storage, read_write> hits: array<Found>;

    fn ray_of(index: u32) -> Ray { return Ray(rays[index].origin, rays[index].direction, rays[index].reach, 0u, 0u); }

    @compute @workgroup_size(64) fn cast_nearest(@builtin(global_invocation_id) id: vec3u) {
      let hit = nearest_hit(ray_of(id.x));
      hits[id.x].instance = hit.place.instance;
      if hit.place.instance == none { return; }
      let facet = facet_at(hit.place);
      let normal = faceForward(facet.normal, rays[id.x].direction, facet.normal);
      hits[id.x] = Found(facet.position + normal * facet.margin, hit.place.instance, normal, hit.distance);
    }

    @compute @workgroup_size(64) fn cast_any(@builtin(global_invocation_id) id: vec3u) {
      hits[id.x].instance = select(0u, none, transmittance(ray_of(id.x)).x > 0.0);
    })";

  const scene::rays::Kernel& kernel(const std::string& entry) {
    scene::rays::KernelRef& made = casts_[entry];
    if (!made) {
      made = std::make_shared<scene::rays::Kernel>(context_, [entry] {
        return ir::unroll_loops(wgsl::read(make_source("cast.wgsl", std::string(code))).module.function(entry));
      });
      queue_.push_back(made);
    }
    made->check();
    return *made;
  }

  std::vector<Hit> cast(const std::string& entry, const std::vector<Ray>& rays) {
    const std::size_t bytes = rays.size() * sizeof(Hit);
    scene::rays::GrowingBuffer listed(context_), found(context_, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
    const gpu::Buffer readable = context_.create_buffer(bytes, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
    listed.write(rays);
    found.reserve(bytes + 64 * sizeof(Hit));

    const gpu::CommandEncoder encoder = context_.create_encoder();
    scene::rays::Resources resources;
    world_.weigh(kernels_, scene::rays::untimed(encoder), resources);
    resources.set("rays", listed.get());
    resources.set("hits", found.get());
    const auto begin = [&](std::string_view) {
      return scene::rays::begin_pass(encoder, timer ? timer->next<WGPUComputePassTimestampWrites>() : std::nullopt);
    };
    // The first time is spent partly on the upload.
    for (int round = 0; round < (timer ? 3 : 1); ++round)
      kernel(entry).dispatch(begin, resources, {static_cast<std::uint32_t>(rays.size()), 1, 1});
    if (timer) timer->resolve(encoder);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, found.get(), 0, readable, 0, bytes);
    context_.submit(encoder);

    std::vector<Hit> hits(rays.size());
    std::memcpy(hits.data(), gpu::map_for_reading(context_, readable, bytes), bytes);
    wgpuBufferUnmap(readable);
    return hits;
  }

  const gpu::Context& context_;
  scene::TextureCache textures_{context_};
  scene::rays::World world_{context_, textures_};
  scene::rays::Kernels kernels_{context_};
  std::map<std::string, scene::rays::KernelRef> casts_;
  gpu::CompileQueue queue_;
};

}  // namespace lacquer::testing
