#pragma once

#include <lacquer/renderer.h>

#include "editor/viewport/subject.h"
#include "editor/workbench.h"

namespace lacquer::editor {

class Export;

/// Shows a subject, with zoom, a before/after split, a time scrubber and export. It has the subject drawn only when
/// the picture would change, and smaller while that goes on if the adapter is slow.
class Viewport {
 public:
  explicit Viewport(Workbench& bench);
  ~Viewport();

  /// Fills the rest of the window. `file` is what is being edited: an export is offered beside it.
  void draw(Subject& subject, const std::filesystem::path& file = {});

  /// Of the picture, in pixels.
  Size size() const { return key_.size; }

  double time = 0;
  bool playing = false;

 private:
  /// What a picture was drawn from.
  struct Key {
    std::uint64_t revision = 0;
    double time = 0;
    Size size;
    bool compares = false;

    bool operator==(const Key&) const = default;
  };

  /// A picture, and smaller copies for when it is seen from afar.
  struct Picture {
    std::vector<Canvas> levels;
    std::size_t fresh = 0;  ///< How many of those are up to date.
  };

  void draw_picture(Subject& subject, const Subject::Traits& traits);
  void draw_bar(const Subject::Traits& traits, const std::filesystem::path& file);
  void draw_scrubber(const Subject::Traits& traits, float width);
  void draw_zoom_menu();
  void draw_divider(const Area& area, const Area& frame) const;
  void advance(const Subject::Traits& traits);
  void drag_divider(const Area& frame);
  /// Zooms and pans, and gives the place of a picture of that size.
  Area place(Size size, const Area& frame, bool pans);
  void follow_pointer(Subject& subject, const Area& area);
  void update(Subject& subject, const Subject::Traits& traits, Size size);
  void render(Subject& subject, Size size, int divisor);
  Result<Drawn> render(Subject& subject, Picture& picture, Size size, Shot::Use use);
  void show(Picture& picture, const Area& area);

  Workbench& bench_;
  Renderer shrinker_;
  Picture after_, before_;
  Key key_;
  Drawn drawn_ = Drawn::settled;
  std::optional<Diagnostic> error_;
  std::optional<double> redraw_at_;
  int retries_ = 0;
  int divisor_ = 1;  ///< Of the size, for drafts.
  double last_tick_ = 0;

  std::optional<float> zoom_;  ///< Pixels of the display to one of the subject's. Nothing to fit.
  float shown_zoom_ = 1;
  ImVec2 pan_;
  bool compares_ = false;
  float divider_ = 0.5F;            ///< Across the viewport.
  std::optional<Pointer> pointer_;  ///< From 0 to 1.
  std::unique_ptr<Export> export_;
};

}  // namespace lacquer::editor
