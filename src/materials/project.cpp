#include "materials/project.h"

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "base/paths.h"
#include "base/text.h"
#include "materials/structural_nodes.h"
#include "materials/texture_file.h"

namespace lacquer {
namespace {

namespace fs = std::filesystem;
using Kind = Library::State::Kind;

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
  return std::views::keys(map) | std::ranges::to<std::vector<std::string>>();
}

/// Whether a file that cannot be read may have been meant to declare the name.
bool mentions(const std::string& path, const std::string& name) {
  return capture([&] { return read_source(path)->text.contains("@node " + name); }).value_or(false);
}

}  // namespace

std::optional<std::string> folder_of(const std::string& path) {
  if (path.empty()) return std::nullopt;
  const fs::path folder = fs::path(path).parent_path();
  return folder.empty() ? "." : folder.string();
}

TextureRef Shelf::texture(const std::string& path, TextureRole role, TextureData::Kind kind,
                          FileVersions& files) const {
  std::error_code ignored;
  const std::string key = fmt::format("\ntexture {} {} {}", std::to_underlying(role), std::to_underlying(kind),
                                      fs::absolute(path, ignored).lexically_normal().string());
  return cached(Kind::image, key, files, [&](FileVersions& own) {
    own.add(path);
    return read_texture(path, role, kind, library.state().desc);
  });
}

std::vector<NodeTypeRef> Shelf::nodes_in(const SourceRef& source, FileVersions& files) const {
  std::vector<std::string> imported;
  const wgsl::ReadOptions options{.import_folders = library.state().desc.import_folders, .dependencies = &imported};
  std::vector<NodeTypeRef> types =
      watching(files, [&] { return read_nodes(source, options); }, [&] { return imported; });
  for (const NodeTypeRef& type : types)
    if (structural_node(type->name) || type->name.starts_with("output/"))
      fail(Code::contract, type->code->function->where,
           fmt::format("'{}' is the compiler's own, so no file can declare it", type->name));
  return types;
}

std::vector<std::string> Project::files_in(const std::string& folder, std::string_view ending) {
  files_.add(folder);
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = to_lower(entry->path().filename().string());
    if (name.ends_with(ending) && !name.starts_with('.')) paths.push_back(entry->path().string());
  }
  std::ranges::sort(paths);
  return paths;
}

const Project::Nodes& Project::user_nodes() {
  if (user_nodes_) return *user_nodes_;
  std::vector<std::string> folders = shelf_.desc.node_folders;
  if (folder_) folders.push_back(*folder_);
  Nodes all;
  for (const std::string& folder : folders) {
    Nodes here;
    for (const std::string& path : files_in(folder, ".node.wgsl")) {
      const auto read = [&](FileVersions& own) {
        return std::make_shared<const std::vector<NodeTypeRef>>(shelf_.nodes_in(own.read_source(path), own));
      };
      const Result<> added = capture([&] {
        const auto types = shelf_.cached(Kind::material, "nodes " + path, files_, read);
        for (const NodeTypeRef& type : *types) here.items[type->name].emplace_back(path, type);
      });
      if (!added) all.faults[path] = added.error();
    }
    here.items.merge(all.items);  // A later folder hides an earlier one.
    all.items = std::move(here.items);
  }
  return user_nodes_.emplace(std::move(all));
}

std::map<std::string, NodeTypeRef> Project::nodes_by_name() {
  std::map<std::string, NodeTypeRef> all = shelf_.added_nodes;
  for (const auto& [name, declarations] : user_nodes().items) all.try_emplace(name, declarations[0].second);
  for (const std::vector<NodeTypeRef>& own : {structural_nodes(), builtin_nodes()})
    for (const NodeTypeRef& type : own) all.try_emplace(type->name, type);
  return all;
}

std::vector<NodeTypeRef> Project::node_types() {
  if (!user_nodes().faults.empty()) throw Failure(user_nodes().faults.begin()->second);
  return std::views::values(nodes_by_name()) | std::ranges::to<std::vector>();
}

NodeTypeRef Project::node_type(const std::string& name) {
  NodeTypeRef& type = node_types_[name];
  if (!type) type = shelf_.added_nodes.contains(name) ? shelf_.added_nodes.at(name) : structural_node(name);
  if (type) return type;

  const Nodes& nodes = user_nodes();
  for (const auto& [path, fault] : nodes.faults)
    if (mentions(path, name)) throw Failure(fault);
  if (const auto found = nodes.items.find(name); found != nodes.items.end()) {
    const auto& declarations = found->second;
    if (declarations.size() == 1) return type = declarations[0].second;
    fail(Code::contract, {}, fmt::format("both {} and {} declare it", declarations[0].first, declarations[1].first));
  }
  type = builtin_node(name);
  if (type) return type;
  if (!nodes.faults.empty()) throw Failure(nodes.faults.begin()->second);
  fail(Code::unknown_name, {}, fmt::format("there is no node type '{}'", name),
       suggest(name, keys_of(nodes_by_name())));
}

NodeTypeRef Project::custom_code(const std::string& statements) {
  NodeTypeRef& type = custom_code_[statements];
  return type ? type : type = custom_code_node(statements);
}

const Project::Functions& Project::functions() {
  if (functions_) return *functions_;
  Functions all;
  for (const std::string& path : folder_ ? files_in(*folder_, ".material_function") : std::vector<std::string>()) {
    const auto read = [&](FileVersions& own) {
      return std::make_shared<const GraphFile>(read_graph_file(own.read_source(path, max_material_bytes)));
    };
    const Result<> added = capture([&] {
      const auto file = shelf_.cached(Kind::material, "function " + path, files_, read);
      if (file->contents.kind != MaterialFile::Kind::function)
        fail_in(Code::contract, path, R"(a function's file holds a "name" and a "graph")");
      all.items[file->contents.function_name].emplace_back(path, file);
    });
    if (!added) all.faults[path] = added.error();
  }
  return functions_.emplace(std::move(all));
}

const GraphFile& Project::function(const std::string& name) {
  const Functions& all = functions();
  const auto found = all.items.find(name);
  if (found == all.items.end()) {
    if (!all.faults.empty()) throw Failure(all.faults.begin()->second);
    const std::string hint = suggest(name, keys_of(all.items));
    fail(Code::unknown_name, {}, fmt::format("there is no material function '{}'", name),
         hint.empty() ? "functions are the .material_function files in the material's folder" : hint);
  }
  const auto& files = found->second;
  if (files.size() > 1)
    fail(Code::contract, {}, fmt::format("both {} and {} are the function '{}'", files[0].first, files[1].first, name));
  return *files[0].second;
}

std::optional<std::string> Project::look_for(std::string written) {
  written = portable(written);
  std::vector<fs::path> roots;
  if (!shelf_.desc.project_root.empty())
    roots.emplace_back(shelf_.desc.project_root);
  else if (folder_)
    roots = folders_at_and_above(*folder_);
  roots.emplace_back();
  for (const fs::path& root : roots)
    if (is_file(root / written)) return (root / written).string();
  if (!written.contains('\0'))
    for (const fs::path& root : roots) files_.add((root / written).string());
  return std::nullopt;
}

std::string Project::find(const std::string& written, std::string_view what) {
  if (std::optional<std::string> path = look_for(written)) return *std::move(path);
  const std::string& root = shelf_.desc.project_root;
  fail(Code::io, {}, fmt::format("there is no {} '{}'", what, written),
       root.empty() ? "a path starts from the material's folder, or from one above it"
                    : fmt::format("a path starts from the project's root, {}", root));
}

TextureRef Project::texture(const std::string& written, TextureRole role, TextureData::Kind kind) {
  return written.empty() ? white_texture(kind) : shelf_.texture(find(written, "texture"), role, kind, files_);
}

}  // namespace lacquer
