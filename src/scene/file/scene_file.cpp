#include <lacquer/scene_file.h>

#include <algorithm>
#include <cmath>

#include "effects/library_state.h"
#include "effects/text_files.h"
#include "scene/file/read_scene.h"

namespace lacquer {
namespace {

using scene::WrittenScene;

SourceRef unsaved_source(const std::string& path, std::string text) {
  return make_source(path, std::move(text), /*on_disk=*/true, scene::max_scene_bytes);
}

/// Whether they were made from the same text, and from the same versions of all that it names but effects.
bool have_same_inputs(const WrittenScene& a, const WrittenScene& b) {
  const auto assets_of = [](const Object& object) { return std::tie(object.model, object.material); };
  return a.source->text == b.source->text && (!a.look || a.look->text == b.look->text) &&
         a.scene.environment.image == b.scene.environment.image &&
         std::ranges::equal(a.scene.objects, b.scene.objects, {}, assets_of, assets_of);
}

}  // namespace

class SceneFile::State {
 public:
  /// With no `text`, it follows the file.
  State(std::string file, SourceRef text, SceneFileDesc desc)
      : path(std::move(file)), unsaved(std::move(text)), assets(std::move(desc)), written(read()) {
    pose(0);
  }

  WrittenScene read() {
    revision = assets.library().state().revision;
    return scene::read_scene(unsaved ? unsaved : cached_text(assets.library(), path, scene::max_scene_bytes), assets);
  }

  void adopt(WrittenScene next) {
    next.scene.look.continue_from(written.scene.look);
    written = std::move(next);
    pose(time);
  }

  /// Whether anything has changed.
  bool reread() {
    WrittenScene next = read();
    const bool look_changed = written.scene.look.refresh().changed;
    const bool volumes_changed = written.scene.volumes.refresh().changed;
    if (!look_changed && !volumes_changed && have_same_inputs(written, next)) return false;
    adopt(std::move(next));
    return true;
  }

  void pose(double now) {
    time = std::isfinite(now) ? now : 0;
    std::vector<Object>& objects = written.scene.objects;
    if (!written.camera_path.keys.empty()) written.scene.camera = written.camera_path.at(time);
    for (const scene::Mover& mover : written.movers)
      if (mover.object < objects.size()) objects[mover.object].transform = mover.at(time);
  }

  std::string path;
  SourceRef unsaved;  ///< The latest text, good or not.
  scene::Assets assets;
  std::uint64_t revision = 0;
  double time = 0;
  WrittenScene written;
};

Result<SceneFile> SceneFile::load(const std::string& path, SceneFileDesc desc) {
  return capture([&] {
    forget_text(desc.materials.library(), path);
    return SceneFile(std::make_unique<State>(path, nullptr, std::move(desc)));
  });
}

Result<SceneFile> SceneFile::from_text(const std::string& path, std::string text, SceneFileDesc desc) {
  return capture(
      [&] { return SceneFile(std::make_unique<State>(path, unsaved_source(path, std::move(text)), std::move(desc))); });
}

SceneFile::SceneFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
SceneFile::~SceneFile() = default;
SceneFile::SceneFile(SceneFile&&) noexcept = default;
SceneFile& SceneFile::operator=(SceneFile&&) noexcept = default;

Result<> SceneFile::set_text(std::string text) {
  return capture([&] {
    state_->unsaved = unsaved_source(state_->path, std::move(text));
    state_->adopt(state_->read());
  });
}

Scene& SceneFile::scene() { return state_->written.scene; }
const Scene& SceneFile::scene() const { return state_->written.scene; }

void SceneFile::pose(double time) { state_->pose(time); }
bool SceneFile::animated() const {
  return state_->written.camera_path.keys.size() > 1 || !state_->written.movers.empty();
}

std::span<const SceneFile::Origin> SceneFile::origins() const { return state_->written.origins; }

Reload SceneFile::refresh() {
  if (state_->revision == state_->assets.library().state().revision) return {};
  const Result<bool> changed = capture([&] { return state_->reread(); });
  return changed ? Reload{.changed = *changed} : Reload{.errors = {changed.error()}};
}

std::uint64_t SceneFile::revision() const { return state_->revision; }

}  // namespace lacquer
