#pragma once

#include <lacquer/scene.h>

#include <span>

namespace lacquer::scene {

/// A mesh of an object, as one frame draws it.
struct Part {
  MeshRef mesh;          ///< Has at least one triangle.
  MaterialRef material;  ///< Null for plain white.
  Mat4 world;            ///< From the mesh's space.
  Mat4 previous;         ///< The same in the frame before, or `world` for a part that is new.
  bool casts_shadow = true;
  std::uint64_t object = 0;          ///< Its object's id,
  std::uint32_t index = 0;           ///< and its place in that object's model.
  std::optional<std::uint32_t> was;  ///< Its place in the list of the frame before.
};

/// Whether its material does.
bool uses_time(const Part& part);

/// The parts of a scene's objects, followed from one frame of a view to the next.
class PartList {
 public:
  /// Fails, and changes nothing, for an object with no model, or with a transform that is not finite.
  void update(std::span<const Object> objects);
  /// For a cut: nothing will seem to have moved in the next frame.
  void forget_motion() { cut_ = true; }

  std::span<const Part> parts() const { return parts_; }
  /// Whether the last update added, removed, moved or reordered a part, or gave one another mesh or material.
  bool changed() const { return changed_; }
  /// Goes up with each update after which any part differs, if only in its `previous`.
  std::uint64_t revision() const { return revision_; }

 private:
  std::vector<Part> parts_;
  std::vector<Part> spare_;  ///< Filling an old list again spares the counts of references that stay the same.
  std::uint64_t revision_ = 0;
  bool changed_ = true;
  bool cut_ = false;
};

}  // namespace lacquer::scene
