#pragma once

#include <lacquer/mesh.h>

namespace lacquer {

/// The triangles of a glTF 2 file's scene (`.gltf` or `.glb`) at rest, with their materials. Points, lines, cameras,
/// lights and animation are left out. It is in lacquer::models, and suits SceneFileDesc::read_model.
[[nodiscard]] Result<ModelRef> read_model(const std::string& path, const MaterialLibrary& materials);

}  // namespace lacquer
