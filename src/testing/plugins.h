#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lacquer::testing {

inline constexpr std::string_view as_c = "-x c -std=c99";
inline constexpr std::string_view as_cpp = "-x c++ -std=c++11";

/// Builds a shared library with the compiler that built the tests, and no warning, and gives `output`.
/// `options` are words for a shell.
std::string build_plugin(const std::filesystem::path& source, const std::filesystem::path& output,
                         std::string_view options = {}, std::string_view language = as_c);

}  // namespace lacquer::testing
