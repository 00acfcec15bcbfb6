#pragma once

#include <unordered_map>

#include "gpu/compile_queue.h"
#include "gpu/context.h"
#include "scene/rays/packed_mesh.h"

namespace lacquer::scene::rays {

/// The bytes of `Instance` in shaders/lib/rays/world.wgsl.
struct alignas(16) Instance {
  enum Flag : std::uint32_t {
    casts_no_shadow = 1,
    displaced = 2,
    one_sided = 4,
    unlit = 8,
    masked = 16,
    blended = 32,
    glassy = 64,
  };
  static constexpr std::uint32_t none = ~0U;

  std::array<Vec4, 3> rows{};
  std::uint32_t triangles = 0, vertices = 0, areas = 0, triangle_count = 0;
  std::uint32_t program = none, values = 0;
  float cutoff = 0;
  std::uint32_t flags = 0;
  std::uint32_t light = none;
  float area = 0;
};

/// A mesh, somewhere in the world.
struct Placement {
  MeshRef mesh;
  Mat4 world = identity_matrix;
  std::uint32_t flags = 0;
};

/// The buffer `geometry`: a tree for each mesh, which is built once, and after those one over their instances.
class Geometry {
 public:
  explicit Geometry(const gpu::Context& context) : context_(context) {}

  /// Starts on the trees that are lacking. Small ones are built at once, and all if it may wait.
  /// Says how many of the meshes still have none. Fails for one that cannot have any.
  std::size_t build(std::span<const Placement> placements, bool may_wait);

  struct Placed {
    std::uint32_t top = 0;   ///< The address of the tree of instances.
    std::size_t meshes = 0;  ///< That are built.
    /// For each placement, with only the mesh's part filled in. One that rays cannot meet has no triangles.
    std::vector<Instance> instances;
    std::vector<Bounds> bounds;
    std::uint32_t traced = 0;  ///< How many rays can meet.
  };
  /// After `build`: uploads the meshes that are new, and a tree of the instances whose meshes are built.
  /// Fails if the device has no room.
  Placed place(std::span<const Placement> placements);

  WGPUBuffer buffer() const { return buffer_; }
  /// How many meshes it has ever built.
  std::size_t builds() const { return builds_; }

 private:
  class Build;
  struct Entry {
    MeshRef mesh;
    std::shared_ptr<Build> build;  ///< Null once it is uploaded.
    MeshLayout layout;
    std::uint32_t address = 0;
    std::uint64_t last_used = 0;
    bool is_built = false;
  };

  void make_room(std::size_t words);
  void write(std::uint32_t address, std::span<const Word> words) const;

  const gpu::Context& context_;
  std::unordered_map<const Mesh*, Entry> meshes_;
  gpu::Buffer buffer_;
  std::size_t capacity_ = 0;  ///< In words.
  std::uint32_t used_ = 0;    ///< By meshes, live or not.
  std::uint64_t round_ = 0;
  std::size_t builds_ = 0;
  gpu::CompileQueue queue_;
};

}  // namespace lacquer::scene::rays
