#pragma once

#include <map>

#include "editor/code/compiled_shader.h"
#include "editor/code/shader_subjects.h"
#include "editor/viewport/scene_subject.h"
#include "editor/viewport/viewport.h"

namespace lacquer::editor {

/// Shows a shader on something that suits it, with the values that the user has given its parameters.
class ShaderPreview {
 public:
  /// `materials` has the nodes of the shaders that it will be given.
  ShaderPreview(Workbench& bench, MaterialLibrary materials);

  /// Values carry over by name.
  void show(CompiledShader shader);
  /// Null until the first.
  const CompiledShader* shader() const { return shader_ ? &*shader_ : nullptr; }
  /// Why the picture is of an earlier version, if it is.
  const std::optional<Diagnostic>& error() const { return error_; }

  void draw();
  void draw_params();

  /// The values that the user has set, as far as they suit the shader now.
  std::vector<Setting> settings() const;
  void forget(const std::string& name) { values_.erase(name); }

 private:
  /// What the shader is seen on.
  enum class Ground { picture, card, frame, sphere, cube, torus, cylinder, square };

  std::vector<Ground> grounds() const;
  bool is_on_mesh() const { return ground_ >= Ground::sphere; }
  /// Null while there is nothing to show.
  Subject* subject();
  void draw_bar();
  void draw_node_bar();
  void set(const std::string& name, const std::optional<Value>& value);
  void stand_on(Ground ground);
  void start_clock();

  /// Brings the picture up to date.
  void apply();
  Result<> apply_effect();
  Result<> apply_material(const MaterialRef& material);
  Result<MaterialRef> code_material();
  Result<MaterialRef> node_material();

  Workbench& bench_;
  MaterialLibrary materials_;
  std::optional<CompiledShader> shader_;
  std::optional<Diagnostic> error_;
  std::vector<Param> params_;
  std::map<std::string, Value> values_;
  Ground ground_ = Ground::picture;
  std::optional<Ground> chosen_;  ///< By the user. It counts whenever it suits the shader.
  std::string node_, output_;

  Viewport viewport_;
  std::optional<PictureSubject> picture_;
  std::optional<FrameSubject> frame_;
  std::optional<OrbitSubject> mesh_;
  ImageRef morph_end_;
  MaterialRef material_;        ///< With its default values, once it has been needed.
  std::optional<Scene> scene_;  ///< For this ground.
};

}  // namespace lacquer::editor
