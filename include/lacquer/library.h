#pragma once

#include <lacquer/effect.h>
#include <lacquer/image.h>
#include <lacquer/shader_backend.h>

#include <functional>

namespace lacquer {

using ImageRef = std::shared_ptr<const Image>;

struct LibraryDesc {
  /// Where `#import` looks for modules, after the built-in ones and the importing file's folder.
  std::vector<std::string> import_folders;
  /// Reads the files that image parameters name. The core has no codecs; lacquer::media has.
  std::function<Result<Image>(const std::string& path)> read_image;
  /// Languages besides WGSL, such as `glsl_backends()`. Later ones come before earlier ones.
  ShaderBackends backends;
};

/// Finds effects and images, and reads each of them once, or again when a Watcher sees it change. Copies share their
/// contents. Not thread-safe.
class Library {
 public:
  explicit Library(LibraryDesc desc = {});

  /// `use` is one of `names()`, or the path of a shader from `folder`.
  [[nodiscard]] Result<EffectRef> find(std::string_view use, const std::string& folder = {}) const;
  /// Makes a shader in any of the languages an effect. It takes the place of any other of that name.
  Result<EffectRef> add(const std::string& name, std::string text);
  /// Runs a shared library written against <lacquer/plugin.h>, and gives its effects. They take the place of built-in
  /// ones and earlier plugins' of their names. Nothing but this call ever loads a plugin.
  Result<std::vector<EffectRef>> load_plugin(const std::string& path);
  /// Of the built-in effects, the added ones and those of plugins, sorted.
  [[nodiscard]] std::vector<std::string> names() const;

  [[nodiscard]] Result<ImageRef> image(const std::string& path) const;

  struct State;
  /// For Lacquer's own use.
  [[nodiscard]] State& state() const { return *state_; }

 private:
  std::shared_ptr<State> state_;
};

}  // namespace lacquer
