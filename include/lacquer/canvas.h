#pragma once

#include <lacquer/device.h>
#include <lacquer/frame.h>

#include <functional>

namespace lacquer {

/// A texture to draw on and to read, for a program that has none of its own. Copies share it.
class Canvas {
 public:
  /// Records a frame that overwrites all of `target`.
  using Draw = std::function<Result<>(WGPUCommandEncoder encoder, const FrameTexture& target)>;

  /// It starts as transparent black. `rgba8` holds sRGB, and the others linear light.
  [[nodiscard]] static Result<Canvas> create(const Device& device, Size size, PixelFormat format = PixelFormat::rgba8);
  /// With the image's size, format, encoding and pixels.
  [[nodiscard]] static Result<Canvas> create(const Device& device, const Image& image);

  [[nodiscard]] const FrameTexture& texture() const;

  /// Records and submits. Commands that are not valid, on which wgpu would abort, are an error.
  Result<> draw(const Draw& record) const;
  /// Waits for the GPU.
  [[nodiscard]] Result<Image> read() const;

 private:
  struct State;
  explicit Canvas(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

}  // namespace lacquer
