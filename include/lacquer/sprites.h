#pragma once

// In the component lacquer::sprites. Draws plain arrays of sprites into the buffers that a GradeRenderer takes.

#include <lacquer/grade.h>
#include <lacquer/quad_shader.h>

namespace lacquer {

/// In texels, from the top left corner of an atlas.
struct AtlasRect {
  std::uint16_t x = 0;
  std::uint16_t y = 0;
  std::uint16_t width = 1;
  std::uint16_t height = 1;
};

/// Arrays of these go to the GPU as they are.
struct Sprite {
  Vec2 position{};  ///< Of the pivot.
  AtlasRect region;
  Vec2 scale{1, 1};                                      ///< World units to a texel.
  Vec2 pivot{};                                          ///< From 0, 0 at the top left corner to 1, 1.
  float rotation = 0;                                    ///< In degrees, clockwise about the pivot.
  std::array<std::uint8_t, 4> tint{255, 255, 255, 255};  ///< sRGB codes, and a straight alpha.
  float intensity = 1;  ///< Multiplies the colour. The effects buffer can hold more than 1.
  bool flip_x = false;  ///< Mirrors the picture within the quad.
  bool flip_y = false;
};

/// One draw. Its sprites cover one another in the order given.
struct SpriteBatch {
  ImageRef atlas;  ///< Null for plain white. It is uploaded once, and kept for as long as it is drawn.
  std::span<const Sprite> sprites;
  QuadShaderRef shader;               ///< Each batch of effects has one, and no other has.
  std::span<const Setting> settings;  ///< For the shader's parameters.
};

struct SpriteQuality {
  /// The scene buffer's size over the picture's, from 0.125 to 8. It is lowered to what the device can hold.
  float render_scale = 2;
  /// Of the effects buffer. Shaders run for each, so that thin lines inside a quad are smooth too.
  std::uint32_t samples = 4;
};

struct SpriteFrame {
  Size size;  ///< Of the picture.
  double time = 0;
  Camera2D camera;
  float ui_zoom = 1;  ///< The UI's origin is the picture's top left corner, wherever the camera is.
  Vec3 background{};  ///< Linear.
  SpriteQuality quality;

  /// Batches are drawn in the order given. With none, there is no effects or UI buffer, and the passes change; so keep
  /// an empty batch for what comes and goes.
  std::span<const SpriteBatch> scene;
  std::span<const SpriteBatch> effects;
  std::span<const SpriteBatch> ui;
};

struct SpriteReport {
  /// With all but the target and the lanterns filled in. Its textures are good until the next record.
  GradeFrame buffers;
  std::size_t draws = 0;
  bool compiling = false;              ///< Whether a quad's shader is, so that a later frame would differ.
  std::optional<Diagnostic> error;     ///< Why a shader is drawn as it last was, or not at all.
  std::vector<std::string> fallbacks;  ///< What could not be done as asked, and why.
};

/// Use it for one view, from one thread at a time.
class SpriteRenderer {
 public:
  /// Unless it is `offline`, a frame does not wait for a quad's shader to compile.
  explicit SpriteRenderer(Device device, const RendererDesc& desc = {});
  ~SpriteRenderer();
  SpriteRenderer(SpriteRenderer&&) noexcept;
  SpriteRenderer& operator=(SpriteRenderer&&) noexcept;

  /// Records into the host's encoder, outside any pass. Submit that before the next record.
  Result<SpriteReport> record(WGPUCommandEncoder encoder, const SpriteFrame& frame);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lacquer
