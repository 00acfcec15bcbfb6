#pragma once

// Scenes that are not made by hand: those of `*.scene.toml` files, and those that show one material or one model.

#include <lacquer/scene.h>

namespace lacquer {

struct SceneFileDesc {
  MaterialLibrary materials = MaterialLibrary();  ///< Its Library also finds the scene's effects and images.
  /// Reads the files that `model` names. lacquer::scene cannot; lacquer::models has `read_model`.
  std::function<Result<ModelRef>(const std::string& path, const MaterialLibrary& materials)> read_model;
  /// Values in place of the file's, by paths such as `gi`, `camera.fov`, `light.0.intensity` or `mesh.floor.scale`.
  /// Text is read as on a command line: `forward`, `30`, `1,2,3`, or any TOML value.
  std::vector<Setting> overrides;
};

/// A `*.scene.toml`, and the scene of its last good version. From one version to the next, meshes, models and materials
/// that are unchanged stay the same objects, and effects keep their history. Not thread-safe.
class SceneFile {
 public:
  [[nodiscard]] static Result<SceneFile> load(const std::string& path, SceneFileDesc desc = {});
  /// From text that is not saved. `path` is where it would be: files are found from there, and errors name it.
  [[nodiscard]] static Result<SceneFile> from_text(const std::string& path, std::string text, SceneFileDesc desc = {});

  ~SceneFile();
  SceneFile(SceneFile&&) noexcept;
  SceneFile& operator=(SceneFile&&) noexcept;

  /// Moves to another text, quickly enough for each step of a drag. If it fails, the scene stays as it was. From now on
  /// `refresh` follows the files that this text names, and no longer the scene's own.
  Result<> set_text(std::string text);

  /// It keeps its address. Changes to it last until the next version.
  [[nodiscard]] Scene& scene();
  [[nodiscard]] const Scene& scene() const;

  /// Puts the camera and the meshes that move where they are at `time`, in seconds. Later versions start there too.
  void pose(double time);
  /// Whether `pose` changes anything.
  [[nodiscard]] bool animated() const;

  /// Where an object is written.
  struct Origin {
    std::size_t mesh = 0;  ///< Which `[[mesh]]` table, from 0,
    std::size_t copy = 0;  ///< and which of its instances.
  };
  /// One for each of the objects that the file gives.
  [[nodiscard]] std::span<const Origin> origins() const;

  /// For a Watcher, as Stack's are.
  Reload refresh();
  [[nodiscard]] std::uint64_t revision() const;

 private:
  class State;
  explicit SceneFile(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// A material on a lit mesh, before a backdrop that shows transmission, depth and reflections, for a picture of `size`.
/// An Unlit material is not tone mapped. A `quad` fills the picture exactly, and has no background if it is Unlit, so
/// that the picture holds the material's own colours.
[[nodiscard]] Result<Scene> preview_scene(const MaterialRef& material, Primitive shape,
                                          const MaterialLibrary& materials, Size size = {1, 1});

/// All of a model in view, under the sun and sky that a scene file has by default.
[[nodiscard]] Scene model_scene(const ModelRef& model, const Library& library = Library(), Size size = {1, 1});

}  // namespace lacquer
