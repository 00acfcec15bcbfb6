#include <lacquer/library.h>

#include <filesystem>
#include <map>

#include "base/embedded.h"
#include "base/failure.h"
#include "base/text.h"
#include "effects/cube.h"
#include "effects/load_effect.h"

namespace lacquer {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view builtin_folder = "effects/";

bool is_path(std::string_view use) { return use.find_first_of("./\\") != std::string_view::npos; }

}  // namespace

struct Library::State {
  EffectRef load(std::string name, const SourceRef& source) const {
    return make_effect(std::move(name), source, wgsl::read(source, {.import_folders = desc.import_folders}));
  }

  LibraryDesc desc;
  std::map<std::string, EffectRef> named;  ///< Null for a built-in that has not been read yet.
  std::map<fs::path, EffectRef> files;
  std::map<fs::path, std::weak_ptr<const Image>> images;
};

Library::Library(LibraryDesc desc) : state_(std::make_shared<State>(std::move(desc))) {
  for (const EmbeddedFile& file : embedded_files())
    if (file.name.starts_with(builtin_folder)) state_->named[fs::path(file.name).stem().string()];
}

Result<EffectRef> Library::find(std::string_view use, const std::string& folder) const {
  return capture([&] {
    auto named = state_->named.find(std::string(use));
    if (named == state_->named.end()) named = state_->named.find(to_lower(use));
    if (named != state_->named.end()) {
      auto& [name, effect] = *named;
      if (!effect) effect = state_->load(name, embedded_source(fmt::format("{}{}.wgsl", builtin_folder, name)));
      return effect;
    }
    if (!is_path(use)) {
      const std::string hint = suggest(use, names());
      fail(Code::unknown_effect, {}, fmt::format("there is no effect '{}'", use),
           hint.empty() ? "`lacquer list effects` shows them all; a file's name needs its extension" : hint);
    }
    const fs::path path = fs::path(folder) / use;
    if (!state_->files.contains(path))
      state_->files[path] = state_->load(path.stem().string(), read_source(path.string()));
    return state_->files[path];
  });
}

Result<EffectRef> Library::add(const std::string& name, std::string wgsl) {
  return capture([&] { return state_->named[name] = state_->load(name, make_source(name, std::move(wgsl))); });
}

std::vector<std::string> Library::names() const {
  std::vector<std::string> names;
  for (const auto& [name, effect] : state_->named) names.push_back(name);
  return names;
}

Result<ImageRef> Library::image(const std::string& path) const {
  return capture([&] {
    if (ImageRef known = state_->images[path].lock()) return known;
    const bool is_cube = is_cube_path(path);
    if (!is_cube && !state_->desc.read_image)
      fail_in(Code::unsupported, path, "this program cannot read image files", "set LibraryDesc::read_image");
    ImageRef image = std::make_shared<const Image>(is_cube ? read_cube(read_source(path, max_cube_bytes))
                                                           : unwrap(state_->desc.read_image(path)));
    state_->images[path] = image;
    return image;
  });
}

}  // namespace lacquer
