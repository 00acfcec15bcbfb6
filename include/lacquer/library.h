#pragma once

#include <lacquer/effect.h>
#include <lacquer/image.h>

#include <functional>

namespace lacquer {

using ImageRef = std::shared_ptr<const Image>;

struct LibraryDesc {
  /// Where `#import` looks for modules, after the built-in ones and the importing file's folder.
  std::vector<std::string> import_folders;
  /// Reads the files that image parameters name. The core has no codecs; lacquer::media has.
  std::function<Result<Image>(const std::string& path)> read_image;
};

/// Finds effects and images, and reads each of them once. Copies share their contents. Not thread-safe.
class Library {
 public:
  explicit Library(LibraryDesc desc = {});

  /// `use` is the name of a built-in or added effect, or the path of a shader from `folder`.
  [[nodiscard]] Result<EffectRef> find(std::string_view use, const std::string& folder = {}) const;
  /// Makes WGSL text an effect. It takes the place of any other of that name.
  Result<EffectRef> add(const std::string& name, std::string wgsl);
  /// Of the built-in and added effects, sorted.
  [[nodiscard]] std::vector<std::string> names() const;

  [[nodiscard]] Result<ImageRef> image(const std::string& path) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace lacquer
