#pragma once

#include <lacquer/renderer.h>
#include <lacquer/scene.h>

namespace lacquer {

struct SceneFrame {
  static constexpr std::uint32_t max_samples = 25;
  static constexpr std::uint32_t default_paths = 256, max_paths = 1 << 20;

  FrameTexture target;           ///< All of it is overwritten. The scene is drawn at its size.
  double time = 0;               ///< In seconds, for materials and effects.
  std::optional<Camera> camera;  ///< In place of the scene's own, as an editor's is.
  std::optional<GiMode> gi;      ///< The same.
  std::uint32_t view = 0;        ///< As in Frame.
  std::optional<Pointer> pointer;
  /// Without `taa`, the scene is drawn so many times, and each pixel is their mean. By default `record` takes 1, and
  /// `render` 9, unless every material is unlit and `Scene::tonemap` is off: pixels are then their exact centres.
  /// In `path_traced` it is how many paths each pixel gets before the picture is settled, over as many frames as it
  /// takes.
  std::optional<std::uint32_t> samples;
};

struct GiCapabilities {
  bool hardware = false;   ///< The adapter is a GPU.
  bool can_trace = false;  ///< The device's limits allow the traced modes, however slowly.
  std::string lacking;     ///< If not, which limit is too low.
};
[[nodiscard]] GiCapabilities gi_capabilities(const Device& device);

struct GiStatus {
  GiMode requested = GiMode::automatic;
  GiMode effective = GiMode::forward;  ///< Never `automatic`.
  std::string fallback_reason;         ///< Why it is `forward`, unless that was asked for.
  /// How much of the scene rays can meet. All are 0 in `forward`.
  std::size_t meshes_built = 0;
  std::size_t instances = 0;
  std::size_t lights = 0;   ///< Emissive triangles count.
  std::size_t samples = 0;  ///< For each pixel of `path_traced`, so far.
};
/// The mode that a device draws in, once it is ready, with no counters. A frame may still fall back, for a scene that
/// is past a limit.
[[nodiscard]] GiStatus choose_gi(GiMode requested, const GiCapabilities& capabilities);

struct SceneReport {
  GiStatus gi;
  std::size_t draws = 0;                   ///< Draw calls, in all passes.
  std::size_t drawn = 0;                   ///< Parts of objects in view,
  std::size_t culled = 0;                  ///< and outside it.
  std::size_t lights_without_shadows = 0;  ///< Those in view that ask for them, past the limits.
  /// Whether another frame of the same scene and time would look no better: nothing is compiling or converging.
  bool settled = true;
  /// Of a live frame: why the device refused a material. Its objects keep the one that they had, or are left out.
  std::optional<Diagnostic> error;
  FrameReport effects;
};

/// Draws scenes, with their effects. Use it from one thread at a time.
class SceneRenderer {
 public:
  explicit SceneRenderer(Device device, const RendererDesc& desc = {});
  ~SceneRenderer();
  SceneRenderer(SceneRenderer&&) noexcept;
  SceneRenderer& operator=(SceneRenderer&&) noexcept;

  /// Records a frame into the host's encoder, outside any pass. Submit it before recording another.
  Result<SceneReport> record(WGPUCommandEncoder encoder, const Scene& scene, const SceneFrame& frame);
  /// Draws a frame into main memory, in the size, format and encoding that `result` has. `frame.target` is unused.
  /// It waits for all that the frame needs, whether or not the renderer is offline.
  Result<SceneReport> render(const Scene& scene, const SceneFrame& frame, Image& result);

  /// For load time: waits until no material, and no effect that a volume can bring, needs a compile.
  Result<> prepare(const Scene& scene, const SceneFrame& frame);
  /// For a cut.
  void forget_history(std::uint32_t view = 0);

  /// The effects and volumes of the view's last frame. Null if it has had none.
  [[nodiscard]] const ActiveProfile* profile(std::uint32_t view = 0) const;
  /// As Renderer's, with the scene's own passes too.
  [[nodiscard]] Result<std::vector<PassTime>> pass_times();
  /// The same.
  [[nodiscard]] RendererStats stats() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lacquer
