#include <lacquer/media/video_reader.h>

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "media/video/source.h"

namespace lacquer::media {
namespace {

/// In seconds. For less, decoding on is likely to be faster than going back to a key frame.
constexpr double shortest_jump = 2;
constexpr double latest_time = 1e7;

}  // namespace

class VideoReader::State {
 public:
  explicit State(const std::filesystem::path& path) : source_(open_source(path)), info(source_->track.info) {}

  bool seek(double time) {
    if (std::isnan(time)) fail(Code::bad_value, {}, "the time is not a number");
    const double tick = av_q2d(source_->track.time_base);
    const std::int64_t wanted =
        source_->first_start + static_cast<std::int64_t>(std::clamp(time, 0.0, latest_time) / tick + 1e-3);
    const auto reaches = [&](const FrameTiming& timing) {
      return timing.last || wanted < timing.start + timing.duration;
    };
    if (shown_ && wanted >= shown_->start && reaches(*shown_)) return false;

    // After a failure nothing is shown, and the next call starts afresh.
    const std::optional<FrameTiming> before = std::exchange(shown_, {});
    const bool is_near =
        before && wanted >= before->start && static_cast<double>(wanted - before->start) * tick < shortest_jump;
    if (!is_near && !source_->rewind_to(wanted)) source_ = open_source(source_->track.file);
    FrameTiming timing = source_->advance();
    while (!reaches(timing)) timing = source_->advance();
    source_->fill(frame);
    shown_ = timing;
    return true;
  }

 private:
  std::unique_ptr<Source> source_;
  std::optional<FrameTiming> shown_;

 public:
  const VideoInfo info;
  Image frame;
};

VideoReader::VideoReader(std::unique_ptr<State> state) : state_(std::move(state)) {}
VideoReader::~VideoReader() = default;
VideoReader::VideoReader(VideoReader&&) noexcept = default;
VideoReader& VideoReader::operator=(VideoReader&&) noexcept = default;

Result<VideoReader> VideoReader::open(const std::filesystem::path& path) {
  return capture([&] { return VideoReader(std::make_unique<State>(path)); });
}

const VideoInfo& VideoReader::info() const { return state_->info; }
const Image& VideoReader::frame() const { return state_->frame; }

Result<bool> VideoReader::seek(double time) {
  return capture([&] { return state_->seek(time); });
}

}  // namespace lacquer::media
