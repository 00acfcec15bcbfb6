#pragma once

#include <lacquer/media/video.h>

#include "media/video/ffmpeg.h"

namespace lacquer::media {

/// What an output keeps of its source, besides `VideoInfo`. The defaults suit frames that are drawn from nothing.
struct Track {
  VideoInfo info;
  AVRational time_base{};
  AVRational frame_rate{};
  AVRational sample_aspect{1, 1};
  AVColorSpace matrix = AVCOL_SPC_BT709;
  bool matrix_is_tagged = true;  ///< If not, `matrix` is the guess that players make, and will make again.
  AVColorRange range = AVCOL_RANGE_MPEG;
  Frame first_frame;  ///< For its side data. Null, as `file` is empty, if there is no file.
  std::filesystem::path file;
  int stream_index = 0;
};

struct FrameTiming {
  std::size_t index = 0;
  std::int64_t start = 0;  ///< In the track's time base, as is `duration`.
  std::int64_t duration = 0;
  bool last = false;
};

/// Frames in the order shown. There is at least one.
class Source {
 public:
  virtual ~Source() = default;

  /// Moves on to the next frame, at first to frame 0. Not to be called after the last.
  virtual FrameTiming advance() = 0;
  /// The current frame, upright, as `track.info` describes it.
  virtual void fill(Image& image) = 0;
  /// Makes the next frame one that starts at or before `start`; indices then count from it. If it cannot, it says so,
  /// and the source is of no more use.
  virtual bool rewind_to(std::int64_t /*start*/) { return false; }

  Track track;
  std::int64_t first_start = 0;
  std::vector<std::string> warnings;
};

std::unique_ptr<Source> open_source(const std::filesystem::path& path);
/// Gives times only, and leaves images empty.
std::unique_ptr<Source> open_source(const VideoInfo& blank);

}  // namespace lacquer::media
