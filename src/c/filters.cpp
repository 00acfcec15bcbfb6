#include <lacquer/filter_renderer.h>

#include "c/handles.h"
#include "effects/offscreen.h"
#include "effects/spec.h"
#include "gpu/format.h"
#include "layers/filter/recorder.h"

using namespace lacquer;
using namespace lacquer::c;

struct LacquerFilters {
  Device device;
  FilterRegistry registry;
  FilterRenderer for_pixels{device, registry};
  filter::Recorder recorder{device.context(), Fusion::full};
  // For morphs of pixels.
  Offscreen from{device.context()};
  Offscreen to{device.context()};
  Offscreen target{device.context()};
};

FilterRegistry& lacquer::c::registry_of(LacquerFilters& filters) { return filters.registry; }

namespace {

filter::Canvas read_canvas(const LacquerFilterRun* run) {
  return run ? filter::Canvas{.scale = run->scale, .time = run->time} : filter::Canvas();
}

filter::Resolved read_morph(const FilterRegistry& registry, const char* morph) {
  auto [name, settings] = read_spec(GIVEN(morph));
  const FilterUse use{std::move(name), std::move(settings)};
  std::vector<StyleWarning> warnings;
  const filter::Chain chain = filter::resolve(registry, {&use, 1}, FilterSlot::morph_filter, warnings);
  if (chain.empty()) throw Failure(warnings.at(0).cause);
  return chain[0];
}

FrameTexture uploaded(Offscreen& texture, const Image& image) {
  return texture.upload(image, gpu::texture_format(image.format));
}

}  // namespace

LacquerError* lacquer_filters_create(const LacquerDevice* device, const LacquerLibrary* library,
                                     LacquerFilters** filters) {
  return guard([&] {
    auto& result = *GIVEN(filters);
    result = new LacquerFilters{GIVEN(device)->device, FilterRegistry(GIVEN(library)->library)};
  });
}

void lacquer_filters_destroy(LacquerFilters* filters) { delete filters; }

LacquerError* lacquer_filters_add(LacquerFilters* filters, const char* use, const char* name) {
  return guard([&] { unwrap(GIVEN(filters)->registry.add(GIVEN(use), name ? name : "")); });
}

LacquerError* lacquer_filters_render(LacquerFilters* filters, const char* chain, const LacquerImage* source,
                                     const LacquerImage* result, uint32_t edges, const LacquerFilterRun* run) {
  return guard([&] {
    const Image from = read_image(*GIVEN(source));
    Image drawn = blank_for(*GIVEN(result), from.size);
    const filter::Canvas canvas = read_canvas(run);
    const bool extends = choice(edges, LACQUER_TRANSPARENT_EDGES, LACQUER_EXTEND_EDGES, "kind of edge") != 0;
    const FilterRun how{canvas.time, canvas.scale, extends ? FilterEdges::extend : FilterEdges::transparent};
    unwrap(GIVEN(filters)->for_pixels.render(unwrap(parse_filter_chain(GIVEN(chain))), from, drawn, how));
    write_image(drawn, *result);
  });
}

LacquerError* lacquer_filters_record(LacquerFilters* filters, WGPUCommandEncoder encoder, const char* chain,
                                     const LacquerTexture* source, const LacquerTexture* target,
                                     const LacquerFilterRun* run) {
  return guard([&] {
    const filter::Chain resolved =
        filter::resolve_strictly(GIVEN(filters)->registry, unwrap(parse_filter_chain(GIVEN(chain))));
    filters->recorder.record_chain(encoder, resolved, read_texture(*GIVEN(source)), read_texture(*GIVEN(target)),
                                   read_canvas(run));
  });
}

LacquerError* lacquer_filters_render_morph(LacquerFilters* filters, const char* morph, const LacquerImage* from,
                                           const LacquerImage* to, double progress, const LacquerImage* result,
                                           const LacquerFilterRun* run) {
  return guard([&] {
    const filter::Resolved resolved = read_morph(GIVEN(filters)->registry, morph);
    const FrameTexture start = uploaded(filters->from, read_image(*GIVEN(from)));
    const FrameTexture end = uploaded(filters->to, read_image(*GIVEN(to)));
    Image drawn = blank_for(*GIVEN(result), end.size);
    if (drawn.size != filters->target.size()) filters->recorder.forget_textures();
    filters->target.render(drawn, [&](WGPUCommandEncoder encoder, const FrameTexture& target) {
      return filters->recorder.record_morph(encoder, resolved, start, end, progress, target, read_canvas(run));
    });
    write_image(drawn, *result);
  });
}

LacquerError* lacquer_filters_record_morph(LacquerFilters* filters, WGPUCommandEncoder encoder, const char* morph,
                                           const LacquerTexture* from, const LacquerTexture* to, double progress,
                                           const LacquerTexture* target, const LacquerFilterRun* run) {
  return guard([&] {
    const filter::Resolved resolved = read_morph(GIVEN(filters)->registry, morph);
    filters->recorder.record_morph(encoder, resolved, read_texture(*GIVEN(from)), read_texture(*GIVEN(to)), progress,
                                   read_texture(*GIVEN(target)), read_canvas(run));
  });
}
