#pragma once

#include <lacquer/media/video.h>

namespace lacquer::media {

/// The frames of a video file, in any order. Going forward a little is fastest. Use it from one thread at a time.
class VideoReader {
 public:
  [[nodiscard]] static Result<VideoReader> open(const std::filesystem::path& path);
  ~VideoReader();
  VideoReader(VideoReader&&) noexcept;
  VideoReader& operator=(VideoReader&&) noexcept;

  [[nodiscard]] const VideoInfo& info() const;

  /// Moves to the frame that shows `time` seconds after the first does, or to the nearer end of the video. Says whether
  /// that is another frame than before.
  Result<bool> seek(double time);
  /// Empty before the first `seek`.
  [[nodiscard]] const Image& frame() const;

 private:
  class State;
  explicit VideoReader(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace lacquer::media
