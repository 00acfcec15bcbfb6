#pragma once

#include <map>

#include "base/field.h"

namespace lacquer::models {

/// A `.gltf` or `.glb` file, of version 2.
class GltfFile {
 public:
  explicit GltfFile(const std::string& path);

  const std::string& path() const { return root_.where().source->name; }
  const Field& root() const { return root_; }
  /// The data chunk of a `.glb`, which is its first buffer.
  std::string_view binary() const { return binary_; }

  /// One of the root's arrays, such as "nodes". Empty if there is none.
  std::span<const Field> list(std::string_view key) const;
  /// The item of such an array that `index` refers to.
  const Field& item(std::string_view key, const Field& index) const;

  /// The file that a buffer or an image is in. Nothing if it is within this one.
  std::optional<std::string> file_of(const Field& holder) const;

 private:
  std::string binary_;
  Field root_;
  std::map<std::string_view, std::vector<Field>> lists_;
};

/// A `.glb` of these chunks.
std::string pack_glb(std::string json, std::string_view binary);

/// The items of an array that may be left out.
std::vector<Field> items_of(const Field& object, std::string_view key);
std::uint64_t whole_or(const Field& object, std::string_view key, std::uint64_t otherwise);

}  // namespace lacquer::models
