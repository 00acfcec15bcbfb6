#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <string>

namespace lacquer::editor {

struct CardDesc {
  std::string name;  ///< Its id and landmark. Its buttons' are that with ".enabled" and ".remove".
  std::string title;
  std::string note;  ///< Faint, at the right.
  std::string hint;
  std::optional<bool> enabled;  ///< Gives it a switch.
  bool removable = false;
  bool movable = false;
  bool starts_open = true;
};

/// Where a card is, and what was done to it.
struct Card {
  ImVec2 min, max;
  bool toggled = false, removed = false;
  bool dragged = false, dropped = false;
};

/// A plate with a heading, which folds `body` away.
Card card(const CardDesc& desc, const std::function<void()>& body);

}  // namespace lacquer::editor
