#pragma once

#include <lacquer/image.h>

#include "media/video/ffmpeg.h"

struct SwsContext;

namespace lacquer::media {

/// Whether the frame holds luma and chroma, rather than RGB, grey or indices.
bool is_ycbcr(const AVFrame& frame);

/// Moves pixels between FFmpeg's frames and images, by the matrix and range that the frame is tagged with. The transfer
/// curve and the primaries stay as they are. Images are rgba8, or rgba32f from 0 to 1 for frames of more than 8 bits.
///
/// swscale only repacks and resamples chroma. Its own matrices miss by a step or two, and put deep white at 255/256.
class Scaler {
 public:
  explicit Scaler(std::string file);

  /// `to` has its size and format already.
  void to_image(const AVFrame& from, Image& to);
  /// `to` has its size, format and tags already, and no buffer.
  void to_frame(const Image& from, AVFrame& to);

 private:
  void prepare_middle(const Image& image, const AVFrame& frame);
  void scale(const AVFrame& from, AVFrame& to);

  std::string file_;
  std::shared_ptr<SwsContext> context_;
  Frame middle_;  ///< Planar, with every channel at full size.
};

}  // namespace lacquer::media
