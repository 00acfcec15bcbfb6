#include "effects/compose.h"

#include <map>

#include "effects/scene_inputs.h"
#include "gpu/format.h"
#include "graph/conversions.h"

namespace lacquer {
namespace {

using graph::Colored;
using graph::ImageId;

gpu::ResourceDesc desc_of(const Instant& instant, std::size_t pass, WGPUTextureFormat usual) {
  const EffectPass& declared = instant.effect->program->passes[pass];
  return {instant.passes[pass].size, declared.format(usual), declared.buffer_bytes};
}

class Composer {
 public:
  Composer(graph::Graph& graph, const Frame& frame, LastingTextures& textures, const ComposeOptions& options)
      : frame_(frame),
        textures_(textures),
        options_(options),
        format_(working_format(frame, options)),
        graph_(graph),
        converter_(graph_, format_) {}

  void run(const Snapshot& snapshot) {
    const auto& [source, target] = std::tie(frame_.source, frame_.target);
    Colored current{import(external(source)), seen_in(source.format, source.space, source.alpha), source.opaque};
    current = add_effects(snapshot, current);
    const bool dither = frame_.dither.value_or(gpu::format_info(source.format).highest_code == 0);
    converter_.present(current, external(target), seen_in(target.format, target.space, target.alpha), dither);
  }

  Colored add_effects(std::span<const Instant> instants, Colored current) {
    ImageId input = current.image;
    for (const Instant& instant : instants) {
      if (!instant.passes.back().runs) continue;
      const Encoding encoding = instant.effect->encoding;
      const ImageId before = converter_.convert(current, encoding);
      if (instant.crossfade == 0) input = before;
      const ImageId result = add_effect(instant, input);
      current = {input == before ? result : crossfade(instant, before, result), encoding};
    }
    return current;
  }

 private:
  ImageId import(const graph::External& texture) {
    const ImageId image = graph_.import(texture);
    // The copy fuses away unless a sampler needs it.
    const bool filterable = texture.desc.format != WGPUTextureFormat_RGBA32Float || options_.filters_full_precision;
    return filterable ? image : converter_.add(graph::Conversion::copy, image);
  }

  ImageId import_pixel(const ImageRef& pixel) {
    return graph_.import(textures_.image(pixel, {{1, 1}, WGPUTextureFormat_RGBA8Unorm}));
  }

  ImageId import_scene(const PassInput& wanted) {
    const FrameTexture* given = scene_texture(frame_, wanted);
    return given ? graph_.import({given->view, {given->size, given->format}})
                 : import_pixel(stand_in_for(frame_, wanted));
  }

  ImageId import_image(const ImageRef& image, std::optional<Encoding> wanted) {
    if (!image) return import_pixel(nullptr);
    const WGPUTextureFormat format = format_for_reading(*image, wanted.value_or(image->encoding).space);
    const Colored stored{import(textures_.image(image, {image->size, format})),
                         seen_in(format, image->encoding.space, image->encoding.alpha)};
    return converter_.convert(stored, wanted.value_or(stored.encoding));
  }

  ImageId image_for(const Instant& instant, const PassInput& wanted, ImageId input) {
    using Kind = PassInput::Kind;
    if (wanted.kind == Kind::previous) return graph_.import(history(instant, wanted.index).previous);
    if (wanted.kind == Kind::capture) return input;
    if (wanted.kind == Kind::scene) return import_scene(wanted);
    const ImageRef& image = instant.images[wanted.index];
    const Encoding encoding = instant.effect->encoding;
    if (wanted.kind != Kind::target)
      return import_image(image, wanted.kind == Kind::image ? std::optional(encoding) : std::nullopt);
    if (!image) return input;
    return converter_.convert(converter_.resize({import_image(image, encoding), encoding}, instant.size), encoding);
  }

  LastingTextures::History history(const Instant& instant, std::size_t pass) {
    return textures_.history(instant, pass, desc_of(instant, pass, format_));
  }

  ImageId add_effect(const Instant& instant, ImageId input) {
    const bool fades = options_.always_fade || instant.weight < 1;
    const auto outside = [&](const PassInput& wanted) { return image_for(instant, wanted, input); };
    const std::vector<ImageId> results = add_passes(graph_, instant, input, format_, fades, outside);
    for (std::size_t i = 0; i < instant.passes.size(); ++i)
      if (instant.effect->program->passes[i].remembered) graph_.keep(results[i], history(instant, i).next);
    return results.back();
  }

  ImageId crossfade(const Instant& instant, ImageId from, ImageId to) {
    const graph::KernelRef& kernel = graph::fade_kernel(instant.effect->encoding.alpha);
    return graph_.add({kernel, {to, from}, {}, instant.crossfade}, {instant.size, format_});
  }

  const Frame& frame_;
  LastingTextures& textures_;
  const ComposeOptions& options_;
  WGPUTextureFormat format_;
  graph::Graph& graph_;
  graph::Converter converter_;
};

}  // namespace

Encoding seen_in(WGPUTextureFormat format, std::optional<ColorSpace> stored, AlphaMode alpha) {
  const gpu::FormatInfo& info = gpu::format_info(format);
  return {
      info.srgb ? ColorSpace::linear : stored.value_or(info.highest_code > 0 ? ColorSpace::srgb : ColorSpace::linear),
      alpha};
}

graph::External external(const FrameTexture& texture) {
  const bool storage = (texture.usage & WGPUTextureUsage_StorageBinding) && gpu::format_info(texture.format).storage;
  return {texture.view, {texture.size, texture.format}, storage};
}

FrameTexture::FrameTexture(WGPUTexture texture, WGPUTextureView whole) : view(whole) {
  if (!texture) return;
  format = wgpuTextureGetFormat(texture);
  size = {wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture)};
  usage = wgpuTextureGetUsage(texture);
}

graph::External LastingTextures::image(const ImageRef&, const gpu::ResourceDesc& desc) { return {.desc = desc}; }

LastingTextures::History LastingTextures::history(const Instant&, std::size_t, const gpu::ResourceDesc& desc) {
  return {{.desc = desc}, {.desc = desc, .storage = true}};
}

WGPUTextureFormat working_format(const Frame& frame, const ComposeOptions& options) {
  constexpr WGPUTextureFormat full = WGPUTextureFormat_RGBA32Float;
  const bool keep_precision =
      frame.source.format == full && frame.target.format == full && options.filters_full_precision;
  return keep_precision ? full : WGPUTextureFormat_RGBA16Float;
}

WGPUTextureFormat format_for_reading(const Image& image, ColorSpace space) {
  const bool hardware_decodes = image.format == PixelFormat::rgba8 && space == ColorSpace::linear &&
                                image.encoding == Encoding{ColorSpace::srgb, AlphaMode::straight};
  return hardware_decodes ? WGPUTextureFormat_RGBA8UnormSrgb : gpu::texture_format(image.format);
}

std::vector<ImageId> add_passes(graph::Graph& graph, const Instant& instant, ImageId input, WGPUTextureFormat format,
                                bool fades, const std::function<ImageId(const PassInput&)>& outside) {
  const EffectProgram& program = *instant.effect->program;
  std::vector<ImageId> results;
  std::map<PassInput, ImageId> imported;
  const auto image_of = [&](const PassInput& wanted) {
    if (wanted.kind == PassInput::Kind::input) return input;
    if (wanted.kind == PassInput::Kind::pass) return results[wanted.index];
    if (!imported.contains(wanted)) imported[wanted] = outside(wanted);
    return imported[wanted];
  };

  const graph::Owner owner{instant.entry, instant.effect->name, instant.edited_frames > 0};
  const bool fades_after = fades && program.passes.back().kernel->kind == graph::Kernel::Kind::compute;
  for (std::size_t i = 0; i < program.passes.size(); ++i) {
    const EffectPass& pass = program.passes[i];
    if (!instant.passes[i].runs) {
      results.push_back(image_of(pass.source));
      continue;
    }
    const bool is_faded = fades && !fades_after && i + 1 == program.passes.size();
    graph::Stage stage{is_faded ? program.faded : pass.kernel, {}, instant.settings, instant.weight, owner};
    for (const PassInput& each : pass.inputs) stage.inputs.push_back(image_of(each));
    results.push_back(graph.add(std::move(stage), desc_of(instant, i, format)));
  }
  if (fades_after)
    results.push_back(
        graph.add({program.faded, {results.back(), input}, {}, instant.weight, owner}, {instant.size, format}));
  return results;
}

graph::Graph compose(const Snapshot& snapshot, const Frame& frame, LastingTextures& textures,
                     const ComposeOptions& options) {
  graph::Graph graph;
  Composer(graph, frame, textures, options).run(snapshot);
  return graph;
}

Colored add_effects(graph::Graph& graph, std::span<const Instant> instants, Colored input, const Frame& frame,
                    LastingTextures& textures, const ComposeOptions& options) {
  return Composer(graph, frame, textures, options).add_effects(instants, input);
}

std::vector<std::string> effects_in(const graph::Graph& graph, const graph::Pass& pass) {
  std::vector<std::string> names;
  std::uint64_t last = 0;
  for (const ImageId node : pass.nodes) {
    const graph::Owner& owner = graph[node].stage.owner;
    if (owner && std::exchange(last, owner.id) != owner.id) names.emplace_back(owner.name);
  }
  return names;
}

}  // namespace lacquer
