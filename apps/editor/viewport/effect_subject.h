#pragma once

#include <lacquer/renderer.h>

#include "editor/viewport/footage.h"

namespace lacquer::editor {

/// Whether passes can be timed, and the like.
RendererDesc renderer_desc(const Workbench& bench);
Drawn progress_of(const FrameReport& report);
/// Whether an active effect remembers earlier frames.
bool has_history(const Stack& stack);
bool reads_pointer(const Stack& stack);
/// Fails for a stack that the device refuses.
Result<FrameReport> draw_stack(Renderer& renderer, const Stack& stack, const FrameTexture& source, const Canvas& target,
                               const Shot& shot);

/// A stack of effects over an image, a video or the sample picture.
class EffectSubject : public Subject {
 public:
  explicit EffectSubject(Workbench& bench);

  /// An empty path is the sample picture, which also shows until this succeeds.
  Result<> set_footage(const std::filesystem::path& path);
  /// Of the last full-size frame. Empty if that was not by the planned passes, or the device cannot tell.
  const std::vector<PassTime>& pass_times() const { return times_; }

  Traits traits() const override;
  Result<Drawn> draw(const Canvas& target, const Shot& shot) override;
  void forget_history(const Shot& shot) override { renderer_.forget_history(shot.view()); }

  Stack stack;  ///< `touch` after a change.

 private:
  /// The footage at the size of a draft.
  Result<FrameTexture> source_for(Size size);

  Workbench& bench_;
  Renderer renderer_, shrinker_;
  mutable std::optional<Result<Footage>> footage_;  ///< The sample is painted only if it is needed.
  std::optional<Canvas> draft_;
  std::vector<PassTime> times_;
};

}  // namespace lacquer::editor
