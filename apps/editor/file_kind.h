#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace lacquer::editor {

enum class FileKind { look, scene, stage, material, shader, ui, image, video, model, text };

/// By its name, in any letter case. Nothing for a file that the editor has no use for.
std::optional<FileKind> kind_of(const std::filesystem::path& path);
/// Such as "Scene".
std::string_view to_string(FileKind kind);

/// An absolute path beside `file`, with its name and another ending, that no file has.
std::filesystem::path unused_path(const std::filesystem::path& file, std::string_view ending);

}  // namespace lacquer::editor
