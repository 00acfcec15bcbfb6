#pragma once

#include "scene/file/assets.h"

namespace lacquer::scene {

/// The materials of one version of a scene file.
class MaterialReader {
 public:
  /// Reads all the `[material.NAME]` tables, used or not.
  MaterialReader(const Field& root, Assets& assets);

  /// From the `material`, `layers`, `splat` and `params` of a `[[mesh]]`. Null if it has none of them.
  MaterialRef of_mesh(const Field& mesh) const;

 private:
  /// A name, a path or a table.
  MaterialRef read(const Field& given) const;
  MaterialRef read_table(const Field& table) const;
  MaterialRef read_standard(const Field& table) const;
  MaterialRef read_layers(const Field& mesh) const;
  MaterialRef with_params(const MaterialRef& material, const Field& table) const;

  Assets& assets_;
  std::map<std::string, MaterialRef> named_;  ///< By the name in lower case.
};

}  // namespace lacquer::scene
