#include <algorithm>
#include <filesystem>
#include <ranges>
#include <set>

#include "base/embedded.h"
#include "base/failure.h"
#include "base/text.h"
#include "effects/cube.h"
#include "effects/library_state.h"
#include "effects/load_effect.h"
#include "effects/load_plugin.h"
#include "effects/spec.h"

namespace lacquer {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view builtin_folder = "effects/";
constexpr std::string_view library_extensions[] = {".so", ".dylib", ".dll"};

}  // namespace

wgsl::Shader read_watched(const SourceRef& source, const LibraryDesc& desc, FileVersions& files) {
  std::vector<std::string> imported;
  Result<wgsl::Shader> shader = capture([&] { return read_shader(source, desc, &imported); });
  for (const std::string& path : imported) files.add(path);
  if (!shader && shader.error().code == Code::import) {  // Any new file may hold the module that is missing.
    for (const std::string& folder : desc.import_folders) files.add(folder);
    if (source->on_disk) imported.push_back(source->name);
    for (const std::string& path : imported) files.add(fs::path(path).replace_filename(".").string());
  }
  return unwrap(std::move(shader));
}

SourceRef source_of(const ShaderText& text) {
  return make_source(std::string(text.name), std::string(text.text), text.on_disk);
}

FileVersions& unsaved_files(const Library& library, std::string_view use, const ShaderText& text) {
  Library::State& state = library.state();
  ++state.reads;
  return state.assets[{Library::State::Kind::effect, fmt::format("unsaved {} {}", use, text.name)}].files = {};
}

EffectRef Library::State::load(std::string name, const SourceRef& source, FileVersions& files) const {
  return make_effect(std::move(name), source, read_watched(source, desc, files));
}

EffectRef Library::State::named(const std::string& name) {
  if (const auto found = added.find(name); found != added.end()) return found->second;
  for (const Plugin& plugin : std::views::reverse(plugins))
    if (const auto found = std::ranges::find(plugin.effects, name, &Effect::name); found != plugin.effects.end())
      return *found;
  const auto builtin = builtins.find(name);
  if (builtin == builtins.end()) return nullptr;
  if (FileVersions none; !builtin->second)
    builtin->second = found_by(name, load(name, embedded_source(fmt::format("{}{}.wgsl", builtin_folder, name)), none));
  return builtin->second;
}

EffectRef Library::State::effect_in(const std::string& path) {
  if (std::ranges::contains(library_extensions, to_lower(fs::path(path).extension().string())))
    fail(Code::unknown_effect, {}, fmt::format("'{}' is a shared library, not a shader", path),
         "load it with --plugin, and use its effects by name");
  return cached(Kind::effect, path, [&](FileVersions& files) {
    return found_by(path, load(fs::path(path).stem().string(), files.read_source(path), files));
  });
}

EffectRef Library::State::found_by(std::string use, EffectRef effect) {
  std::erase_if(uses, [](const auto& each) { return each.first.expired(); });
  uses[effect] = std::move(use);
  return effect;
}

std::string Library::State::use_of(const EffectRef& effect) const {
  const auto found = uses.find(effect);
  return found == uses.end() ? "" : found->second;
}

void Library::State::reload(Plugin& plugin) {
  ++reads;
  ++revision;
  plugin.files = {};
  plugin.files.add_opaque(plugin.path);
  const Result<> loaded = capture([&] {
    plugin.effects = lacquer::load_plugin(plugin.path, [&](const std::string& name, const SourceRef& source) {
      return load(name, source, plugin.files);
    });
  });
  plugin.error = loaded ? std::nullopt : std::optional(loaded.error());
  for (const EffectRef& effect : plugin.effects) found_by(effect->name, effect);
}

std::vector<const FileVersions*> Library::State::files() const {
  std::vector<const FileVersions*> all;
  all.reserve(assets.size() + plugins.size());
  for (const auto& [key, asset] : assets) all.push_back(&asset.files);
  for (const Plugin& plugin : plugins) all.push_back(&plugin.files);
  return all;
}

void Library::State::forget(const FileStamps& changed) {
  const auto is_stale = [&](const FileVersions& files) {
    return std::ranges::any_of(files.paths(), [&](const std::string& path) { return changed.contains(path); });
  };
  ++revision;
  std::erase_if(assets, [&](const auto& each) { return is_stale(each.second.files); });
  for (Plugin& plugin : plugins)
    if (is_stale(plugin.files)) reload(plugin);
}

Library::Library(LibraryDesc desc) : state_(std::make_shared<State>(std::move(desc))) {
  for (const EmbeddedFile& file : embedded_files())
    if (file.name.starts_with(builtin_folder)) state_->builtins[fs::path(file.name).stem().string()];
}

Result<EffectRef> Library::find(std::string_view use, const std::string& folder) const {
  return capture([&] {
    for (const std::string& name : {std::string(use), to_lower(use)})
      if (EffectRef effect = state_->named(name)) return effect;
    if (!is_path(use)) {
      const std::string hint = suggest(use, names());
      fail(Code::unknown_effect, {}, fmt::format("there is no effect '{}'", use),
           hint.empty() ? "`lacquer list effects` shows them all; a file's name needs its extension" : hint);
    }
    return state_->effect_in((fs::path(folder) / use).string());
  });
}

Result<EffectRef> Library::add(const std::string& name, std::string text) {
  return capture([&] {
    FileVersions unwatched;
    const EffectRef effect = state_->load(name, make_source(name, std::move(text)), unwatched);
    ++state_->revision;
    return state_->added[name] = state_->found_by(name, effect);
  });
}

Result<std::vector<EffectRef>> Library::load_plugin(const std::string& path) {
  std::vector<State::Plugin>& plugins = state_->plugins;
  const auto known = std::ranges::find(plugins, path, &State::Plugin::path);
  State::Plugin& plugin = known != plugins.end() ? *known : plugins.emplace_back(path);
  state_->reload(plugin);
  if (plugin.error) return std::unexpected(*plugin.error);
  return plugin.effects;
}

std::vector<std::string> Library::names() const {
  std::set<std::string> names(std::from_range, std::views::keys(state_->builtins));
  names.insert_range(std::views::keys(state_->added));
  for (const State::Plugin& plugin : state_->plugins)
    for (const EffectRef& effect : plugin.effects) names.insert(effect->name);
  return {names.begin(), names.end()};
}

Result<ImageRef> Library::image(const std::string& path) const {
  return capture([&] {
    return state_->cached(State::Kind::image, path, [&](FileVersions& files) {
      files.add(path);
      if (is_cube_path(path)) return std::make_shared<const Image>(read_cube(read_source(path, max_cube_bytes)));
      if (!state_->desc.read_image)
        fail_in(Code::unsupported, path, "this program cannot read image files", "set LibraryDesc::read_image");
      return std::make_shared<const Image>(unwrap(state_->desc.read_image(path)));
    });
  });
}

}  // namespace lacquer
