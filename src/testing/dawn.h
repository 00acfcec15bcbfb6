#pragma once

#include <gtest/gtest.h>

#include <span>
#include <string>
#include <vector>

namespace lacquer::testing {

/// Whether `node` is on PATH and the npm package `webgpu` is installed.
bool has_dawn();

/// What Dawn finds wrong with each WGSL text; empty for one that is valid. All are judged in one run of `node`.
std::vector<std::string> dawn_errors(std::span<const std::string> shaders);

/// Whether Dawn finds them all valid. A failure shows each error.
::testing::AssertionResult dawn_accepts(std::span<const std::string> shaders);

}  // namespace lacquer::testing

#define SKIP_WITHOUT_DAWN() \
  if (!::lacquer::testing::has_dawn()) GTEST_SKIP() << "Dawn needs node and the npm package webgpu: run npm ci"
