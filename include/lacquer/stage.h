#pragma once

// In the component lacquer::sprites. A whole 2D picture as data, and the `*.stage.toml` files that describe one.

#include <lacquer/sprites.h>

namespace lacquer {

/// How something moves, as a function of the time alone.
struct Motion {
  Vec2 velocity{};   ///< In units a second.
  float spin = 0;    ///< In degrees a second.
  float loop = 0;    ///< After so many seconds those two start again. 0 for never.
  Vec2 sway{};       ///< The radii of an ellipse that it goes round,
  float period = 1;  ///< in so many seconds.
  bool aim = false;  ///< Whether it turns to face the way that it is going.
};

/// Sprites that share an atlas, a shader and a way of moving: one entry of a file, or a tile map.
struct Troupe {
  struct Member {
    Sprite sprite;
    int frames = 1;   ///< Side by side in the atlas, from the sprite's region rightwards.
    float fps = 0;    ///< How many it shows in a second.
    float phase = 0;  ///< How many seconds it is ahead, in its frames and its motion.
  };

  ImageRef atlas;
  std::vector<Member> members;
  int layer = 0;           ///< Higher ones are in front.
  bool is_ground = false;  ///< If so, it is behind the rest of its layer even when that is sorted by y.
  Motion motion;
  QuadShaderRef shader;  ///< For effects.
  std::vector<Setting> settings;
  Vec2 anchor{};  ///< For the UI: the origin, from 0, 0 at the picture's top left corner to 1, 1.
};

struct StageLantern {
  Lantern lantern;
  float flicker = 0;  ///< The share of its light that comes and goes.
  Motion motion;
  float phase = 0;
};

struct Stage {
  explicit Stage(Library library = Library()) : grade(std::move(library)) {}

  /// The picture that the camera's zoom is meant for. At another size, the zoom is scaled so that all of that shows.
  Size size{960, 540};
  double duration = 3;  ///< Of a video, in seconds.
  Vec3 background{};    ///< Linear.
  SpriteQuality quality;
  bool sort_by_y = false;  ///< Whether, within a layer of the scene, what is lower down is in front.
  Camera2D camera;
  Motion camera_motion;

  std::vector<Troupe> scene;
  std::vector<Troupe> effects;
  std::vector<Troupe> ui;
  std::vector<StageLantern> lanterns;
  Grade grade;
};

/// A stage that follows its file, and the atlases, shaders and effects that the file names.
class StageFile {
 public:
  static constexpr std::size_t max_sprites = 1'000'000;

  [[nodiscard]] static Result<StageFile> load(const std::string& path, Library library);
  /// From text that is not saved. Paths in it are taken from the folder of `path`.
  [[nodiscard]] static Result<StageFile> parse(std::string text, const std::string& path, Library library);

  [[nodiscard]] const Stage& stage() const { return stage_; }

  /// Overrides a knob such as `render_scale`, `camera.zoom` or `cel.strength`, in this version and all later ones.
  /// Changes nothing if it fails.
  Result<> set(const std::string& key, const Value& value);

  /// Moves to the library's latest files. If they are at fault, the last good stage stays. A Watcher calls this.
  Reload refresh();
  /// Of the library, at the last refresh.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  StageFile(std::string path, std::optional<std::string> unsaved, Library library);
  /// Whether the stage has changed. If it fails, it has not.
  bool read();

  std::string path_;
  std::optional<std::string> unsaved_;
  Library library_;
  std::vector<Setting> overrides_;
  Stage stage_;
  std::vector<std::shared_ptr<const void>> assets_;  ///< That the stage was made from.
  std::uint64_t revision_ = 0;
};

struct StageReport : GradeReport {
  std::size_t draws = 0;
};

/// A SpriteRenderer and a GradeRenderer. Use it for one view, from one thread at a time.
class StageRenderer {
 public:
  explicit StageRenderer(const Device& device, const RendererDesc& desc = {});
  ~StageRenderer();
  StageRenderer(StageRenderer&&) noexcept;
  StageRenderer& operator=(StageRenderer&&) noexcept;

  /// Records into the host's encoder, outside any pass. Submit that before the next record.
  Result<StageReport> record(WGPUCommandEncoder encoder, const Stage& stage, const FrameTexture& target, double time);
  /// Waits for the GPU. `result` keeps its size, format and encoding.
  Result<StageReport> render(const Stage& stage, Image& result, double time);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lacquer
