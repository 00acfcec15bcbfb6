#include "media/video/source.h"

#include <cmath>
#include <cstring>

#include "base/failure.h"
#include "media/cicp.h"
#include "media/pixels.h"
#include "media/video/demuxer.h"
#include "media/video/scaler.h"

namespace lacquer::media {
namespace {

const AVPacketSideData* side_data(const AVStream& stream, AVPacketSideDataType type) {
  return av_packet_side_data_get(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, type);
}

/// To the nearest quarter turn, with any mirroring.
Orientation orientation_of(const AVFrame& frame) {
  const AVFrameSideData* data = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
  std::array<std::int32_t, 9> matrix;
  if (!data || data->size < sizeof matrix) return {};
  std::memcpy(matrix.data(), data->data, sizeof matrix);
  // A stored (x, y) is shown at (a x + c y, b x + d y).
  const double a = matrix[0], b = matrix[1], c = matrix[3], d = matrix[4];
  if (std::abs(a) + std::abs(d) >= std::abs(b) + std::abs(c)) return {.mirror_x = a < 0, .mirror_y = d < 0};
  return {.mirror_x = b < 0, .mirror_y = c < 0, .transpose = true};
}

const AVCodec* decoder_for(const AVStream& stream) {
  const AVCodecID id = stream.codecpar->codec_id;
  // FFmpeg's own VP8 and VP9 decoders leave out alpha.
  if (av_dict_get(stream.metadata, "alpha_mode", nullptr, 0) && (id == AV_CODEC_ID_VP8 || id == AV_CODEC_ID_VP9))
    return avcodec_find_decoder_by_name(id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
  return avcodec_find_decoder(id);
}

bool lacks_matrix(const AVFrame& frame) {
  return is_ycbcr(frame) && (frame.colorspace == AVCOL_SPC_UNSPECIFIED || frame.colorspace == AVCOL_SPC_RESERVED ||
                             frame.colorspace == AVCOL_SPC_RGB);
}

class FileSource : public Source {
 public:
  explicit FileSource(const std::filesystem::path& path) : demuxer_(path), scaler_(demuxer_.name()) {
    const int index = av_find_best_stream(&demuxer_.context(), AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
    if (index < 0) fail_in(Code::unsupported, name(), "the file has no video in it");
    stream_ = demuxer_.streams()[index];
    // The third byte is the profile. Number 5 has no picture that is right without Dolby's own processing.
    if (const AVPacketSideData* dolby = side_data(*stream_, AV_PKT_DATA_DOVI_CONF); dolby && dolby->data[2] == 5)
      fail_in(Code::unsupported, name(), "Dolby Vision profile 5 cannot be read");
    decoder_ = open_decoder(*stream_, decoder_for(*stream_), name());
    if (!decode(*next_)) fail_damaged(name(), "it has no frames");

    first_start = next_start_ = next_->best_effort_timestamp == AV_NOPTS_VALUE ? 0 : next_->best_effort_timestamp;
    track.file = path;
    track.stream_index = index;
    track.first_frame.reset(allocated(av_frame_clone(next_.get())));
    describe_timing();
    describe_picture(*next_);
    describe_color(*next_);
  }

  FrameTiming advance() override {
    std::swap(current_, next_);
    FrameTiming timing{.index = count_++, .start = next_start_, .last = !decode(*next_)};
    // A frame lasts until the next one. Where that has no time, or goes back in time, the frame's own length serves.
    if (!timing.last && next_->best_effort_timestamp != AV_NOPTS_VALUE && next_->best_effort_timestamp > timing.start) {
      timing.duration = next_->best_effort_timestamp - timing.start;
    } else {
      const std::int64_t usual = Timestamp{1, av_inv_q(track.frame_rate)}.in(track.time_base);
      timing.duration = current_->duration > 0 ? current_->duration : std::max<std::int64_t>(usual, 1);
    }
    next_start_ += timing.duration;
    return timing;
  }

  void fill(Image& image) override {
    if (lacks_matrix(*current_)) current_->colorspace = track.matrix;
    current_->flags &= ~AV_FRAME_FLAG_INTERLACED;
    reshape(image, orientation_.upright(track.info.size), pixel_format_for(track.info.description.depth));
    scaler_.to_image(*current_, image);
    decoding_->run(image, track.info.format, scratch_);
    make_upright(image, orientation_, scratch_);
    image.encoding = track.info.encoding;
  }

  bool rewind_to(std::int64_t start) override {
    // These containers have an index of key frames. In others a jump may land on a frame that needs earlier ones.
    const std::string_view container = demuxer_.context().iformat->name;
    if (!container.starts_with("mov") && !container.starts_with("matroska")) return false;
    if (av_seek_frame(&demuxer_.context(), stream_->index, start, AVSEEK_FLAG_BACKWARD) < 0) return false;
    avcodec_flush_buffers(decoder_.get());
    count_ = 0;
    if (!capture([&] { return decode(*next_); }).value_or(false)) return false;
    next_start_ = next_->best_effort_timestamp;
    return next_start_ != AV_NOPTS_VALUE && next_start_ <= start;
  }

 private:
  const std::string& name() const { return demuxer_.name(); }

  bool decode(AVFrame& frame) {
    int status = 0;
    while ((status = avcodec_receive_frame(decoder_.get(), &frame)) == AVERROR(EAGAIN)) {
      status = avcodec_send_packet(decoder_.get(), demuxer_.read(stream_->index, *packet_) ? packet_.get() : nullptr);
      // A recording of a broadcast starts anywhere, so packets before the first whole frame may make no sense.
      if (status < 0 && (status != AVERROR_INVALIDDATA || count_ > 0)) break;
    }
    if (status == AVERROR_EOF) return false;
    if (status < 0 || frame.decode_error_flags) fail_damaged(name(), fmt::format("frame {} cannot be decoded", count_));
    return true;
  }

  void describe_timing() {
    track.time_base = stream_->time_base;
    track.frame_rate = stream_->avg_frame_rate;
    if (track.frame_rate.num <= 0) track.frame_rate = av_guess_frame_rate(&demuxer_.context(), stream_, nullptr);
    if (track.frame_rate.num <= 0) track.frame_rate = {25, 1};
    track.info.frame_rate = av_q2d(track.frame_rate);

    const Timestamp length = stream_->duration > 0 ? Timestamp{stream_->duration, track.time_base}
                                                   : Timestamp{demuxer_.context().duration, {1, AV_TIME_BASE}};
    const std::int64_t count = stream_->nb_frames > 0 ? stream_->nb_frames
                               : length.ticks > 0     ? length.in(av_inv_q(track.frame_rate))
                                                      : 0;
    if (count > 0) track.info.frame_count = count;
  }

  void describe_picture(AVFrame& frame) {
    orientation_ = orientation_of(frame);
    track.info.size = orientation_.upright(checked_size(frame.width, frame.height, name()));
    if (const AVRational aspect = av_guess_sample_aspect_ratio(&demuxer_.context(), stream_, &frame); aspect.num > 0)
      track.sample_aspect = orientation_.transpose ? av_inv_q(aspect) : aspect;
    if (frame.flags & AV_FRAME_FLAG_INTERLACED)
      warnings.emplace_back("the video is interlaced; each pair of fields is treated as one frame");
  }

  void describe_color(const AVFrame& frame) {
    const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
    ColorProfile profile = profile_from_cicp(frame.color_primaries, frame.color_trc, FileFormat::mkv);
    if (is_ycbcr(frame)) {
      track.range = frame.color_range;
      track.matrix = frame.colorspace;
      if (lacks_matrix(frame)) {
        track.matrix = frame.color_primaries == AVCOL_PRI_BT2020   ? AVCOL_SPC_BT2020_NCL
                       : frame.width >= 1280 || frame.height > 576 ? AVCOL_SPC_BT709
                                                                   : AVCOL_SPC_SMPTE170M;
        track.matrix_is_tagged = orientation_.transpose;  // Players would guess from the new size.
      }
    }

    VideoInfo& info = track.info;
    info.description = {.depth = format.comp[0].depth > 8 ? Depth::uint16 : Depth::uint8,
                        .has_alpha = (format.flags & AV_PIX_FMT_FLAG_ALPHA) != 0,
                        .hdr = profile.transfer.hdr};
    info.format = profile.near_srgb_curve ? pixel_format_for(info.description.depth) : PixelFormat::rgba32f;
    info.encoding.space = profile.working_space();
    profile.decode(decoding_.emplace(AlphaMode::straight, max_pixels));
    // RGB that is sRGB anyway is written with the same full set of tags as frames drawn from nothing.
    if (is_ycbcr(frame) || !profile.is_srgb())
      info.description.profile = std::make_shared<ColorProfile>(std::move(profile));
  }

  Demuxer demuxer_;
  AVStream* stream_ = nullptr;
  Codec decoder_;
  Packet packet_{allocated(av_packet_alloc())};
  Frame current_{allocated(av_frame_alloc())};
  Frame next_{allocated(av_frame_alloc())};
  std::int64_t next_start_ = 0;
  std::size_t count_ = 0;

  Scaler scaler_;
  std::optional<Conversion> decoding_;
  Orientation orientation_;
  Image scratch_;
};

class BlankSource : public Source {
 public:
  explicit BlankSource(const VideoInfo& info) {
    checked_size(info.size.width, info.size.height, {});
    if (std::isnan(info.frame_rate) || info.frame_rate < 0.01 || info.frame_rate > 1000)
      fail(Code::bad_value, {}, fmt::format("the frame rate is {}, but must be from 0.01 to 1000", info.frame_rate));
    if (info.frame_count.value_or(0) == 0) fail(Code::bad_value, {}, "a video needs at least one frame");
    track.info = info;
    track.frame_rate = av_d2q(info.frame_rate, 1'001'000);
    track.time_base = av_inv_q(track.frame_rate);
  }

  FrameTiming advance() override {
    const std::size_t index = count_++;
    return {.index = index,
            .start = static_cast<std::int64_t>(index),
            .duration = 1,
            .last = count_ == track.info.frame_count};
  }

  void fill(Image&) override {}

 private:
  std::size_t count_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_source(const std::filesystem::path& path) { return std::make_unique<FileSource>(path); }
std::unique_ptr<Source> open_source(const VideoInfo& blank) { return std::make_unique<BlankSource>(blank); }

}  // namespace lacquer::media
