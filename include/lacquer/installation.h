#pragma once

#include <filesystem>

namespace lacquer {

/// Finds a file or folder of an install, wherever that has been moved. `relative`, such as `share/lacquer/fonts`, is
/// from the folder above the program or shared library that holds Lacquer's code. If nothing is there, as in a build
/// tree, it gives `otherwise`.
[[nodiscard]] std::filesystem::path find_installed(const std::filesystem::path& relative,
                                                   const std::filesystem::path& otherwise);

}  // namespace lacquer
