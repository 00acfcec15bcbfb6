#pragma once

#include <deque>
#include <filesystem>
#include <set>
#include <unordered_map>

#include "shader/wgsl/reader.h"
#include "shader/wgsl/syntax.h"

namespace lacquer::wgsl {

struct File;

/// A declaration at the top level of a file. Both are null for a name that has none.
struct Item {
  File* file = nullptr;
  const syntax::Declaration* declaration = nullptr;
};

struct File {
  SourceRef source;
  std::filesystem::path folder;  ///< Empty if it is not on disk.
  syntax::Unit unit;
  std::vector<Location> comments;
  std::unordered_map<std::string_view, Item> items;    ///< Its own, and those that it imports by name.
  std::unordered_map<std::string_view, Path> modules;  ///< The prefixes that its imports give short names to.
  std::set<const File*> opened;                        ///< Those that it imports whole.
};

/// The files of one shader: finds and parses them, and says what their names refer to.
class Imports {
 public:
  Imports(const SourceRef& root, const ReadOptions& options);

  File& root() { return files_.front(); }
  /// Fails if a qualified name is not found.
  Item find(File& from, const syntax::Use& use);

 private:
  /// Sources by their `#define_import_path`.
  using Index = std::multimap<std::string, SourceRef, std::less<>>;

  File& load(const SourceRef& source, const Location& wanted_at);
  void add_import(File& file, const Import& import);
  Item item_at(File& from, const Path& path, const Location& where);
  File& file_at(const File& from, std::string_view quoted, const Location& where);
  /// Null if no module has that name.
  File* module_named(const File& from, const std::string& name, const Location& where);
  /// The first module index, in order of search, for which `has` is true.
  template <class Predicate>
  const Index* search(const File& from, const Predicate& has);
  const Index& index_of(const std::filesystem::path& folder);
  void depend_on(const std::filesystem::path& path);

  const ReadOptions& options_;
  Defines defines_;
  std::deque<File> files_;
  std::map<std::string, File*> by_identity_;
  std::map<const Source*, File*> by_source_;
  std::map<std::pair<const File*, std::string_view>, File*> by_quoted_path_;
  std::map<std::filesystem::path, Index> indexes_;
  std::vector<const File*> loading_;
  std::set<std::filesystem::path> noted_;
};

}  // namespace lacquer::wgsl
