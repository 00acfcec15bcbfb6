#pragma once

#include <lacquer/space.h>
#include <lacquer/stack.h>

#include <any>

namespace lacquer {

class Renderer;
struct Frame;

/// What a volume says of one effect. All that it leaves out is inherited.
struct EffectOverride {
  std::string use;  ///< A name or a path, as for Library::find.
  std::vector<Setting> params;
  std::optional<float> weight;
  std::optional<bool> enabled;  ///< Not inherited: to name an effect switches it on.

  bool operator==(const EffectOverride&) const = default;
};

/// A part of the world with a look of its own.
struct Volume {
  enum class Shape { box, sphere };

  std::uint64_t id = 0;  ///< Unique. Of two volumes of one priority, the higher id wins.
  std::string name;
  Shape shape = Shape::box;
  Transform transform;
  Vec3 half_extents{1, 1, 1};  ///< Of a box, before the transform's scale.
  float radius = 1;            ///< Of a sphere, which stays round: the largest of the scales counts.
  int priority = 0;
  float blend_distance = 0;  ///< In world units from the surface inward, over which the weight rises from 0 to 1.
  std::string profile;       ///< The path of a look, whose entries come before `effects`. May be empty.
  /// The nth mention of an effect, here or in the profile, is about the project's nth entry of that effect.
  std::vector<EffectOverride> effects;

  bool operator==(const Volume&) const = default;
};

/// From 0, outside and on the surface, to 1.
[[nodiscard]] float weight_of(const Volume& volume, Vec3 point);

struct Contributor {
  std::uint64_t id = 0;
  float weight = 0;

  bool operator==(const Contributor&) const = default;
};

/// The effects for one camera. Keep it from frame to frame: it is then brought up to date in place.
struct ActiveProfile {
  Stack stack;  ///< Its entries keep their ids, and so their history. The next `resolve` undoes any change to it.
  std::vector<Contributor> contributors;  ///< In the order that they were applied.
  std::any cache;                         ///< For Lacquer's own use.
};

/// The volumes of a world. Needs no device and no renderer.
class Volumes {
 public:
  explicit Volumes(Library library = Library());
  ~Volumes();
  Volumes(const Volumes& other);
  Volumes(Volumes&&) noexcept;
  Volumes& operator=(Volumes other) noexcept;

  /// Adds the volume, or replaces the one with its id. Changes nothing if it fails. Cheap enough for every frame
  /// if the profile and the effects stay the same.
  Result<> set(Volume volume);
  void remove(std::uint64_t id);
  /// Null if there is none. Good until that volume is removed.
  [[nodiscard]] const Volume* find(std::uint64_t id) const;
  /// By id.
  [[nodiscard]] std::vector<const Volume*> all() const;

  /// Blends the volumes around `camera` over the project's look. Effects that only other volumes have are in the
  /// result too, at no weight, so that a Renderer compiles them ahead.
  void resolve(const Stack& look, Vec3 camera, ActiveProfile& profile) const;

  /// Stacks that cameras may get, each of which fuses into other passes; those that take fewer volumes come first.
  [[nodiscard]] std::vector<Stack> reachable(const Stack& look, std::size_t limit = 32) const;
  /// For load time: Renderer::prepare for each of those. No walk then waits, and few frames are unfused.
  Result<> prepare(Renderer& renderer, const Stack& look, const Frame& frame) const;

  [[nodiscard]] const Library& library() const;
  /// For a Watcher, as Stack's are.
  Reload refresh();
  [[nodiscard]] std::uint64_t revision() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

struct LookAndVolumes {
  Stack look;
  Volumes volumes;
};
/// Reads the `look`, `[[effect]]` and `[[volume]]` of a TOML file, such as a scene, and passes over the rest.
[[nodiscard]] Result<LookAndVolumes> load_volumes(const std::string& path, const Library& library = Library());

}  // namespace lacquer
