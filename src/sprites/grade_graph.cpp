#include "sprites/grade_graph.h"

#include <algorithm>

#include "base/failure.h"
#include "base/schema.h"
#include "base/vectors.h"
#include "shader/wgsl/reader.h"
#include "sprites/view.h"

namespace lacquer::sprites {
namespace {

using graph::Colored;
using graph::ImageId;

constexpr WGPUTextureFormat working = WGPUTextureFormat_RGBA16Float;
constexpr Encoding light_encoding{ColorSpace::linear, AlphaMode::premultiplied};

/// The stages of shaders/sprites/compose.wgsl.
enum class Step { decode, halve, resolve, add_effects, add_ui };

const graph::KernelRef& kernel_of(Step step) {
  static const std::vector<graph::KernelRef> kernels = [] {
    const ir::Module module = wgsl::read(embedded_source("sprites/compose.wgsl")).module;
    const auto make = [&](const char* name, bool same_size, std::initializer_list<const char*> more_inputs = {}) {
      graph::KernelDesc desc{.name = name,
                             .entry = graph::prepare(module.function(name)),
                             .inputs = {{module.global("buffer"), same_size}},
                             .settings = module.global("reading")};
      for (const char* input : more_inputs) desc.inputs.push_back({module.global(input)});
      return graph::make_kernel(desc);
    };
    return std::vector{make("decode", true), make("halve", false), make("resolve", false),
                       make("add_effects", true, {"picture", "glowing"}), make("add_ui", true, {"picture"})};
  }();
  return kernels[std::to_underlying(step)];
}

/// The shader's `Reading`, in memory that outlives any graph.
std::span<const std::byte> reading(bool is_encoded, bool is_opaque) {
  static constexpr std::uint32_t all[][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
  return std::as_bytes(std::span(all[is_encoded + 2 * is_opaque]));
}

/// What effects are told of the frame.
Frame frame_for_effects(const GradeFrame& frame) {
  Frame told{.time = frame.time};
  told.source.size = frame.target.size;
  return told;
}

/// Fills in the members of the atmosphere's settings that are not knobs.
void place_atmosphere(Instant& atmosphere, const GradeFrame& frame, std::vector<std::string>& fallbacks) {
  const std::span<const Param> params = atmosphere.effect->params;
  // They are in the order of the struct.
  const Param* next = &params[find_param(params, "_zoom", "atmosphere")];
  const auto write = [&](const Param* param, std::initializer_list<double> numbers) {
    pack(*param, numbers, atmosphere.settings);
  };
  const View view(frame.camera, frame.target.size);
  const glm::dvec2 first = view.first(), extent = view.extent();
  write(next++, {view.zoom});
  write(next++, {first.x, first.y, extent.x, extent.y});
  const Param* count = next++;

  std::size_t seen = 0;
  for (const auto& [position, radius, light] : frame.lanterns) {
    const glm::dvec2 centre = to_glm(position), reach = to_glm(radius);
    const glm::dvec2 outside = glm::abs(centre - first - 0.5 * extent) - 0.5 * extent;
    const bool shows = reach.x > 0 && reach.y > 0 && outside.x < reach.x && outside.y < reach.y;
    if (!shows || ++seen > Grade::max_lanterns) continue;
    write(next++, {centre.x, centre.y, 1 / reach.x, 1 / reach.y});
    write(next++, {light[0], light[1], light[2], 0});
  }
  write(count, {static_cast<double>(std::min(seen, Grade::max_lanterns))});
  if (seen > Grade::max_lanterns)
    fallbacks.push_back(
        fmt::format("{} lanterns are in view, and only the first {} are lit", seen, Grade::max_lanterns));
}

class Composer {
 public:
  Composer(const GradeFrame& frame, LastingTextures& textures)
      : frame_(frame), size_(frame.target.size), textures_(textures), converter_(graph_, working) {}

  graph::Graph run(const Graded& graded) {
    Colored picture = apply_to_opaque(graded.scene, light_of(frame_.scene, size_, true));
    if (frame_.effects) picture = add_effects_buffer(picture, *frame_.effects, graded.bloom);
    picture = apply(graded.effects, picture);
    if (frame_.ui) picture = add_ui(picture, *frame_.ui);
    const FrameTexture& target = frame_.target;
    converter_.present(picture, external(target), seen_in(target.format, target.space, target.alpha), graded.dither);
    return std::move(graph_);
  }

 private:
  /// A buffer as linear light of that size, which can be filtered.
  ImageId light_of(const FrameTexture& buffer, Size size, bool makes_opaque) {
    const ImageId stored = graph_.import(external(buffer));
    const bool is_encoded = seen_in(buffer.format, buffer.space, buffer.alpha).space == ColorSpace::srgb;
    if (buffer.size == size && !is_encoded && (buffer.opaque || !makes_opaque) &&
        buffer.format != WGPUTextureFormat_RGBA32Float)
      return stored;
    const Step step = buffer.size == size                                    ? Step::decode
                      : buffer.size == Size{2 * size.width, 2 * size.height} ? Step::halve
                                                                             : Step::resolve;
    return graph_.add({kernel_of(step), {stored}, reading(is_encoded, makes_opaque)}, {size, working});
  }

  Colored apply(std::span<const Instant> instants, Colored input) {
    return add_effects(graph_, instants, input, frame_for_effects(frame_), textures_,
                       {.filters_full_precision = false});
  }

  /// For effects that keep an image opaque, so that nothing is converted between them.
  Colored apply_to_opaque(std::span<const Instant> instants, ImageId light) {
    Colored current{light, light_encoding, true};
    for (const Instant& instant : instants) current.image = apply({&instant, 1}, current).image;
    return current;
  }

  Colored add_effects_buffer(Colored picture, const FrameTexture& buffer, const Snapshot& bloom) {
    const bool is_smaller = buffer.size.area() < size_.area();
    const ImageId decoded = light_of(buffer, is_smaller ? buffer.size : size_, false);
    const ImageId light = converter_.resize({decoded, light_encoding}, size_).image;
    const ImageId glowing = apply_to_opaque(bloom, light).image;
    const graph::Stage stage{.kernel = kernel_of(Step::add_effects),
                             .inputs = {light, picture.image, glowing},
                             .settings = reading(false, buffer.alpha == AlphaMode::straight),
                             .owner = {UINT64_MAX, "composite"}};
    return {graph_.add(stage, {size_, working}), light_encoding, true};
  }

  /// On the codes, as UIs are blended. That also keeps an opaque pixel's exact.
  Colored add_ui(Colored picture, const FrameTexture& ui) {
    constexpr Encoding codes{ColorSpace::srgb, AlphaMode::premultiplied};
    const ImageId above =
        converter_.convert({graph_.import(external(ui)), seen_in(ui.format, ui.space, ui.alpha)}, codes);
    return {graph_.add({kernel_of(Step::add_ui), {above, converter_.convert(picture, codes)}}, {size_, working}), codes,
            true};
  }

  const GradeFrame& frame_;
  Size size_;
  LastingTextures& textures_;
  graph::Graph graph_;
  graph::Converter converter_;
};

}  // namespace

Graded capture_grade(const Grade& grade, const GradeFrame& frame, const Graded& before, bool continuous,
                     std::vector<std::string>& fallbacks) {
  const Frame told = frame_for_effects(frame);
  Graded now{.effects = take_snapshot(grade.effects, told, before.effects, continuous)};
  for (Instant& instant : take_snapshot(grade.fixed(), told, before.scene, continuous)) {
    if (instant.effect->name == "atmosphere") {
      place_atmosphere(instant, frame, fallbacks);
      now.dither = true;
    }
    (instant.effect->name == "bloom" ? now.bloom : now.scene).push_back(std::move(instant));
  }
  now.dither = frame.dither.value_or(now.dither);
  return now;
}

graph::Graph compose_grade(const Graded& graded, const GradeFrame& frame, LastingTextures& textures) {
  return Composer(frame, textures).run(graded);
}

std::size_t count_full_size(const graph::Graph& graph, const graph::Plan& plan, Size size) {
  return std::ranges::count(plan.passes, size,
                            [&](const graph::Pass& pass) { return graph[pass.nodes.back()].desc.size; });
}

}  // namespace lacquer::sprites
