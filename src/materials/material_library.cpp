#include <lacquer/material.h>

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "base/text.h"
#include "materials/code_material.h"
#include "materials/compile_graph.h"
#include "materials/precompiled.h"
#include "materials/programs.h"
#include "materials/standard.h"
#include "materials/terrain.h"

namespace lacquer {
namespace {

namespace fs = std::filesystem;
using Kind = Library::State::Kind;

/// Instances that each have the next as their master.
constexpr std::size_t max_instance_depth = 32;

bool is_graph_path(const std::string& path) {
  return to_lower(fs::path(path).extension().string()).starts_with(".material");
}

/// An override that names no parameter is left over from an earlier master, and is ignored.
MaterialRef make_instance(const Material& master, const MaterialFile& file, const std::string& path) {
  Material instance = master;
  instance.name = fs::path(path).stem().string();
  instance.path = path;
  for (std::size_t i = 0; i < instance.params.size(); ++i) {
    const Param& param = instance.params[i];
    if (const auto given = file.overrides.find(param.name); given != file.overrides.end())
      instance.values[i] = unwrap(coerce(param, numbers_for(param.type, given->second)));
  }
  return std::make_shared<const Material>(std::move(instance));
}

}  // namespace

struct MaterialLibrary::State {
  State(Library library, MaterialLibraryDesc desc)
      : shelf{std::move(library), std::move(desc)}, revision(shelf.library.state().revision) {
    static std::atomic<std::uint64_t> count = 0;
    shelf.key_prefix = fmt::format("material {} ", ++count);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { forget_materials(); }

  void forget_materials() const {
    std::erase_if(shelf.library.state().assets, [&](const auto& asset) {
      return asset.first.first == Kind::material && asset.first.second.starts_with(shelf.key_prefix);
    });
  }

  /// `instances` are the files that wait for this one as their master.
  MaterialRef find(const std::string& path, FileVersions& files, const std::vector<std::string>& instances = {}) {
    return shelf.cached(Kind::material, shelf.key_prefix + path, files, [&](FileVersions& own) {
      if (!is_graph_path(path)) return programs.finish(draft_code(own.read_source(path), shelf, own));
      const GraphFile file = read_graph_file(own.read_source(path, max_material_bytes));
      if (file.contents.kind == MaterialFile::Kind::function)
        fail_in(Code::contract, path, "this is a function, not a material", "use it from a function/call node");
      if (file.contents.kind == MaterialFile::Kind::master) return compile(file.contents.graph, path, &file, own);
      return make_instance(*find_master(file, path, own, instances), file.contents, path);
    });
  }

  MaterialRef find_master(const GraphFile& file, const std::string& path, FileVersions& files,
                          std::vector<std::string> instances) {
    const Location where = file.root.at("master").where();
    Project project(shelf, folder_of(path), files);
    const std::string master = unwrap(capture([&] { return project.find(file.contents.master, "master"); }), where);
    instances.push_back(path);
    const auto is_master = [&](const std::string& each) {
      std::error_code ignored;
      return fs::equivalent(each, master, ignored);
    };
    if (std::ranges::any_of(instances, is_master))
      fail(Code::contract, where, fmt::format("instances form a cycle: {} -> {}", join(instances, " -> "), master));
    if (instances.size() > max_instance_depth)
      fail(Code::limit, where, fmt::format("over {} instances each have the next as their master", max_instance_depth));
    return find(master, files, instances);
  }

  MaterialRef compile(const MaterialGraph& graph, const std::string& path, const GraphFile* file, FileVersions& files,
                      std::optional<GraphFault>* fault = nullptr) {
    Project project(shelf, folder_of(path), files);
    Netlist netlist(graph, path, file, project, fault);
    const MaterialRef compiled = programs.finish(draft_graph(netlist, project));
    const std::optional<std::string> shader =
        graph.wgsl_path.empty() ? std::nullopt : project.look_for(graph.wgsl_path);
    const SourceRef text = shader ? capture([&] { return files.read_source(*shader); }).value_or(nullptr) : nullptr;
    std::optional<Draft> tuned = text ? draft_precompiled(*compiled, text) : std::nullopt;
    return tuned ? programs.finish(*std::move(tuned)) : compiled;
  }

  Shelf shelf;
  Programs programs;
  std::map<std::string, std::weak_ptr<const Material>> found;  ///< What `find` last gave for each path.
  std::uint64_t revision;                                      ///< Of the library, at the last refresh.
};

MaterialLibrary::MaterialLibrary(Library library, MaterialLibraryDesc desc)
    : state_(std::make_shared<State>(std::move(library), std::move(desc))) {}

Result<MaterialRef> MaterialLibrary::find(const std::string& path) const {
  std::weak_ptr<const Material>& last = state_->found[path];
  return capture([&] {
    FileVersions already_watched;
    MaterialRef material = state_->find(path, already_watched);
    last = material;
    return material;
  });
}

Result<MaterialRef> MaterialLibrary::compile(const MaterialGraph& graph, const std::string& path,
                                             std::optional<GraphFault>* fault) const {
  if (fault) fault->reset();
  FileVersions already_watched;
  return capture([&] { return state_->compile(graph, path, nullptr, already_watched, fault); });
}

Result<MaterialRef> MaterialLibrary::preview(const MaterialGraph& graph, std::uint64_t node, std::string_view pin,
                                             const std::string& path) const {
  return capture([&] {
    FileVersions already_watched;
    Project project(state_->shelf, folder_of(path), already_watched);
    Netlist netlist(graph, path, nullptr, project);
    return state_->programs.finish(draft_preview(netlist, project, netlist.output_named(node, pin)));
  });
}

Result<MaterialRef> MaterialLibrary::standard(const StandardMaterial& desc) const {
  return capture([&] { return state_->programs.finish(draft_standard(desc)); });
}

Result<MaterialRef> MaterialLibrary::blend_layers(const std::vector<MaterialRef>& layers,
                                                  const TextureRef& splat) const {
  return capture([&] { return state_->programs.finish(draft_terrain(layers, splat)); });
}

Result<TextureRef> MaterialLibrary::texture(const std::string& path, TextureRole role) const {
  FileVersions already_watched;
  return capture([&] { return state_->shelf.texture(path, role, TextureData::Kind::flat, already_watched); });
}

Result<std::vector<NodeTypeRef>> MaterialLibrary::add_nodes(const std::string& name, std::string text) {
  return capture([&] {
    FileVersions unwatched;
    const SourceRef source = make_source(name, std::move(text), fs::path(name).is_absolute());
    std::vector<NodeTypeRef> types = state_->shelf.nodes_in(source, unwatched);
    for (const NodeTypeRef& type : types) state_->shelf.added_nodes[type->name] = type;
    state_->forget_materials();
    ++library().state().revision;
    return types;
  });
}

Result<std::vector<NodeTypeRef>> MaterialLibrary::node_types(const std::string& folder) const {
  FileVersions already_watched;
  Project project(state_->shelf, folder.empty() ? std::nullopt : std::optional(folder), already_watched);
  return capture([&] { return project.node_types(); });
}

Reload MaterialLibrary::refresh() {
  Reload reload;
  const std::uint64_t now = library().state().revision;
  if (std::exchange(state_->revision, now) == now) return reload;
  for (const auto& [path, last] : state_->found) {
    const MaterialRef before = last.lock();
    const Result<MaterialRef> material = find(path);
    if (!material) reload.errors.push_back(material.error());
    reload.changed |= material && *material != before;
  }
  return reload;
}

std::uint64_t MaterialLibrary::revision() const { return state_->revision; }

const Library& MaterialLibrary::library() const { return state_->shelf.library; }

}  // namespace lacquer
