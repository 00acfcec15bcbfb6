#pragma once

// What the compositor's tests share.

#include <lacquer/layer_compositor.h>

#include "gpu/texture.h"
#include "testing/errors.h"
#include "testing/gpu.h"
#include "testing/pictures.h"

namespace lacquer::testing {

inline constexpr Encoding linear_premultiplied{ColorSpace::linear, AlphaMode::premultiplied};

/// One step of a half float just below 1, and as much again for each blend on the way.
inline constexpr double half_error = 0.002;

/// A tree and its compositor, drawn to premultiplied linear light.
struct Stage {
  explicit Stage(Size size, const CompositorDesc& desc = {.offline = true}, FilterRegistry filters = FilterRegistry())
      : tree(std::move(filters)),
        compositor(shared_device(), desc),
        image{size, PixelFormat::rgba16f, linear_premultiplied} {}

  LayerId add(LayerId parent, const LayerRect& rect, std::string_view json = "{}") {
    const LayerId layer = unwrap(tree.add(parent, rect));
    set(layer, json);
    return layer;
  }
  LayerId add(const LayerRect& rect, std::string_view json = "{}") { return add(tree.root(), rect, json); }
  void set(LayerId layer, std::string_view json) {
    unwrap(tree.set_style_json(layer, json));
    for (const LayerWarning& each : tree.take_warnings()) ADD_FAILURE() << to_string(each.warning.cause);
  }

  LayerReport draw(double time = 0, double scale = 1) { return unwrap(compositor.render(tree, image, time, scale)); }
  Rgba at(int x, int y) const { return pixel_at(image, x, y); }

  ::testing::AssertionResult shows(int x, int y, const Rgba& wanted, double tolerance = half_error) const {
    const Rgba found = at(x, y);
    for (std::size_t i = 0; i < 4; ++i)
      if (!(std::abs(found[i] - wanted[i]) <= tolerance))
        return ::testing::AssertionFailure() << x << "," << y << " is " << ::testing::PrintToString(found);
    return ::testing::AssertionSuccess();
  }
  ::testing::AssertionResult shows(const std::function<Rgba(int x, int y)>& wanted,
                                   double tolerance = half_error) const {
    return alike(image, paint(image.size, PixelFormat::rgba32f, wanted, linear_premultiplied), tolerance);
  }

  LayerTree tree;
  Compositor compositor;
  Image image;
};

/// A host's texture that holds `image`.
struct HostTexture {
  HostTexture(const Image& image, WGPUTextureFormat format)
      : texture(gpu::create_texture(shared_gpu(), image.size, format)) {
    gpu::upload(shared_gpu(), texture, image.pixels);
  }
  FrameTexture described() const { return {texture.handle, texture.view}; }

  gpu::Texture texture;
};

/// Records into a host's encoder, and reads the target back into the stage's image, whose format must match.
inline LayerReport record(Stage& stage, const HostTexture& target, LayerFrame frame) {
  frame.target = target.described();
  const gpu::CommandEncoder encoder = shared_gpu().create_encoder();
  const LayerReport report = unwrap(stage.compositor.record(encoder, stage.tree, frame));
  shared_gpu().submit(encoder);
  stage.image.pixels.resize(stage.image.size.area() * bytes_per_pixel(stage.image.format));
  gpu::download(shared_gpu(), target.texture, stage.image.pixels);
  return report;
}

/// Makes WGSL a filter of that name.
inline void add_filter(FilterRegistry& registry, const std::string& name, std::string_view header,
                       std::string_view result) {
  Library library = registry.library();
  unwrap(library.add(
      name, fmt::format("{}\n#import lacquer::filter::{{FullscreenVertexOutput, sample_source, uniforms}}\n"
                        "@fragment fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4f {{ return {}; }}",
                        header, result)));
  unwrap(registry.add(name, name));
}

}  // namespace lacquer::testing
