#pragma once

#include <lacquer/material.h>

#include "effects/library_state.h"
#include "materials/graph_file.h"

namespace lacquer {

/// Runs `read`, and then adds `paths()` to `files`, even if it has failed.
template <class Read, class Paths>
auto watching(FileVersions& files, const Read& read, const Paths& paths) {
  const auto note = [&] {
    for (const std::string& path : paths()) files.add(path);
  };
  try {
    auto made = read();
    note();
    return made;
  } catch (const Failure&) {
    note();
    throw;
  }
}

/// Where a MaterialLibrary finds things, and its part of the Library's cache.
struct Shelf {
  Library library;
  MaterialLibraryDesc desc;
  std::map<std::string, NodeTypeRef> added_nodes;
  std::string key_prefix;  ///< Starts the key of all that depends on the above.

  /// What `read(FileVersions&)` makes, or made before. `files` gains those that it read, even if it fails.
  template <class Read>
  auto cached(Library::State::Kind kind, const std::string& key, FileVersions& files, const Read& read) const {
    Library::State& state = library.state();
    return watching(
        files, [&] { return state.cached(kind, key, read); }, [&] { return state.assets[{kind, key}].files.paths(); });
  }

  TextureRef texture(const std::string& path, TextureRole role, TextureData::Kind kind, FileVersions& files) const;
  /// `files` gains the imports.
  std::vector<NodeTypeRef> nodes_in(const SourceRef& source, FileVersions& files) const;
};

/// The files around one material. Each that is read, or looked for in vain, is added to `files`.
/// An error that is the asker's fault has no place.
class Project {
 public:
  /// With no folder, there are no functions, and no nodes but the library's.
  Project(const Shelf& shelf, std::optional<std::string> folder, FileVersions& files)
      : shelf_(shelf), folder_(std::move(folder)), files_(files) {}

  NodeTypeRef node_type(const std::string& name);
  /// In order of name. Fails for a faulty file.
  std::vector<NodeTypeRef> node_types();
  NodeTypeRef custom_code(const std::string& statements);
  const GraphFile& function(const std::string& name);
  /// White for an empty path.
  TextureRef texture(const std::string& written, TextureRole role, TextureData::Kind kind);

  /// Where a path from the project's root leads, if there is such a file.
  std::optional<std::string> look_for(std::string written);
  /// The same, but it fails if there is not.
  std::string find(const std::string& written, std::string_view what);

 private:
  /// What the files of one kind hold, by name.
  template <class Item>
  struct Index {
    std::map<std::string, std::vector<std::pair<std::string, Item>>> items;  ///< Each with the path of its file.
    std::map<std::string, Diagnostic> faults;                                ///< By path.
  };
  using Nodes = Index<NodeTypeRef>;
  using Functions = Index<std::shared_ptr<const GraphFile>>;

  const Nodes& user_nodes();
  const Functions& functions();
  std::vector<std::string> files_in(const std::string& folder, std::string_view ending);
  std::map<std::string, NodeTypeRef> nodes_by_name();

  const Shelf& shelf_;
  std::optional<std::string> folder_;
  FileVersions& files_;
  std::optional<Nodes> user_nodes_;
  std::optional<Functions> functions_;
  std::map<std::string, NodeTypeRef> node_types_;
  std::map<std::string, NodeTypeRef> custom_code_;
};

/// The folder that holds a file; none for an empty path.
std::optional<std::string> folder_of(const std::string& path);

}  // namespace lacquer
