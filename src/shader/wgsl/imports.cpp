#include "shader/wgsl/imports.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/embedded.h"
#include "base/failure.h"
#include "base/text.h"
#include "shader/limits.h"

namespace lacquer::wgsl {
namespace {

namespace fs = std::filesystem;
using Index = std::multimap<std::string, SourceRef, std::less<>>;

void add_to(Index& index, const SourceRef& source) {
  const std::vector<std::string> paths = import_paths_of(source->text);
  for (const std::string& path : std::set(paths.begin(), paths.end())) index.emplace(path, source);
}

const Index& library_index() {
  static const Index library = [] {
    Index index;
    for (const EmbeddedFile& file : embedded_files())
      if (file.name.starts_with("lib/")) add_to(index, embedded_source(file.name));
    return index;
  }();
  return library;
}

/// The same for every path that leads to one file.
std::string identity_of(const Source& source) {
  std::error_code error;
  const fs::path canonical = source.on_disk ? fs::canonical(source.name, error) : fs::path();
  return canonical.empty() ? source.name : canonical.string();
}

std::string spell(std::span<const std::string_view> path) { return fmt::format("{}", fmt::join(path, "::")); }

bool is_quoted(std::string_view segment) { return segment.starts_with('"'); }

void add_item(File& file, std::string_view name, Item item, const Location& where) {
  const auto [entry, is_new] = file.items.emplace(name, item);
  if (is_new || entry->second.declaration == item.declaration) return;
  const bool is_own = entry->second.file == &file;
  fail(Code::type, where, fmt::format("'{}' is already {}", name, is_own ? "declared in this file" : "imported"),
       item.file == &file ? "" : "give the import another name with 'as'");
}

}  // namespace

Imports::Imports(const SourceRef& root, const ReadOptions& options)
    : options_(options), defines_(options.defines.begin(), options.defines.end()) {
  load(root, {});
}

File& Imports::load(const SourceRef& source, const Location& wanted_at) {
  const auto known = by_source_.find(source.get());
  File*& slot = known != by_source_.end() ? known->second : by_identity_[identity_of(*source)];
  if (slot) {
    const auto first = std::ranges::find(loading_, slot);
    if (first == loading_.end()) return *slot;
    std::string chain;
    for (const File* link : std::span(first, loading_.end())) chain += link->source->name + " -> ";
    fail(Code::import, wanted_at, fmt::format("the imports form a cycle: {}{}", chain, slot->source->name));
  }
  if (loading_.size() > limits::import_depth)
    fail(Code::limit, wanted_at, fmt::format("imports nest more than {} deep", limits::import_depth));
  if (files_.size() > limits::imported_files)
    fail(Code::limit, wanted_at, fmt::format("a shader may import {} files", limits::imported_files));

  File& file = files_.emplace_back(source);
  slot = by_source_[source.get()] = &file;
  if (source->on_disk) file.folder = fs::path(source->name).parent_path();
  if (source->on_disk && file.folder.empty()) file.folder = ".";

  // The root's `#define`s hold in every file, and those of the others only in their own.
  std::optional<Defines> own;
  Preprocessed text = preprocess(source, files_.size() == 1 ? defines_ : own.emplace(defines_));
  file.comments = std::move(text.comments);
  file.unit = syntax::parse(source, text.tokens);
  for (const syntax::Declaration& declaration : file.unit.declarations) {
    const syntax::Binding& head = declaration.head;
    if (!head.name.empty()) add_item(file, head.name, {&file, &declaration}, Location{source}.of(head.span));
  }
  loading_.push_back(&file);
  for (const Import& import : text.imports) add_import(file, import);
  loading_.pop_back();
  return file;
}

void Imports::add_import(File& file, const Import& import) {
  const Location where = Location{file.source}.of(import.span);
  const Path& path = import.path;
  const std::string_view name = import.alias.empty() ? path.back() : import.alias;
  if (is_quoted(path.back())) {
    const File& imported = file_at(file, path.back(), where);
    // With no `as`, all that the file declares can be named directly.
    file.modules[name] = path;
    if (import.alias.empty() && file.opened.insert(&imported).second)
      file.items.insert(imported.items.begin(), imported.items.end());
    return;
  }
  const std::string spelled = spell(path);
  const auto has_inner_modules = [prefix = spelled + "::"](const Index& index) {
    const auto next = index.lower_bound(prefix);
    return next != index.end() && next->first.starts_with(prefix);
  };
  // An item of the library is settled first, so that importing one never has to look through a folder.
  const bool is_item = is_quoted(path[0]) || (!library_index().contains(spelled) &&
                                              library_index().contains(spell(std::span(path).first(path.size() - 1))));
  if (!is_item && (module_named(file, spelled, where) || search(file, has_inner_modules))) {
    file.modules[name] = path;
  } else {
    add_item(file, name, item_at(file, path, where), where);
  }
}

Item Imports::find(File& from, const syntax::Use& use) {
  if (use.path.size() == 1) {
    const auto found = from.items.find(use.path[0]);
    return found == from.items.end() ? Item{} : found->second;
  }
  const auto prefix = from.modules.find(use.path[0]);
  Path path = prefix == from.modules.end() ? Path{use.path[0]} : prefix->second;
  path.insert(path.end(), use.path.begin() + 1, use.path.end());
  return item_at(from, path, Location{from.source}.of(use.span));
}

Item Imports::item_at(File& from, const Path& path, const Location& where) {
  const std::string name = spell(std::span(path).first(std::max<std::size_t>(path.size() - 1, 1)));
  const File* module =
      is_quoted(path[0]) && path.size() == 2 ? &file_at(from, path[0], where) : module_named(from, name, where);
  std::vector<std::string> known;
  if (!module) {
    search(from, [&](const Index& index) {
      for (const auto& [each, source] : index) known.push_back(each);
      return false;
    });
    std::string hint = suggest(spell(path), known);
    if (!hint.starts_with("did")) hint = suggest(name, known);
    fail(Code::import, where, fmt::format("no module provides '{}'", spell(path)), hint);
  }
  const auto found = module->items.find(path.back());
  if (found != module->items.end()) return found->second;
  for (const auto& [each, item] : module->items) known.emplace_back(each);
  std::ranges::sort(known);
  fail(Code::import, where, fmt::format("{} has no '{}'", name, path.back()), suggest(path.back(), known));
}

File& Imports::file_at(const File& from, std::string_view quoted, const Location& where) {
  File*& known = by_quoted_path_[{&from, quoted}];
  if (known) return *known;
  std::vector<fs::path> folders(options_.import_folders.begin(), options_.import_folders.end());
  if (!from.folder.empty()) folders.insert(folders.begin(), from.folder);
  std::vector<std::string> tried;
  for (const fs::path& folder : folders) {
    const fs::path relative = quoted.substr(1, quoted.size() - 2);
    const fs::path path = folder == "." ? relative : folder / relative;
    depend_on(path);
    std::error_code error;
    tried.push_back(path.string());
    if (!fs::is_regular_file(path, error)) continue;
    const auto loaded = by_identity_.find(identity_of({.name = path.string(), .on_disk = true}));
    known = &load(loaded == by_identity_.end() ? read_source(path.string()) : loaded->second->source, where);
    return *known;
  }
  fail(Code::import, where, fmt::format("there is no file {}", quoted),
       tried.empty() ? "this shader is not in a folder, and no import folders are set" : "looked for " + join(tried));
}

template <class Predicate>
const Imports::Index* Imports::search(const File& from, const Predicate& has) {
  if (has(library_index())) return &library_index();
  if (!from.folder.empty() && has(index_of(from.folder))) return &index_of(from.folder);
  for (const std::string& folder : options_.import_folders)
    if (has(index_of(folder))) return &index_of(folder);
  return nullptr;
}

File* Imports::module_named(const File& from, const std::string& name, const Location& where) {
  const Index* index = search(from, [&](const Index& each) { return each.contains(name); });
  if (!index) return nullptr;
  const auto [first, end] = index->equal_range(name);
  if (const auto second = std::next(first); second != end) {
    fail(Code::import, where,
         fmt::format("both {} and {} define the module '{}'", first->second->name, second->second->name, name));
  }
  return &load(first->second, where);
}

const Imports::Index& Imports::index_of(const fs::path& folder) {
  const auto [entry, is_new] = indexes_.try_emplace(folder);
  if (!is_new) return entry->second;
  std::set<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator each(folder, error); !error && each != fs::directory_iterator(); each.increment(error)) {
    std::error_code unreadable;
    if (equal_ignoring_case(each->path().extension().string(), ".wgsl") && each->is_regular_file(unreadable))
      paths.insert(folder == "." ? each->path().filename() : each->path());
  }
  for (const fs::path& path : paths) {
    depend_on(path);
    // A file that cannot be read is no module, and no fault of this shader's.
    if (const auto source = capture([&] { return read_source(path.string()); })) add_to(entry->second, *source);
  }
  return entry->second;
}

void Imports::depend_on(const fs::path& path) {
  if (options_.dependencies && noted_.insert(path).second) options_.dependencies->push_back(path.string());
}

}  // namespace lacquer::wgsl
