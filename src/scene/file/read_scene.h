#pragma once

#include "scene/file/assets.h"
#include "scene/file/motion.h"

namespace lacquer::scene {

inline constexpr std::size_t max_scene_bytes = std::size_t{8} << 20;

/// One version of a scene file.
struct WrittenScene {
  Scene scene;
  std::vector<SceneFile::Origin> origins;
  CameraPath camera_path;
  std::vector<Mover> movers;
  SourceRef source;
  SourceRef look;  ///< Null if it names none.
};

WrittenScene read_scene(const SourceRef& source, Assets& assets);

/// Adds the objects of the `[[mesh]]` tables.
void read_meshes(const Field& root, Assets& assets, WrittenScene& written);

}  // namespace lacquer::scene
