#pragma once

#include <lacquer/mesh.h>

namespace lacquer {

/// The triangles of a glTF 2 file's scene (`.gltf` or `.glb`) at rest, with their materials. Cameras and lights are
/// left out; so, with a warning, are points, lines, skins, morph targets and animation. It is in lacquer::models, and
/// suits SceneFileDesc::read_model.
[[nodiscard]] Result<ModelRef> read_model(const std::string& path, const MaterialLibrary& materials);

}  // namespace lacquer
