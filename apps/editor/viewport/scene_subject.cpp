#include "editor/viewport/scene_subject.h"

#include "editor/viewport/camera_rig.h"
#include "editor/viewport/effect_subject.h"

namespace lacquer::editor {
namespace {

/// As many as `lacquer render` takes.
constexpr std::uint32_t export_samples = 9;

}  // namespace

SceneSubject::SceneSubject(Workbench& bench)
    : renderer_(bench.device, renderer_desc(bench)),
      capabilities_(gi_capabilities(bench.device)),
      offline_(bench.offline) {}

std::optional<std::uint32_t> SceneSubject::samples_for(const Scene& scene, const Shot& shot) const {
  const GiMode mode = choose_gi(scene.gi, capabilities_).effective;
  if (mode == GiMode::path_traced) return std::nullopt;
  if (shot.use == Shot::Use::exported) return export_samples;
  return mode == GiMode::forward && (capabilities_.hardware || offline_) ? 4 : 1;
}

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
    report = renderer_.record(encoder, *scene,
                              {.target = texture,
                               .time = shot.time,
                               .camera = camera,
                               .view = shot.view(),
                               .pointer = shot.pointer,
                               .samples = samples_for(*scene, shot)});
    return report.transform([](auto&&) {});
  });
  if (!submitted) return std::unexpected(submitted.error());

  std::vector<PassTime> times = renderer_.pass_times().value_or(std::vector<PassTime>());
  if (const auto error = report->error ? report->error : report->effects.error) return std::unexpected(*error);
  if (shot.use == Shot::Use::shown) {
    report_ = *report;
    times_ = report->effects.state == FrameReport::State::planned ? std::move(times) : std::vector<PassTime>();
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
