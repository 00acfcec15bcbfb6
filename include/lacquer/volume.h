#pragma once

#include <lacquer/space.h>
#include <lacquer/stack.h>

namespace lacquer {

/// What a volume says of one effect. All that it leaves out is inherited.
struct EffectOverride {
  std::string use;  ///< A name or a path, as for Library::find.
  std::vector<Setting> params;
  std::optional<float> weight;
  std::optional<bool> enabled;
};

/// A part of the world with a look of its own.
struct Volume {
  enum class Shape { box, sphere };

  std::uint64_t id = 0;  ///< Unique. Of two volumes of one priority, the higher id wins.
  std::string name;
  Shape shape = Shape::box;
  Transform transform;
  Vec3 half_extents{1, 1, 1};  ///< Of a box, before the transform's scale.
  float radius = 1;            ///< Of a sphere.
  int priority = 0;
  float blend_distance = 0;  ///< In world units from the surface inward, over which the weight rises from 0 to 1.
  std::string profile;       ///< The path of a look, whose entries come before `effects`. May be empty.
  std::vector<EffectOverride> effects;
};

struct Contributor {
  std::uint64_t id = 0;
  float weight = 0;
};

/// The effects for one camera. Keep it from frame to frame, so that they keep their history.
struct ActiveProfile {
  Stack stack;
  std::vector<Contributor> contributors;  ///< In the order that they were applied.
};

/// The volumes of a world. Needs no device and no renderer.
class Volumes {
 public:
  explicit Volumes(Library library = Library());
  ~Volumes();
  Volumes(const Volumes& other);
  Volumes(Volumes&&) noexcept;
  Volumes& operator=(Volumes other) noexcept;

  /// Adds the volume, or replaces the one with its id. Changes nothing if it fails.
  Result<> set(Volume volume);
  void remove(std::uint64_t id);
  /// By id.
  [[nodiscard]] std::vector<const Volume*> all() const;

  /// Blends the volumes around `camera` over the project's look. Effects that only other volumes have are in the
  /// result too, at no weight, so that a Renderer compiles them ahead.
  void resolve(const Stack& look, Vec3 camera, ActiveProfile& profile) const;

  /// For a Watcher, as Stack's are.
  Reload refresh();
  [[nodiscard]] std::uint64_t revision() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lacquer
