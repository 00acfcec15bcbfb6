#pragma once

#include <lacquer/scene_file.h>

#include "editor/viewport/scene_subject.h"

namespace lacquer::editor {

/// The scene of a `*.scene.toml`, moving with the time.
class SceneFileSubject : public SceneSubject {
 public:
  explicit SceneFileSubject(Workbench& bench) : SceneSubject(bench), bench_(bench) {}

  /// From the disk. `poll` then follows it.
  Result<> load(const std::filesystem::path& path);
  void poll();
  /// From the text that a file at `path` would have. Changes nothing if it fails.
  Result<> set_text(const std::filesystem::path& path, const std::string& text);
  /// Shows it with these effects in the place of its own.
  void replace_look(const Stack& look);

  /// Null until a text has been good.
  const SceneFile* file() const { return file_ ? &*file_ : nullptr; }

 private:
  const Scene* current() const override { return file_ ? &file_->scene() : nullptr; }
  void pose(double time) override;
  SceneFileDesc desc() const;

  Workbench& bench_;
  std::filesystem::path path_;
  std::optional<SceneFile> file_;
  std::optional<Stack> look_;
};

}  // namespace lacquer::editor
