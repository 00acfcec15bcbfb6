#pragma once

#include <imgui.h>
#include <lacquer/canvas.h>
#include <lacquer/media/formats.h>

namespace lacquer::editor {

/// One picture that a subject is asked for.
struct Shot {
  /// Each has a history of its own. As a number, it is a renderer's `view`.
  enum class Use : std::uint32_t { shown, before, exported };

  Use use = Use::shown;
  double time = 0;
  bool hdr = false;                ///< Whether light above 1 is kept. If not, it wants tone mapping.
  std::optional<Pointer> pointer;  ///< In the target's pixels.

  std::uint32_t view() const { return static_cast<std::uint32_t>(use); }
};

enum class Drawn {
  settled,
  unfused,      ///< The right picture, but not yet by the passes that are planned.
  provisional,  ///< Something is compiling, loading or converging: ask again.
};

/// Where a picture is on the display. The item that takes its mouse is Dear ImGui's last.
struct Area {
  ImVec2 min, max;
  bool hovered = false;
  bool held = false;  ///< By any button.

  ImVec2 size() const { return {max.x - min.x, max.y - min.y}; }
};

/// Something that a Viewport shows.
class Subject {
 public:
  struct Traits {
    /// Nothing for one that fills the viewport. One with a size can be zoomed and panned.
    std::optional<Size> size;
    double duration = 10;  ///< Of the scrubber, in seconds.
    double frame_rate = 30;
    bool has_before = false;         ///< Whether it can be drawn without its effects.
    bool transparent = false;        ///< Whether it may be.
    bool needs_its_size = false;     ///< Forbids small drafts, which would lose an effect's history.
    bool reads_pointer = false;      ///< The left button is then the subject's.
    media::Description description;  ///< Of its source, for an export to be like.
    std::filesystem::path video;     ///< If not empty, an export takes its timing and its sound from this file.
  };

  Subject() = default;
  virtual ~Subject() = default;
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;

  virtual Traits traits() const = 0;
  /// Overwrites all of `target`, which may be smaller than the subject's own size.
  virtual Result<Drawn> draw(const Canvas& target, const Shot& shot) = 0;
  /// For a cut.
  virtual void forget_history(const Shot& /*shot*/) {}

  /// Before it is drawn: the place to move a camera.
  virtual void interact(const Area& /*area*/) {}
  /// After it is drawn, for the window's draw list.
  virtual void overlay(const Area& /*area*/) {}

  /// Call it when the picture would differ. Nothing else but the time and the size has it drawn again.
  void touch() { revision_ = ++touches; }
  /// No two subjects share one.
  std::uint64_t revision() const { return revision_; }

 private:
  static inline std::uint64_t touches = 0;
  std::uint64_t revision_ = ++touches;
};

}  // namespace lacquer::editor
