#pragma once

// What the tests of filters share.

#include "layers/filter/stages.h"
#include "testing/errors.h"

namespace lacquer::testing {

/// As bevy-react's users write them: no annotations, and parameters by their place.
inline std::string bevy_shader(std::string_view body, std::string_view before = "") {
  return fmt::format(
      "{}\n#import bevy_react::filter::{{FullscreenVertexOutput, uniforms, sample_source, sample_capture,\n"
      "  sample_source_lod, sample_capture_lod, source_uv, capture_uv, content_uv, content_rect_min, "
      "content_rect_size,\n"
      "  premultiply, unpremultiply, image_to_texture_uv, morph_progress, morph_sample_from, morph_sample_to,\n"
      "  morph_sample_from_lod, morph_sample_to_lod, source_texture, source_sampler, capture_texture}}\n"
      "@fragment fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4<f32> {{\n{}\n}}",
      before, body);
}

/// Adds the shader's text under that name, to the library and then to the registry.
inline Result<FilterRef> add_text(FilterRegistry& registry, const std::string& name, std::string text) {
  return Library(registry.library()).add(name, std::move(text)).and_then([&](const EffectRef&) {
    return registry.add(name);
  });
}

inline filter::Chain chain_of(std::string_view text, const FilterRegistry& registry = FilterRegistry()) {
  return filter::resolve_strictly(registry, unwrap(parse_filter_chain(text)));
}

inline filter::Resolved morph_of(const FilterUse& use, const FilterRegistry& registry = FilterRegistry()) {
  std::vector<StyleWarning> warnings;
  return filter::resolve(registry, {&use, 1}, FilterSlot::morph_filter, warnings).at(0);
}

}  // namespace lacquer::testing
