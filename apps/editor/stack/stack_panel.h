#pragma once

#include "editor/stack/effect_picker.h"
#include "editor/stack/pass_list.h"

namespace lacquer::editor {

/// Edits lists of `[[effect]]` tables.
class StackPanel {
 public:
  explicit StackPanel(Workbench& bench) : picker_(bench) {}

  /// A list that runs as written. Each entry says which of `passes` it is in.
  void draw(Form& form, const TomlPath& list);
  /// A volume's list, whose values are laid over those of `look`.
  void draw_overrides(Form& form, const TomlPath& list, const Stack& look);

  PassList passes;

 private:
  EffectPicker picker_;
};

}  // namespace lacquer::editor
