#pragma once

#include <lacquer/library.h>

#include <map>

#include "base/file_versions.h"

namespace lacquer {

/// A library never reads ahead. When files change it forgets what it made of them, and stacks ask again; so the last
/// good version of anything is the one that a stack holds.
struct Library::State {
  enum class Kind { effect, image, text, model, material, quad_shader };

  /// What a file was made into. One that could not be read has an asset too, so that it is watched.
  struct Asset {
    FileVersions files;
    std::weak_ptr<const void> value;
    std::shared_ptr<const void> kept;  ///< Null for an image or a model, which is too large to outlive its users.
  };

  struct Plugin {
    std::string path;
    FileVersions files;
    std::vector<EffectRef> effects;   ///< Of the last build that loaded.
    std::optional<Diagnostic> error;  ///< Of the last build, if it did not.
  };

  /// What `read(FileVersions&)` makes, or made before.
  template <class Read, class Ref = std::invoke_result_t<Read, FileVersions&>>
  Ref cached(Kind kind, const std::string& path, const Read& read) {
    Asset& asset = assets[{kind, path}];
    if (const auto known = asset.value.lock()) return std::static_pointer_cast<typename Ref::element_type>(known);
    if (!asset.files.changes().empty()) ++revision;  // Others may be waiting for it, and no watcher will see this.
    ++reads;
    asset = {};
    Ref made = read(asset.files);
    asset.value = made;
    if (kind != Kind::image && kind != Kind::model) asset.kept = made;
    return made;
  }

  EffectRef load(std::string name, const SourceRef& source, FileVersions& files) const;
  /// Null if there is none.
  EffectRef named(const std::string& name);
  EffectRef effect_in(const std::string& path);
  /// Notes that `find(use)` gives the effect, and will give its later versions.
  EffectRef found_by(std::string use, EffectRef effect);
  /// Empty for an effect that this library did not make.
  std::string use_of(const EffectRef& effect) const;

  void reload(Plugin& plugin);

  /// Of all that has been read, or looked for.
  std::vector<const FileVersions*> files() const;
  /// Forgets all that was made from one of these files, and loads plugins again.
  void forget(const FileStamps& changed);

  LibraryDesc desc;
  std::map<std::string, EffectRef> builtins;  ///< Null until read.
  std::map<std::string, EffectRef> added;
  std::vector<Plugin> plugins;
  std::map<std::pair<Kind, std::string>, Asset> assets;
  std::map<std::weak_ptr<const Effect>, std::string, std::owner_less<>> uses;
  std::uint64_t revision = 0;  ///< Goes up when asking again may give something else.
  std::uint64_t reads = 0;     ///< Goes up when `files()` may have grown.
};

}  // namespace lacquer
