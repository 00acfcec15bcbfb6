#pragma once

#include <lacquer/scene_renderer.h>

#include "scene/parts.h"
#include "scene/rays/frame.h"
#include "scene/rays/kernels.h"
#include "scene/rays/material_table.h"
#include "scene/rays/sources.h"

namespace lacquer::scene::rays {

/// All of a scene that the light in it depends on.
struct Contents {
  struct Body {
    MeshRef mesh;
    MaterialRef material;
    Mat4 world;
    bool casts_shadow;

    bool operator==(const Body&) const = default;
  };
  struct Lamp {
    GpuLight light;
    bool has_shadows;

    bool operator==(const Lamp&) const = default;
  };

  /// Shared with the contents before, for as long as they are the same.
  std::shared_ptr<const std::vector<Body>> bodies = std::make_shared<std::vector<Body>>();
  std::vector<Lamp> lamps;
  Environment environment;
  double time = 0;  ///< 0 unless a material uses it.

  bool operator==(const Contents&) const = default;
};

/// Makes `contents` those of a frame, and says how they differ.
Change update(Contents& contents, const Scene& scene, std::span<const Part> parts, std::span<const GpuLight> lights,
              double time);

/// A scene on the GPU, as the modules in shaders/lib/rays/ bind it. It uploads only what has changed.
class World {
 public:
  World(const gpu::Context& context, TextureCache& textures)
      : geometry_(context),
        materials_(context, textures),
        uniforms_(context, WGPUBufferUsage_Uniform),
        instances_(context),
        sources_(context),
        weights_(context) {}

  /// Takes new contents, and starts to build what they need. Says how many meshes are still being built.
  std::size_t prepare(const Contents& contents, bool may_wait);
  /// The steps that `upload` and `weigh` need.
  std::vector<Step> steps() const;
  /// Meshes that are not built yet are left out.
  void upload(const Kernels& kernels);
  /// Adds its own bindings, and records the measuring of lights if that is due.
  void weigh(const Kernels& kernels, const BeginPass& begin, Resources& resources);
  /// For when they were measured by other code, or in a frame that was never submitted.
  void forget_weights() { lights_are_weighed_ = sky_is_weighed_ = false; }

  const std::vector<MaterialCase>& cases() const { return materials_.cases(); }
  bool any_displaced() const { return any_displaced_; }
  /// Fills in the counters.
  void count(GiStatus& status) const;
  /// How many trees it has ever built for meshes, and how many times it has uploaded anything.
  std::uint64_t work() const { return geometry_.builds() + uploads_; }

 private:
  /// The bytes of `World` in shaders/lib/rays/world.wgsl.
  struct alignas(16) Uniforms {
    std::uint32_t top, instances, first_listed_light, first_exact_light, lights, light_weights;
  };

  void take_bodies(std::span<const Contents::Body> bodies);
  void upload_lights();
  std::vector<BoundedSource> list_sources() const;
  bool has_picture() const { return contents_.environment.kind == Environment::Kind::image; }

  Contents contents_{.bodies = nullptr};
  std::vector<Placement> placements_;
  std::size_t lacking_ = 0;
  bool any_displaced_ = false;
  bool is_placed_ = false, lights_are_uploaded_ = false, lights_are_weighed_ = false, sky_is_weighed_ = false;

  Geometry geometry_;
  MaterialTable materials_;
  Geometry::Placed placed_;
  Uniforms header_{};
  std::size_t light_count_ = 0;
  std::uint64_t uploads_ = 0;
  GrowingBuffer uniforms_, instances_, sources_, weights_;
};

}  // namespace lacquer::scene::rays
