#pragma once

// What the tests of this folder share.

#include <lacquer/lacquer.h>

#include <algorithm>

#include "testing/errors.h"
#include "testing/files.h"
#include "testing/pictures.h"

namespace lacquer::testing {

inline const std::vector<std::string> reference_chain{"color_split", "color_grading", "vibrance",   "sepia",
                                                      "scanlines",   "vignette",      "film_grain", "posterize"};

/// The paths of the shaders that are written to make fusion hard.
inline std::vector<std::string> awkward_shaders() {
  std::vector<std::string> paths;
  for (const auto& file : std::filesystem::directory_iterator(project_path("src/effects/testdata/awkward")))
    paths.push_back(file.path());
  std::ranges::sort(paths);
  return paths;
}

inline std::string awkward(const std::string& name) {
  return project_path("src/effects/testdata/awkward/" + name + ".wgsl");
}

/// Shared, so that each effect is read and compiled once.
inline Library& shared_library() {
  static Library library;
  return library;
}

inline Stack stack_of(const std::vector<std::string>& specs) {
  Stack stack(shared_library());
  for (const std::string& spec : specs) unwrap(stack.add_spec(spec));
  return stack;
}

/// An effect with `source` and `s` bound, and the statements `body` seeing `pos` and `uv`. `before` is its first line.
inline std::string effect_text(std::string_view body, std::string_view before = "") {
  return fmt::format(
      "{}\n@group(0) @binding(0) var source: texture_2d<f32>;\n@group(0) @binding(1) var s: sampler;\n"
      "@fragment fn fragment(@builtin(position) pos: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {{\n{}\n}}",
      before, body);
}

inline Result<EffectRef> make_effect(std::string_view body, std::string_view before = "") {
  return Library().add("test", effect_text(body, before));
}

inline Stack stack_with(std::string_view body, std::string_view before = "") {
  Stack stack(shared_library());
  unwrap(stack.add(unwrap(make_effect(body, before))));
  return stack;
}

/// In the source's own format and encoding.
inline Image render(ImageRenderer& renderer, const Stack& stack, const Image& source, double time = 0) {
  Image result{.format = source.format, .encoding = source.encoding};
  unwrap(renderer.render(stack, source, result, time));
  return result;
}

}  // namespace lacquer::testing
