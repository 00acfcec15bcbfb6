#include "graph/conversions.h"

#include "gpu/format.h"
#include "shader/wgsl/reader.h"

namespace lacquer::graph {
namespace {

constexpr std::string_view entry_points[] = {
    "copy", "to_srgb", "to_linear", "to_linear_half", "to_premultiplied", "to_straight", "dither", "resize", "clip"};

}  // namespace

KernelDesc conversion_desc(Conversion conversion) {
  static const ir::Module module = wgsl::read(embedded_source("graph/convert.wgsl")).module;
  const std::string_view name = entry_points[std::to_underlying(conversion)];
  return {.name = std::string(name),
          .entry = prepare(module.function(name)),
          .inputs = {{.variable = module.global("source"), .same_size = conversion != Conversion::resize}},
          .samplers = {{module.global("linear_sampler"), {Sampling::Filter::linear}}},
          .settings = module.global("highest_code")};
}

const KernelRef& conversion_kernel(Conversion conversion) {
  static const std::vector<KernelRef> kernels = [] {
    std::vector<KernelRef> made;
    while (made.size() < std::size(entry_points))
      made.push_back(make_kernel(conversion_desc(static_cast<Conversion>(made.size()))));
    return made;
  }();
  return kernels[std::to_underlying(conversion)];
}

KernelDesc fade_desc(AlphaMode alpha) {
  KernelDesc desc = conversion_desc(Conversion::copy);
  desc.name = "fade";
  desc.base = desc.inputs.size();
  desc.inputs.emplace_back();
  desc.fade = alpha;
  return desc;
}

const KernelRef& fade_kernel(AlphaMode alpha) {
  static const KernelRef straight = make_kernel(fade_desc(AlphaMode::straight));
  static const KernelRef premultiplied = make_kernel(fade_desc(AlphaMode::premultiplied));
  return alpha == AlphaMode::straight ? straight : premultiplied;
}

ImageId Converter::add(Conversion conversion, ImageId source, std::span<const std::byte> settings) {
  return graph_.add({conversion_kernel(conversion), {source}, settings}, {graph_[source].desc.size, format_});
}

ImageId Converter::convert(Colored source, Encoding wanted) {
  auto [image, have, opaque] = source;
  if (opaque) have.alpha = wanted.alpha = AlphaMode::straight;
  if (have == wanted) return image;
  if (have.alpha == AlphaMode::premultiplied) image = add(Conversion::to_straight, image);
  if (have.space != wanted.space && wanted.space == ColorSpace::srgb) image = add(Conversion::to_srgb, image);
  if (have.space != wanted.space && wanted.space == ColorSpace::linear)
    image = add(exact_curves_ ? Conversion::to_linear : Conversion::to_linear_half, image);
  return wanted.alpha == AlphaMode::premultiplied ? add(Conversion::to_premultiplied, image) : image;
}

Colored Converter::resize(Colored source, Size size) {
  if (graph_[source.image].desc.size == size) return source;
  constexpr Encoding for_mixing{ColorSpace::linear, AlphaMode::premultiplied};
  return {graph_.add({conversion_kernel(Conversion::resize), {convert(source, for_mixing)}}, {size, format_}),
          for_mixing};
}

void Converter::present(Colored source, const External& target, Encoding encoding, bool dither) {
  source = resize(source, target.desc.size);
  const gpu::FormatInfo& format = gpu::format_info(target.desc.format);
  dither &= format.highest_code > 0;
  exact_curves_ |= dither || format.format == WGPUTextureFormat_RGBA32Float;  // Both would show a small bias.
  ImageId image = convert(source, encoding);
  if (dither) {
    // Dither works on the codes, which for an sRGB format lie beyond the hardware's own conversion.
    if (format.srgb) image = add(Conversion::to_srgb, image);
    image = add(Conversion::dither, image, std::as_bytes(std::span(&format.highest_code, 1)));
    if (format.srgb) image = add(Conversion::to_linear, image);
  }

  // Ending with a copy, which fuses away, leaves it as the only stage that depends on the target's format.
  // Nothing fuses onto a compute shader, though, so that writes the target itself if it can.
  const Graph::Node& last = graph_[image];
  const bool direct =
      !last.external && last.stage.kernel->kind == Kernel::Kind::compute && target.storage && last.desc == target.desc;
  graph_.keep(direct ? image : add(Conversion::copy, image), target);
}

}  // namespace lacquer::graph
