#pragma once

// In the component lacquer::sprites. The end of the 2D pipeline, which works on buffers that anyone may have drawn.

#include <lacquer/renderer.h>

namespace lacquer {

/// In the world, x runs to the right and y down. One unit is one texel of an atlas.
struct Camera2D {
  Vec2 position{};  ///< What is at the centre of the picture.
  float zoom = 1;   ///< Pixels to a unit.
  /// At a whole zoom, moves upright sprites onto whole pixels, so that their colours are exact.
  bool snap = true;
};

/// A pool of light on the scene, and on its fog and rain.
struct Lantern {
  Vec2 position{};
  Vec2 radius{64, 64};  ///< Where it fades to nothing, across and down.
  Vec3 light{1, 1, 1};  ///< Linear, at the centre. It is added to the ambient light.
};

/// How a scene and its effects become a picture. The members are in the order that they apply.
class Grade {
 public:
  /// So many can light one frame. Those out of view do not count.
  static constexpr std::size_t max_lanterns = 64;

  explicit Grade(Library library = Library());

  /// On the scene. It starts switched off.
  Entry& cel();
  /// Ambient light, lanterns, fog and rain, on the scene. It starts switched off.
  Entry& atmosphere();
  /// On the effects buffer, which is then added to the scene.
  Entry& bloom();
  /// On their sum, under the UI.
  Stack effects;

  /// The first three.
  [[nodiscard]] const Stack& fixed() const { return fixed_; }

 private:
  Stack fixed_;
};

struct GradeFrame {
  /// Of any size. A larger one is averaged down, and a smaller one enlarged with hard edges. Its alpha is ignored.
  FrameTexture scene;
  /// Light, of any size. Its alpha is ignored, unless it is said to be premultiplied: then it hides the scene.
  std::optional<FrameTexture> effects;
  std::optional<FrameTexture> ui;  ///< Of the target's size.
  FrameTexture target;             ///< All of it is overwritten, and is opaque.
  double time = 0;
  Camera2D camera;  ///< Places the fog, the rain and the lanterns.
  std::span<const Lantern> lanterns;
  std::optional<bool> dither;  ///< By default, only with the atmosphere, so that bare pixel art has none.
};

struct GradeReport {
  FrameReport::State state = FrameReport::State::planned;
  std::size_t passes = 0;
  std::size_t full_size_passes = 0;    ///< Those of them that have the target's size.
  std::optional<Diagnostic> error;     ///< Why the frame is stale, if the device refused a shader.
  std::vector<std::string> fallbacks;  ///< What could not be done as asked, and why.
};

/// Use it for one view, from one thread at a time.
class GradeRenderer {
 public:
  explicit GradeRenderer(Device device, const RendererDesc& desc = {});
  ~GradeRenderer();
  GradeRenderer(GradeRenderer&&) noexcept;
  GradeRenderer& operator=(GradeRenderer&&) noexcept;

  /// Records into the host's encoder, outside any pass. Submit at least once in 64 records.
  Result<GradeReport> record(WGPUCommandEncoder encoder, const Grade& grade, const GradeFrame& frame);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lacquer
