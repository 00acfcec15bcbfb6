#pragma once

#include <lacquer/scene_renderer.h>

#include "editor/viewport/subject.h"
#include "editor/workbench.h"

namespace lacquer::editor {

/// A scene, through its own camera until the user moves that one.
class SceneSubject : public Subject {
 public:
  explicit SceneSubject(Workbench& bench);

  Traits traits() const override;
  Result<Drawn> draw(const Canvas& target, const Shot& shot) override;
  void forget_history(const Shot& shot) override { renderer_.forget_history(shot.view()); }
  void interact(const Area& area) override;

  /// The camera that it is seen through.
  Camera eye() const;
  /// Of the last frame that was shown.
  const SceneReport& report() const { return report_; }
  const ActiveProfile* profile() const { return renderer_.profile(); }
  const std::vector<PassTime>& pass_times() const { return times_; }

  std::optional<Camera> camera;  ///< In place of the scene's. `touch` after a change.

 protected:
  /// Null while there is none.
  virtual const Scene* current() const = 0;
  /// Before each picture.
  virtual void pose(double /*time*/) {}

 private:
  std::optional<std::uint32_t> samples_for(const Scene& scene, const Shot& shot) const;

  SceneRenderer renderer_;
  GiCapabilities capabilities_;
  bool offline_;
  SceneReport report_;
  std::vector<PassTime> times_;
};

/// A scene of its own to turn about, such as a material's preview. A double click goes back to the scene's camera.
class OrbitSubject : public SceneSubject {
 public:
  using SceneSubject::SceneSubject;

  /// The camera stays where the user has put it.
  void show(Scene scene);
  void interact(const Area& area) override;

 private:
  const Scene* current() const override { return scene_ ? &*scene_ : nullptr; }

  std::optional<Scene> scene_;
};

}  // namespace lacquer::editor
