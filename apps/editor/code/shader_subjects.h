#pragma once

// What a shader that runs as an effect is seen on.

#include "editor/viewport/effect_subject.h"

namespace lacquer::editor {

/// Draws a piece of an interface, on nothing.
Result<EffectRef> card_effect();
/// The same on a wall, for a morph to end on.
Result<ImageRef> paint_card(const Device& device);

/// A picture. If the last effect is a morph, the scrubber is its progress.
class PictureSubject : public EffectSubject {
 public:
  using EffectSubject::EffectSubject;

  Traits traits() const override;
  Result<Drawn> draw(const Canvas& target, const Shot& shot) override;

 private:
  bool morphs() const;
};

/// An empty frame that fills the viewport. With more than one effect, "before" is without the last.
class FrameSubject : public Subject {
 public:
  explicit FrameSubject(Workbench& bench);

  Traits traits() const override;
  Result<Drawn> draw(const Canvas& target, const Shot& shot) override;
  void forget_history(const Shot& shot) override { renderer_.forget_history(shot.view()); }

  Stack stack;  ///< `touch` after a change.

 private:
  Device device_;
  Renderer renderer_;
  std::optional<Canvas> blank_;
};

}  // namespace lacquer::editor
