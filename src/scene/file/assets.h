#pragma once

#include <lacquer/scene_file.h>

#include "base/field.h"
#include "base/paths.h"
#include "base/recent_cache.h"

namespace lacquer::scene {

/// What the versions of one scene file share, so that whatever is unchanged stays the same object.
class Assets {
 public:
  /// All that a material is made from: its text, and the textures and materials that this names.
  using Recipe = std::pair<std::string, std::vector<std::shared_ptr<const void>>>;

  explicit Assets(SceneFileDesc desc) : desc_(std::move(desc)) {}

  const SceneFileDesc& desc() const { return desc_; }
  const MaterialLibrary& materials() const { return desc_.materials; }
  const Library& library() const { return desc_.materials.library(); }

  /// Call it before reading a version,
  void begin() {
    triangles_ = 0;
    ++version_;
  }
  /// and this after reading a good one.
  void forget_unused();

  ModelRef primitive(Primitive shape, std::optional<int> segments, const Location& where);
  ModelRef model(const Field& path);
  MaterialRef material(const Recipe& recipe, const std::function<MaterialRef()>& make) {
    return materials_.get(recipe, make);
  }

 private:
  struct Shape {
    ModelRef model;
    std::uint64_t counted_in = 0;  ///< The latest version that uses it.
  };

  SceneFileDesc desc_;
  RecentCache<std::pair<Primitive, std::optional<int>>, Shape> primitives_;
  RecentCache<std::string, ModelRef> models_;  ///< Only keeps them alive: the library knows which are current.
  RecentCache<Recipe, MaterialRef> materials_;
  std::uint64_t version_ = 0;
  std::size_t triangles_ = 0;  ///< Of this version's distinct primitives.
};

}  // namespace lacquer::scene
