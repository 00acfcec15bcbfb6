#pragma once

#include <lacquer/media/formats.h>

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace lacquer::media {

/// The frames of a video file, or of one that is yet to be drawn.
struct VideoInfo {
  Size size;                               ///< Upright.
  double frame_rate = 30;                  ///< Frames a second; the average, if it varies.
  std::optional<std::size_t> frame_count;  ///< For a file, what its header says or implies.
  /// For `output_format`. A still's own description gives a video made from it the right colours.
  Description description;
  PixelFormat format = PixelFormat::rgba8;  ///< Of decoded frames, as is `encoding`.
  Encoding encoding{.space = ColorSpace::srgb};
};

/// Reads the header and the first frame of a local file.
[[nodiscard]] Result<VideoInfo> probe_video(const std::filesystem::path& path);

/// Frames are numbered from 0, in the order shown.
struct FrameRange {
  std::size_t begin = 0;
  std::optional<std::size_t> end;  ///< One past the last. By default, or if the video is shorter, its end.
};

struct VideoJob {
  /// A file to decode, or the size, rate and count of frames that the callback draws from nothing.
  std::variant<std::filesystem::path, VideoInfo> source;
  /// MP4, MOV, MKV, WebM or GIF. An image file gets the one frame `frames.begin`.
  std::filesystem::path output;
  FrameRange frames;
  /// Also passes the frames before `frames.begin` to the callback, unwritten, for effects that remember earlier frames.
  bool warm_up = false;
  WriteOptions options;
};

struct FrameInfo {
  std::size_t index = 0;             ///< In the whole video, whatever the range.
  double time = 0;                   ///< Seconds since frame 0 of the whole video.
  double duration = 0;               ///< Seconds until the next frame.
  bool written = true;               ///< False while warming up.
  std::size_t done = 0;              ///< How many frames the callback has had before this one.
  std::optional<std::size_t> total;  ///< How many it will have had at the end. May be an estimate; more than `done`.
};

enum class Flow { proceed, cancel };

/// Fills `out` from `in`. `out` is a reused buffer that already has the frame's size and the `output_format`; it may be
/// given another format or encoding, but not another size. `in` is empty if the source is not a file.
using FrameCallback = std::function<Result<Flow>(const FrameInfo& frame, const Image& in, Image& out)>;

struct VideoReport {
  std::size_t frames_written = 0;
  bool cancelled = false;
  std::vector<std::string> warnings;  ///< What the source holds and the output does not, such as subtitles.
};

/// Decodes and encodes on other threads while `callback` runs on this one, frame by frame in order, in bounded memory.
/// After an error, from the callback or any thread, and after a cancel, there is no output file.
[[nodiscard]] Result<VideoReport> process_video(const VideoJob& job, const FrameCallback& callback);

}  // namespace lacquer::media
