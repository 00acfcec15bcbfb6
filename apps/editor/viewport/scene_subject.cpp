#include "editor/viewport/scene_subject.h"

#include "editor/viewport/camera_rig.h"
#include "editor/viewport/effect_subject.h"

namespace lacquer::editor {

SceneSubject::SceneSubject(Workbench& bench) : renderer_(bench.device, renderer_desc(bench)) {}

Subject::Traits SceneSubject::traits() const {
  const Scene* scene = current();
  if (!scene) return {};
  return {.has_before = !scene->look.order().empty() || !scene->volumes.all().empty(),
          .transparent = !scene->environment.visible};
}

Camera SceneSubject::eye() const { return camera.value_or(current() ? current()->camera : Camera()); }

void SceneSubject::interact(const Area& area) {
  Camera moved = eye();
  const bool orbits = orbit(moved, area);
  if (!fly(moved, area) && !orbits) return;
  camera = moved;
  touch();
}

Result<Drawn> SceneSubject::draw(const Canvas& target, const Shot& shot) {
  pose(shot.time);
  const Scene* scene = current();
  if (!scene) return Drawn::settled;
  std::optional<Scene> bare;
  if (shot.use == Shot::Use::before) {
    scene = &bare.emplace(*scene);
    bare->look = Stack(scene->look.library());
    bare->volumes = Volumes(scene->look.library());
  }

  Result<SceneReport> report;
  const Result<> submitted = target.draw([&](WGPUCommandEncoder encoder, const FrameTexture& texture) {
    report = renderer_.record(
        encoder, *scene,
        {.target = texture, .time = shot.time, .camera = camera, .view = shot.view(), .pointer = shot.pointer});
    return report.transform([](auto&&) {});
  });
  if (!submitted) return std::unexpected(submitted.error());

  std::vector<PassTime> times = renderer_.pass_times().value_or(std::vector<PassTime>());
  if (report->effects.error) return std::unexpected(*report->effects.error);
  if (shot.use == Shot::Use::shown) {
    report_ = *report;
    if (report->effects.state == FrameReport::State::planned) times_ = std::move(times);
  }
  return report->settled ? progress_of(report->effects) : Drawn::provisional;
}

void OrbitSubject::show(Scene scene) {
  scene_ = std::move(scene);
  touch();
}

void OrbitSubject::interact(const Area& area) {
  SceneSubject::interact(area);
  if (!area.hovered || !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return;
  camera.reset();
  touch();
}

}  // namespace lacquer::editor
