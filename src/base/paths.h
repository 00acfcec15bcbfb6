#pragma once

// The paths that one file gives for another.

#include <filesystem>

#include "base/field.h"

namespace lacquer {

/// Files are shared between systems, so either slash separates folders.
std::string portable(std::string_view written);

/// From the nearest. Projects name their files from their root, which may be any of these.
std::vector<std::filesystem::path> folders_at_and_above(const std::filesystem::path& folder);

/// False too for a path that no file can have.
bool is_file(const std::filesystem::path& path);

/// `written` from the nearest folder at or above that of the file `from` which has it; failing that, from its own.
std::string find_near(const std::string& from, std::string_view written);

/// The path that the field gives, spelt one way: `a.glb` and `./a.glb` are one file.
std::string file_named(const Field& path);

/// The value, or its error. If the fault is that `path` cannot be read, the error is placed where it is named.
template <class T>
T unwrap_file(Result<T> result, const Field& path) {
  if (!result && result.error().code == Code::io && result.error().file == file_named(path))
    fail(Code::io, path.where(), fmt::format("{}: {}", result.error().file, result.error().message),
         result.error().hint);
  return unwrap(std::move(result), path.where());
}

}  // namespace lacquer
