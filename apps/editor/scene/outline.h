#pragma once

#include <map>

#include "editor/scene/lens.h"

namespace lacquer::editor {

/// Draws the contours of objects: the edges where a mesh turns away from the camera, or ends.
class Outliner {
 public:
  /// Those past a frame's share of edges get a box.
  void draw(const Lens& lens, std::span<const Object* const> objects);

 private:
  struct Edge {
    glm::vec3 from, to;
    glm::vec3 normal, other_normal;  ///< Of its two faces. An open edge's are opposite.
  };

  const std::vector<Edge>& edges_of(const MeshRef& mesh);

  std::map<MeshRef, std::vector<Edge>> edges_;
};

}  // namespace lacquer::editor
