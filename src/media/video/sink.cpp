#include "media/video/sink.h"

#include <algorithm>
#include <list>

#include "base/failure.h"
#include "media/pixels.h"
#include "media/profile.h"
#include "media/video/scaler.h"
#include "media/video/side_track.h"

namespace lacquer::media {
namespace {

using enum FileFormat;

constexpr int default_quality = 82;

/// Browsers stretch any shorter delay in a GIF to a tenth of a second.
constexpr AVRational gif_time_base{1, 100};
constexpr std::int64_t shortest_gif_delay = 2;

/// A palette for each frame, because one for all would have to see every frame before the first is written.
/// An ordered dither holds still from frame to frame, and is four times as fast as error diffusion.
constexpr std::string_view gif_filters =
    "buffer@in=video_size={}x{}:pix_fmt=bgra:time_base=1/100,split[a][b];[a]palettegen=stats_mode=single[palette];"
    "[b][palette]paletteuse=new=1:dither=bayer:bayer_scale=4,buffersink@out";

Options encoder_options(const OutputPlan& plan) {
  const int quality = plan.options.quality.value_or(default_quality);
  if (plan.format == gif) return {};
  if (plan.format == webm)
    return {{"crf", std::to_string(60 - quality * 48 / 100)},
            {"b", "0"},
            {"deadline", "realtime"},
            {"cpu-used", "6"},
            {"row-mt", "1"}};
  return {{"crf", std::to_string(40 - quality * 28 / 100)}, {"preset", "veryfast"}};
}

class VideoSink : public Sink {
 public:
  VideoSink(const std::filesystem::path& path, const Track& track, const OutputPlan& plan)
      : track_(track), plan_(plan), muxer_(path, plan.format), scaler_(muxer_.name()) {}

  void write(Image& image, const FrameTiming& timing) override {
    if (!encoder_) start(image, timing);
    convert(image);
    const Timestamp end{timing.start + timing.duration, track_.time_base};
    const auto output_time = [&](std::int64_t ticks) {
      return Timestamp{ticks - zero_.ticks, zero_.unit}.in(encoder_->time_base);
    };
    if (palette_) {
      write_gif_frame(image, output_time(timing.start), output_time(end.ticks));
    } else {
      muxer_.encode(*encoder_, make_frame(image, output_time(timing.start), timing.duration), *stream_);
    }
    for (SideTrack& side : side_tracks_) side.write_until(timing.last ? std::nullopt : std::optional(end));
  }

  void finish() override {
    if (palette_) encode_with_palette(nullptr);
    muxer_.encode(*encoder_, nullptr, *stream_);
    for (SideTrack& side : side_tracks_) side.flush();
    muxer_.finish();
  }

 private:
  void warn(std::string message) {
    if (!std::ranges::contains(warnings, message)) warnings.push_back(std::move(message));
  }

  /// The first frame decides whether a WebM file has alpha.
  void start(const Image& first, const FrameTiming& timing) {
    alpha_ = plan_.format == gif || (plan_.holds_alpha && (plan_.source.has_alpha || !is_opaque(first)));
    zero_ = {timing.start, track_.time_base};
    add_picture_stream();
    if (!track_.file.empty()) add_side_tracks(Demuxer(track_.file), timing.index > 0);
    muxer_.start();
  }

  AVPixelFormat pixel_format() {
    const bool deep = plan_.stored.depth != Depth::uint8;
    if (plan_.format == gif) return AV_PIX_FMT_PAL8;
    if (alpha_) return AV_PIX_FMT_YUVA420P;
    if (plan_.format == webm || (track_.info.size.width % 2 == 0 && track_.info.size.height % 2 == 0))
      return deep ? AV_PIX_FMT_YUV420P10 : AV_PIX_FMT_YUV420P;
    warn("H.264 holds an odd width or height only as 4:4:4, which some players cannot show");
    return deep ? AV_PIX_FMT_YUV444P10 : AV_PIX_FMT_YUV444P;
  }

  void add_picture_stream() {
    const FileFormat format = plan_.format;
    encoder_ = make_encoder(format == gif ? "gif" : format == webm ? "libvpx-vp9" : "libx264", muxer_.name());
    encoder_->width = static_cast<int>(track_.info.size.width);
    encoder_->height = static_cast<int>(track_.info.size.height);
    encoder_->pix_fmt = pixel_format();
    encoder_->sample_aspect_ratio = track_.sample_aspect;
    encoder_->time_base = format == gif ? gif_time_base : track_.time_base;
    encoder_->framerate = track_.frame_rate;
    encoder_->flags |= AV_CODEC_FLAG_FRAME_DURATION;
    encoder_->thread_count = 0;
    if (format == gif) {
      palette_.emplace(fmt::format(gif_filters, encoder_->width, encoder_->height), muxer_.name());
    } else {
      tag_colors();
    }
    stream_ = &muxer_.add_stream(*encoder_, encoder_options(plan_));
    stream_->sample_aspect_ratio = track_.sample_aspect;
    stream_->avg_frame_rate = track_.frame_rate;
  }

  void tag_colors() {
    const ColorProfile* profile = plan_.carries_profile ? plan_.source.profile.get() : nullptr;
    encoder_->color_primaries = profile ? static_cast<AVColorPrimaries>(profile->primaries_code) : AVCOL_PRI_BT709;
    encoder_->color_trc =
        profile ? static_cast<AVColorTransferCharacteristic>(profile->transfer_code) : AVCOL_TRC_IEC61966_2_1;
    encoder_->colorspace = track_.matrix_is_tagged ? track_.matrix : AVCOL_SPC_UNSPECIFIED;
    encoder_->color_range = track_.range;
    encoder_->chroma_sample_location = AVCHROMA_LOC_LEFT;
    if (!track_.first_frame) return;
    if (const AVFrameSideData* display =
            av_frame_get_side_data(track_.first_frame.get(), AV_FRAME_DATA_MASTERING_DISPLAY_METADATA)) {
      check(av_frame_side_data_clone(&encoder_->decoded_side_data, &encoder_->nb_decoded_side_data, display, 0),
            muxer_.name(), "tag the colours");
    }
  }

  void add_side_tracks(const Demuxer& source, bool cut) {
    // From the very beginning, sound that starts before the picture is kept.
    if (const std::int64_t start = source.context().start_time; !cut && plan_.format != gif && start != AV_NOPTS_VALUE)
      zero_.ticks =
          std::min(zero_.ticks, Timestamp{std::max<std::int64_t>(start, 0), {1, AV_TIME_BASE}}.in(zero_.unit));
    for (const AVStream* stream : source.streams()) {
      if (SideTrack::fits(*stream, muxer_)) {
        side_tracks_.emplace_back(track_.file, stream->index, muxer_, zero_, cut);
      } else if (stream->index != track_.stream_index) {
        const char* kind = av_get_media_type_string(stream->codecpar->codec_type);
        warn(fmt::format("the {} in stream {} is left out", kind ? kind : "data", stream->index));
      }
    }
    if (source.context().nb_chapters > 0) warn("chapters are left out");
    AVDictionary** tags = &muxer_.context().metadata;
    av_dict_copy(tags, source.context().metadata, 0);
    for (const char* stale : {"major_brand", "minor_version", "compatible_brands", "encoder", "duration"})
      av_dict_set(tags, stale, nullptr, 0);
  }

  void convert(Image& image) {
    const bool flatten = !alpha_ && !is_opaque(image);
    if (flatten && plan_.holds_alpha) warn("transparency that starts after the first frame is put on the background");
    auto& [encoding, conversion] = conversions_[flatten];
    if (!conversion || encoding != image.encoding)
      conversion = plan_.conversion(encoding = image.encoding, max_pixels, flatten);
    conversion->run(image, plan_.stored.format, scratch_);
  }

  const AVFrame* make_frame(const Image& image, std::int64_t start, std::int64_t duration) {
    av_frame_unref(frame_.get());
    frame_->width = encoder_->width;
    frame_->height = encoder_->height;
    frame_->format = palette_ ? AV_PIX_FMT_BGRA : encoder_->pix_fmt;
    frame_->pts = start;
    frame_->duration = duration;
    if (!palette_) {
      frame_->colorspace = track_.matrix;
      frame_->color_range = track_.range;
      frame_->chroma_location = encoder_->chroma_sample_location;
    }
    scaler_.to_frame(image, *frame_);
    return frame_.get();
  }

  void write_gif_frame(const Image& image, std::int64_t start, std::int64_t end) {
    if (end <= gif_end_ || (start < gif_end_ && end < gif_end_ + shortest_gif_delay))
      return warn("GIF shows at most 50 frames a second, so some are left out");
    start = std::max(start, gif_end_);
    gif_end_ = std::max(end, start + shortest_gif_delay);
    encode_with_palette(make_frame(image, start, gif_end_ - start));
  }

  void encode_with_palette(const AVFrame* frame) {
    palette_->push(frame);
    while (const AVFrame* indexed = palette_->pull()) muxer_.encode(*encoder_, indexed, *stream_);
  }

  const Track& track_;
  const OutputPlan& plan_;
  Muxer muxer_;
  Codec encoder_;
  AVStream* stream_ = nullptr;
  std::list<SideTrack> side_tracks_;
  Timestamp zero_;  ///< The time in the source that is 0 in the output.
  bool alpha_ = false;

  std::array<std::pair<Encoding, std::optional<Conversion>>, 2> conversions_;  ///< Without and with flattening.
  Image scratch_;
  Scaler scaler_;
  Frame frame_{allocated(av_frame_alloc())};
  std::optional<FilterGraph> palette_;
  std::int64_t gif_end_ = 0;
};

}  // namespace

std::unique_ptr<Sink> open_video_sink(const std::filesystem::path& path, const Track& track, const OutputPlan& plan) {
  return std::make_unique<VideoSink>(path, track, plan);
}

}  // namespace lacquer::media
