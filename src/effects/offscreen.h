#pragma once

#include <lacquer/frame.h>

#include "gpu/texture.h"

namespace lacquer {

/// The texture that stands for an image in main memory. It is kept for as long as one image is like the last.
class Offscreen {
 public:
  explicit Offscreen(const gpu::Context& context) : context_(context) {}

  /// Of the image's size, format and encoding. The pixels are not looked at.
  FrameTexture fit(const Image& like);

  /// With the image's pixels. `format` is the image's own, or one that format_for_reading gives.
  FrameTexture upload(const Image& image, WGPUTextureFormat format);

  /// Waits for the GPU. `image` has the size and the format that were fitted.
  void download(Image& image) const;

  Size size() const { return texture_.size; }

  /// Fills `result` with what `record(encoder, target)` draws, and gives what that returns.
  template <class Record>
  auto render(Image& result, const Record& record) {
    const gpu::CommandEncoder encoder = context_.create_encoder();
    auto report = record(encoder, fit(result));
    context_.submit(encoder);
    download(result);
    return report;
  }

 private:
  FrameTexture fit(const Image& like, WGPUTextureFormat format);

  const gpu::Context& context_;
  gpu::Texture texture_;
};

}  // namespace lacquer
