#pragma once

// Files as Lacquer itself reads and writes them, for tools.

#include <lacquer/diagnostic.h>

#include <filesystem>
#include <string_view>

namespace lacquer {

/// Fails, without reading it, for a file over `max_bytes`.
[[nodiscard]] Result<std::string> load_file(const std::filesystem::path& path, std::size_t max_bytes);

/// The file appears whole or not at all. One that it replaces passes on its permissions, and a link is followed.
[[nodiscard]] Result<> save_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace lacquer
