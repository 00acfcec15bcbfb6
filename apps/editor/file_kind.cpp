#include "editor/file_kind.h"

#include <algorithm>
#include <utility>

namespace lacquer::editor {
namespace {

using enum FileKind;

/// The first that matches counts.
constexpr std::pair<std::string_view, FileKind> endings[] = {{".scene.toml", scene},
                                                             {".stage.toml", stage},
                                                             {"shaders.toml", text},
                                                             {"atlas.toml", text},
                                                             {".toml", look},
                                                             {".material", material},
                                                             {".material_instance", material},
                                                             {".material_function", material},
                                                             {".material_bp", material},
                                                             {".wgsl", shader},
                                                             {".glsl", shader},
                                                             {".frag", shader},
                                                             {".vert", shader},
                                                             {".shadertoy", shader},
                                                             {".shader", shader},
                                                             {".ui.json", ui},
                                                             {".json", text},
                                                             {".cube", text},
                                                             {".png", image},
                                                             {".jpg", image},
                                                             {".jpeg", image},
                                                             {".webp", image},
                                                             {".tif", image},
                                                             {".tiff", image},
                                                             {".exr", image},
                                                             {".hdr", image},
                                                             {".mp4", video},
                                                             {".mov", video},
                                                             {".mkv", video},
                                                             {".webm", video},
                                                             {".gif", video},
                                                             {".gltf", model},
                                                             {".glb", model}};

}  // namespace

std::optional<FileKind> kind_of(const std::filesystem::path& path) {
  std::string name = path.filename().string();
  std::ranges::transform(name, name.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
  const auto* found = std::ranges::find_if(endings, [&](const auto& each) { return name.ends_with(each.first); });
  return found == std::end(endings) ? std::nullopt : std::optional(found->second);
}

std::string_view to_string(FileKind kind) {
  constexpr std::string_view names[] = {"Look",      "Scene", "Stage", "Material", "Shader",
                                        "Interface", "Image", "Video", "Model",    "Text"};
  return names[std::to_underlying(kind)];
}

std::filesystem::path unused_path(const std::filesystem::path& file, std::string_view ending) {
  std::string stem = file.filename().string();
  stem.resize(std::min(stem.find('.', 1), stem.size()));
  std::error_code ignored;
  for (int number = 1;; ++number) {
    const std::string name = stem + (number > 1 ? "_" + std::to_string(number) : "") + std::string(ending);
    std::filesystem::path path = std::filesystem::absolute(file.parent_path() / name, ignored);
    if (!std::filesystem::exists(path, ignored)) return path;
  }
}

}  // namespace lacquer::editor
