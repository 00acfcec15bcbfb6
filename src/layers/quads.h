#pragma once

#include "gpu/uniform_ring.h"
#include "layers/appearance.h"
#include "layers/geometry.h"
#include "layers/sheet.h"

namespace lacquer::layers {

/// The state that boxes are drawn with, in the pixels of one layer.
struct Pen {
  Homography to_target;
  Box limit;  ///< The pixels of the target that may change.
  double opacity = 1;
  const Outline* clip = nullptr;
  Homography to_clip;

  /// The same pen, in the pixels of a child.
  Pen within(const Homography& to_parent) const {
    return {to_target * to_parent, limit, opacity, clip, to_clip * to_parent};
  }
};

/// A colour, and an image over it.
struct Fill {
  Rgba color{};
  SheetRef image;
  Box image_box;              ///< Where the whole image lies.
  std::optional<Box> window;  ///< The texels that count, if not all. They are mirrored beyond it.
  bool ignores_alpha = false;
};

/// One box for shaders/layers/quad.wgsl, in the order of its vertex shader's arguments.
struct Quad {
  std::array<float, 4> bounds;
  std::array<float, 9> to_box;
  std::array<float, 9> to_clip;
  std::array<float, 4> sizes;
  std::array<float, 4> radii;
  std::array<float, 4> clip_radii;
  std::array<float, 4> fill;
  std::array<float, 4> to_texels;
  std::array<float, 4> window;
  float opacity;
  std::uint32_t flags;
};

/// The boxes of one render pass, from the bottom up. Plain data.
class Batch {
 public:
  /// Unless `keeps` what the target holds, it starts transparent.
  Batch(SheetRef target, bool keeps) : target_(std::move(target)), keeps_(keeps) {}

  /// Makes pixels of the target transparent.
  void erase(const Box& pixels);
  void draw(const Pen& pen, const Outline& outline, const Fill& fill);
  /// All of an image, at `box`.
  void draw(const Pen& pen, const Box& box, const SheetRef& image, bool ignores_alpha = false);

  std::span<const Quad> quads() const { return quads_; }

 private:
  friend class QuadPainter;

  /// Quads in a row that need no change of state. Those with no image fit in with any.
  struct Run {
    bool erases = false;
    SheetRef image;
    std::uint32_t count = 0;
  };

  void add(Quad quad, const Box& pixels, bool erases, const SheetRef& image);

  SheetRef target_;
  bool keeps_;
  std::vector<Quad> quads_;
  std::vector<Run> runs_;
};

/// A pass onto a sheet, which it ends when it goes out of scope.
class OpenPass {
 public:
  OpenPass(WGPUCommandEncoder encoder, const Sheet& target, bool keeps);
  OpenPass(const OpenPass&) = delete;
  OpenPass& operator=(const OpenPass&) = delete;
  ~OpenPass() { wgpuRenderPassEncoderEnd(pass_); }

  operator WGPURenderPassEncoder() const { return pass_; }

 private:
  gpu::RenderPass pass_;
};

/// Records batches.
class QuadPainter {
 public:
  /// Waits for its two pipelines.
  QuadPainter(const gpu::Context& context, Sheets& sheets);

  /// Takes the quads of all of a frame's batches, in the order in which they will be recorded.
  void begin_frame(std::span<const Quad> quads);
  void record_next(WGPUCommandEncoder encoder, const Batch& batch);

 private:
  gpu::RenderPipeline over_;
  gpu::RenderPipeline erase_;
  SheetRef blank_;  ///< Bound while no image is.
  gpu::UniformRing ring_;
  std::uint64_t offset_ = 0;
};

}  // namespace lacquer::layers
