#include "editor/scene/file_subject.h"

#include <lacquer/model_file.h>

namespace lacquer::editor {

SceneFileDesc SceneFileSubject::desc() const { return {.materials = bench_.materials, .read_model = read_model}; }

Result<> SceneFileSubject::load(const std::filesystem::path& path) {
  return SceneFile::load(path.string(), desc()).transform([&](SceneFile file) { file_ = std::move(file); });
}

void SceneFileSubject::poll() {
  const Reload reload = file_ ? bench_.watcher.poll(*file_) : Reload();
  if (!reload) return;
  if (!reload.errors.empty()) bench_.error = reload.errors[0];
  touch();
  bench_.wake();
}

Result<> SceneFileSubject::set_text(const std::filesystem::path& path, const std::string& text) {
  if (file_ && path == path_) return file_->set_text(text);
  return SceneFile::from_text(path.string(), text, desc()).transform([&](SceneFile file) {
    file_ = std::move(file);
    path_ = path;
  });
}

void SceneFileSubject::replace_look(const Stack& look) {
  look_ = look;
  touch();
}

void SceneFileSubject::pose(double time) {
  if (!file_) return;
  file_->pose(time);
  if (look_) file_->scene().look = *look_;
}

}  // namespace lacquer::editor
