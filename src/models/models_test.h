#pragma once

#include <filesystem>
#include <vector>

namespace lacquer::testing {

/// The glTF files of Debian's assimp-testmodels, good and bad. None if it is not installed.
inline std::vector<std::filesystem::path> outside_models() {
  std::vector<std::filesystem::path> paths;
  for (const char* folder : {"/usr/share/assimp/models/glTF", "/usr/share/assimp/models/glTF2"}) {
    std::error_code absent;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent))
      if (entry.path().extension() == ".gltf" || entry.path().extension() == ".glb") paths.push_back(entry.path());
  }
  return paths;
}

}  // namespace lacquer::testing
