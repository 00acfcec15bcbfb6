#pragma once

// What the tests of this folder share.

#include <lacquer/glsl.h>
#include <lacquer/shader_file.h>

#include "effects/effects_test.h"

namespace lacquer::testing {

inline LibraryDesc with_glsl() { return {.backends = glsl_backends()}; }

/// The name's extension counts as a file's would.
inline Result<EffectRef> translate(const std::string& name, std::string code) {
  return Library(with_glsl()).add(name, std::move(code));
}

inline std::vector<std::filesystem::path> files_in(std::string_view folder) {
  std::error_code missing;
  std::vector<std::filesystem::path> paths(std::filesystem::directory_iterator(project_path(folder), missing), {});
  std::ranges::sort(paths);
  return paths;
}

inline std::vector<std::filesystem::path> toys() { return files_in("src/glsl/testdata/toys"); }
/// Empty until the npm package is installed.
inline std::vector<std::filesystem::path> transitions() { return files_in("node_modules/gl-transitions/transitions"); }

}  // namespace lacquer::testing

#define SKIP_WITHOUT_TRANSITIONS()                                      \
  if (::lacquer::testing::transitions().empty())                        \
  GTEST_SKIP() << "this needs the npm package gl-transitions: run npm " \
                  "ci"
