#pragma once

#include <lacquer/filter_registry.h>
#include <lacquer/frame.h>
#include <lacquer/layer_style.h>
#include <lacquer/library.h>

#include <functional>
#include <span>
#include <variant>

namespace lacquer {

/// Names a layer of one tree. It never names another, even after the layer is removed.
enum class LayerId : std::uint64_t {};

/// In logical pixels from the top left of the parent's box, y down. Edges are snapped to the display's pixels.
struct LayerRect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  bool operator==(const LayerRect&) const = default;
};

/// What a GpuPainter draws into: the layer's box, cleared to transparent.
struct LayerCanvas {
  WGPURenderPassEncoder pass = nullptr;  ///< Open, with one colour attachment of the painter's format. Leave it open.
  Size size;                             ///< In physical pixels.
  double scale = 1;                      ///< Physical pixels to a logical one.
};

/// Content that the host draws with WebGPU, during `Compositor::record`. It must not change the tree.
struct GpuPainter {
  std::function<void(const LayerCanvas&)> paint;
  WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
  /// What the stored numbers mean. By default float formats hold linear light, and the others sRGB.
  std::optional<ColorSpace> space;
  AlphaMode alpha = AlphaMode::premultiplied;  ///< As ordinary blending onto transparent black leaves it.
};

/// Content that the host paints in main memory, during `Compositor::record`. It must not change the tree. It is given
/// the box's physical size and the scale; an image of another size is stretched.
using ImagePainter = std::function<Image(Size size, double scale)>;

/// What a layer shows over its background, filling its box. A painter runs when the layer is first seen, and again
/// only after a change of size or scale, or `invalidate`. A FrameTexture, which needs only TextureBinding, is read in
/// place.
using LayerContent = std::variant<std::monostate, ImageRef, ImagePainter, GpuPainter, FrameTexture>;

struct LayerHit {
  LayerId layer{};
  double x = 0;  ///< In logical pixels from the top left of the layer's box, before any transform.
  double y = 0;
};

struct LayerWarning {
  LayerId layer{};
  StyleWarning warning;
};

/// Layers, their styles and their animation. It needs no device: a Compositor draws it. Setting what is already set,
/// but for a painter, costs no drawing, so an immediate-mode host can set everything in each frame. Not thread-safe.
class LayerTree {
 public:
  static constexpr std::size_t max_layers = 100'000;
  static constexpr std::size_t max_depth = 256;
  static constexpr double max_coordinate = 1e7;  ///< Logical pixels, either way.

  explicit LayerTree(FilterRegistry filters = FilterRegistry());
  ~LayerTree();
  LayerTree(LayerTree&&) noexcept;
  LayerTree& operator=(LayerTree&&) noexcept;

  /// A layer like any other, but that its box is the compositor's target and it cannot be moved or removed.
  [[nodiscard]] LayerId root() const;
  /// Makes a layer on top of the parent's other children.
  Result<LayerId> add(LayerId parent, const LayerRect& rect = {}, const LayerStyle& style = {});
  /// Puts the layer beneath `before`, a child of `parent`; or on top of them all.
  Result<> move(LayerId layer, LayerId parent, std::optional<LayerId> before = {});
  /// With all that is inside it.
  Result<> remove(LayerId layer);

  Result<> set_rect(LayerId layer, const LayerRect& rect);
  /// Parts that are wrong are left out, with a warning. Until its first `advance` a layer's styles snap.
  Result<> set_style(LayerId layer, const LayerStyle& style);
  /// The same through `parse_layer_style`.
  Result<> set_style_json(LayerId layer, std::string_view json);
  Result<> set_content(LayerId layer, LayerContent content);
  /// Says that the painter would now paint something else, or that the texture has changed.
  Result<> invalidate(LayerId layer);

  /// Sets a number that bindings follow, at once or over time. Until it is set, they show the style's own value.
  Result<> set_shared(std::string_view name, double value, const std::optional<Timing>& timing = {});
  void forget_shared(std::string_view name);

  /// Moves animations on to `time`, in seconds. Those set up since the last call start at it. A Compositor calls this.
  Result<> advance(double time);
  /// Whether a transition, morph or shared number is under way. Time-driven filters count in LayerReport.
  [[nodiscard]] bool animating() const;

  /// The topmost layer, other than the root, at a point in logical pixels: through transforms, corners and clips.
  [[nodiscard]] std::optional<LayerHit> hit_test(double x, double y) const;
  /// Where the point is for one layer, even outside its box, as a drag needs. Nothing if the layer is seen edge on.
  [[nodiscard]] std::optional<LayerHit> locate(LayerId layer, double x, double y) const;

  [[nodiscard]] bool contains(LayerId layer) const;
  [[nodiscard]] std::optional<LayerId> parent(LayerId layer) const;
  /// From the bottom up.
  [[nodiscard]] std::vector<LayerId> children(LayerId layer) const;
  /// How many layers there are, with the root.
  [[nodiscard]] std::size_t size() const;

  /// What was left out of styles since the last call, and shaders that a device refused. Keeps the first 1,024.
  [[nodiscard]] std::vector<LayerWarning> take_warnings();

  struct State;
  /// For Lacquer's own use.
  [[nodiscard]] State& state() const { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

}  // namespace lacquer
