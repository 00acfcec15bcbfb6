#pragma once

#include "editor/stack/thumbnails.h"
#include "editor/toml/form.h"

namespace lacquer::editor {

/// The button that adds an effect to a list, and its searchable catalogue.
class EffectPicker {
 public:
  explicit EffectPicker(Workbench& bench) : bench_(bench), thumbnails_(bench) {}

  void draw(Form& form, const TomlPath& list);
  /// Whether this is the first frame in which the list has the new entry.
  bool has_added() const { return has_added_; }

 private:
  struct Item {
    std::string name;
    std::optional<EffectRef> effect;  ///< Once it has been read. Null if it cannot be.
  };

  /// The one that was chosen, if any.
  const Item* draw_catalogue();
  bool draw_card(const Item& item, ImVec2 size, bool is_default);
  void add(Form& form, const TomlPath& list, const Literal& use);
  void read_some();
  std::vector<const Item*> matches() const;

  Workbench& bench_;
  Thumbnails thumbnails_;
  std::vector<Item> items_;
  std::string search_;
  bool is_adding_ = false, has_added_ = false;
};

}  // namespace lacquer::editor
