#pragma once

#include "graph/graph.h"

namespace lacquer::graph {

/// The stages of shaders/graph/convert.wgsl.
enum class Conversion { copy, to_srgb, to_linear, to_linear_half, to_premultiplied, to_straight, dither, resize, clip };

KernelDesc conversion_desc(Conversion conversion);
const KernelRef& conversion_kernel(Conversion conversion);

/// A stage that fades its first input against its second, by its weight.
KernelDesc fade_desc(AlphaMode alpha);
const KernelRef& fade_kernel(AlphaMode alpha);

/// An image, and what its numbers mean.
struct Colored {
  ImageId image;
  Encoding encoding;
  bool opaque = false;  ///< If so, it is in both alpha forms at once.
};

/// Adds the small stages that go between effects, writing images of one format.
class Converter {
 public:
  Converter(Graph& graph, WGPUTextureFormat format) : graph_(graph), format_(format) {}

  /// The same picture in another encoding. Adds nothing if it is in that one already.
  ImageId convert(Colored source, Encoding wanted);
  /// Stretched to `size`, in the encoding that suits that. Adds nothing if it has that size already.
  Colored resize(Colored source, Size size);
  ImageId add(Conversion conversion, ImageId source, std::span<const std::byte> settings = {});

  /// Writes the picture to `target`, whose shaders see `encoding`: resized, converted and perhaps dithered.
  void present(Colored source, const External& target, Encoding encoding, bool dither);

 private:
  Graph& graph_;
  WGPUTextureFormat format_;
  bool exact_curves_ = format_ != WGPUTextureFormat_RGBA16Float;
};

}  // namespace lacquer::graph
