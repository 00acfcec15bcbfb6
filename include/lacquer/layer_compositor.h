#pragma once

#include <lacquer/layer_tree.h>
#include <lacquer/renderer.h>

namespace lacquer {

struct CompositorDesc {
  /// Wait for compiles, so that every frame is exact. Otherwise a layer shows unfiltered until its shaders are ready.
  bool offline = false;
  /// In which layers are blended over each other. Browsers and Dear ImGui use sRGB. Filters see the same either way.
  ColorSpace blend_space = ColorSpace::linear;
  /// Once its textures take more than this, those of layers that are out of sight are dropped.
  std::size_t cache_bytes = std::size_t{256} << 20;
  /// A frame that needs more than this for its layers' textures is refused.
  std::uint64_t max_bytes = std::uint64_t{4} << 30;
};

struct LayerFrame {
  FrameTexture target;  ///< All of it is overwritten.
  /// What lies beneath the layers, such as a game's finished frame: another texture, stretched to the target. It
  /// counts as opaque. With none, the target is transparent where no layer is.
  std::optional<FrameTexture> scene;
  bool scene_changed = true;  ///< Since the last frame. If not, backdrops need not run again.
  double scale = 1;           ///< Physical pixels to a logical one.
  double time = 0;            ///< In seconds.
};

/// What one frame cost.
struct LayerReport {
  std::size_t visited = 0;         ///< Layers whose state was looked at.
  std::size_t painted = 0;         ///< Calls to painters, and uploads of images.
  std::size_t captures = 0;        ///< Pictures of subtrees drawn again, whole or in part. The root's is one.
  std::size_t backdrops = 0;       ///< Backdrops gathered again.
  std::size_t quads = 0;           ///< Boxes drawn into those.
  std::size_t redrawn_pixels = 0;  ///< Of captures and backdrops.
  std::size_t filter_passes = 0;   ///< Of filters, backdrop filters and morphs.
  std::size_t compiling = 0;       ///< Chains and morphs that are not shown yet.
  bool animating = false;          ///< Whether a later frame would differ with no change to the tree.
};

/// Draws a LayerTree on a device, and keeps every picture that a later frame can use again. One tree has one
/// compositor at a time. Use it from one thread at a time; it compiles on a thread of its own.
class Compositor {
 public:
  explicit Compositor(Device device, const CompositorDesc& desc = {});
  ~Compositor();
  Compositor(Compositor&&) noexcept;
  Compositor& operator=(Compositor&&) noexcept;

  /// Advances the tree, and records it into the host's encoder, outside any pass. Submit that before the next call.
  /// Only the first frame for a target's format waits for a compile, and not after `prepare`.
  Result<LayerReport> record(WGPUCommandEncoder encoder, LayerTree& tree, const LayerFrame& frame);

  /// Draws into main memory and waits, for files and tests. `result` gives the size, format and encoding.
  Result<LayerReport> render(LayerTree& tree, Image& result, double time = 0, double scale = 1);

  /// For load time: waits for the compositor's own shaders for frames like this one, and starts on those of the
  /// selected filters. Only the formats of the frame's textures matter. Wrong names join the tree's warnings.
  Result<> prepare(LayerTree& tree, const LayerFrame& frame, const PrecompileFilters& filters = {});

  /// `pool_bytes` counts every texture that it holds.
  [[nodiscard]] RendererStats stats() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lacquer
