#include <lacquer/media/image_file.h>
#include <lacquer/media/video.h>

#include <future>

#include "base/failure.h"
#include "base/files.h"
#include "base/pixels.h"
#include "media/pixels.h"
#include "media/video/ring.h"
#include "media/video/sink.h"

namespace lacquer::media {
namespace {

/// Takes one frame.
class ImageSink : public Sink {
 public:
  ImageSink(const VideoJob& job, const Track& track) : job_(job), track_(track) {
    const PendingFile refuses_early(job.output);
    if (std::abs(av_q2d(track.sample_aspect) - 1) > 0.01)
      warnings.emplace_back("the video's pixels are not square, so the image looks stretched");
  }

  void write(Image& image, const FrameTiming& timing) override {
    image_ = std::move(image);
    if (!timing.last && job_.frames.end != timing.index + 1)
      warnings.push_back(fmt::format("an image holds one frame, so only frame {} is written", timing.index));
  }

  void finish() override { unwrap(write_image(job_.output, std::move(image_), track_.info.description, job_.options)); }

 private:
  const VideoJob& job_;
  const Track& track_;
  Image image_;
};

struct TimedImage {
  FrameTiming timing;
  Image image;
};

class Pipeline {
 public:
  explicit Pipeline(const VideoJob& job)
      : source_(std::visit([](const auto& from) { return open_source(from); }, job.source)),
        track_(source_->track),
        plan_(job.output, track_.info.description, job.options),
        sink_(is_video(plan_.format) ? open_video_sink(job.output, track_, plan_)
                                     : std::make_unique<ImageSink>(job, track_)),
        first_(job.warm_up ? 0 : job.frames.begin),
        range_(job.frames) {
    if (range_.end && *range_.end <= range_.begin)
      fail(Code::bad_value, {}, fmt::format("the range {}:{} has no frames", range_.begin, *range_.end),
           "the end of a range is not part of it");
    if (!is_video(plan_.format)) range_.end = range_.begin + 1;
    if (track_.file.empty()) check_has_range(*track_.info.frame_count);
  }

  VideoReport run(const FrameCallback& callback) {
    // A future waits for its thread when destroyed, and the guards, destroyed first, make sure that it ends.
    std::future<void> decoding = std::async(std::launch::async, [this] { decode(); });
    std::future<void> encoding;
    VideoReport report;
    {
      const CloseOnExit close_decoded(decoded_);
      const CloseOnExit close_rendered(rendered_);
      encoding = std::async(std::launch::async, [this] { encode(); });
      report = render(callback);
    }
    if (report.cancelled) return {.cancelled = true};
    encoding.get();
    decoding.get();
    sink_->finish();
    report.warnings = std::move(source_->warnings);
    report.warnings.append_range(sink_->warnings);
    return report;
  }

 private:
  void check_has_range(std::size_t count) const {
    if (count > range_.begin) return;
    fail_in(Code::bad_value, track_.file.string(),
            fmt::format("there is no frame {}: the video has frames 0 to {}", range_.begin, count - 1));
  }

  void decode() {
    const CloseOnExit close(decoded_);
    FrameTiming timing;
    do {
      TimedImage* slot = decoded_.begin_write();
      if (!slot) return;
      slot->timing = timing = source_->advance();
      if (timing.index < first_) continue;
      source_->fill(slot->image);
      decoded_.end_write();
    } while (!timing.last && timing.index + 1 != range_.end);
    check_has_range(timing.index + 1);
  }

  FrameInfo describe(const FrameTiming& timing) const {
    const auto seconds = [&](std::int64_t ticks) {
      return static_cast<double>(ticks) * track_.time_base.num / track_.time_base.den;
    };
    std::optional<std::size_t> end = timing.last ? timing.index + 1 : track_.info.frame_count;
    if (end && !timing.last) end = std::max(*end, timing.index + 2);
    if (range_.end) end = std::min(end.value_or(*range_.end), *range_.end);
    return {.index = timing.index,
            .time = seconds(timing.start - source_->first_start),
            .duration = seconds(timing.duration),
            .written = timing.index >= range_.begin,
            .done = timing.index - first_,
            .total = end.transform([&](std::size_t index) { return index - first_; })};
  }

  VideoReport render(const FrameCallback& callback) {
    const OutputFormat wanted = plan_.wanted();
    VideoReport report;
    while (const TimedImage* in = decoded_.begin_read()) {
      TimedImage* out = rendered_.begin_write();
      if (!out) break;  // The encoder has failed.
      reshape(out->image, track_.info.size, wanted.format);
      out->image.encoding = wanted.encoding;
      out->timing = in->timing;

      const FrameInfo frame = describe(in->timing);
      if (unwrap(callback(frame, in->image, out->image)) == Flow::cancel) return {.cancelled = true};
      decoded_.end_read();
      if (!frame.written) continue;
      if (out->image.size != track_.info.size) fail(Code::bad_value, {}, "the callback changed the size of a frame");
      check_pixels(out->image);
      rendered_.end_write();
      ++report.frames_written;
    }
    return report;
  }

  void encode() {
    const CloseOnExit close(rendered_);
    for (TimedImage* frame = nullptr; (frame = rendered_.begin_read()); rendered_.end_read())
      sink_->write(frame->image, frame->timing);
  }

  std::unique_ptr<Source> source_;
  const Track& track_;
  OutputPlan plan_;
  std::unique_ptr<Sink> sink_;
  std::size_t first_;  ///< The first frame that the callback gets.
  FrameRange range_;
  Ring<TimedImage> decoded_;
  Ring<TimedImage> rendered_;
};

}  // namespace

Result<VideoInfo> probe_video(const std::filesystem::path& path) {
  return capture([&] { return open_source(path)->track.info; });
}

Result<VideoReport> process_video(const VideoJob& job, const FrameCallback& callback) {
  return capture([&] { return Pipeline(job).run(callback); });
}

}  // namespace lacquer::media
