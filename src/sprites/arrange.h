#pragma once

// Where everything on a stage is at one moment.

#include <lacquer/stage.h>

namespace lacquer::sprites {

/// Troupes as batches: in order, with neighbours that can share a draw joined. It keeps its memory between frames.
class Arrangement {
 public:
  /// `screen` is the size that anchors are shares of. The result refers to the troupes and to this.
  std::span<const SpriteBatch> arrange(std::span<const Troupe> troupes, double time, bool sort_by_y, Vec2 screen = {});

 private:
  struct Placed {
    const Troupe* troupe;
    Sprite sprite;
  };

  std::vector<Placed> placed_;
  std::vector<Sprite> sprites_;
  std::vector<SpriteBatch> batches_;
};

std::vector<Lantern> lanterns_at(const Stage& stage, double time);
/// For a picture of that size.
Camera2D camera_at(const Stage& stage, Size size, double time);

}  // namespace lacquer::sprites
