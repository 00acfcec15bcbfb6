#include "media/video/muxer.h"

#include "base/failure.h"

namespace lacquer::media {
namespace {

constexpr std::string_view writing = "write the file";

}  // namespace

Muxer::Muxer(const std::filesystem::path& path, FileFormat format)
    : name_(path.string()), format_(format), file_(path), packet_(allocated(av_packet_alloc())) {
  silence_ffmpeg();
  AVFormatContext* made = nullptr;
  const std::string url = file_url(file_.temporary_path());
  check(avformat_alloc_output_context2(&made, nullptr, library_name(format), url.c_str()), name_, writing);
  context_.reset(made);
  context_->flags |= AVFMT_FLAG_BITEXACT;  // No random identifiers: equal inputs give equal files.
  check(avio_open(&context_->pb, url.c_str(), AVIO_FLAG_WRITE), name_, writing);
}

Muxer::~Muxer() { avio_closep(&context_->pb); }

AVStream& Muxer::add_stream(AVCodecContext& encoder, Options options) {
  if (context_->oformat->flags & AVFMT_GLOBALHEADER) encoder.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  check(avcodec_open2(&encoder, nullptr, options.get()), name_,
        fmt::format("encode this with {}", encoder.codec->name));
  AVStream& stream = *allocated(avformat_new_stream(context_.get(), nullptr));
  check(avcodec_parameters_from_context(stream.codecpar, &encoder), name_, writing);
  stream.time_base = encoder.time_base;
  return stream;
}

AVStream& Muxer::add_stream(const AVStream& source) {
  AVStream& stream = *allocated(avformat_new_stream(context_.get(), nullptr));
  check(avcodec_parameters_copy(stream.codecpar, source.codecpar), name_, writing);
  stream.codecpar->codec_tag = 0;  // Each container has tags of its own.
  stream.time_base = source.time_base;
  return stream;
}

void Muxer::start() {
  Options options{{"movflags", "+faststart"}};
  check(avformat_write_header(context_.get(), options.get()), name_, writing);
}

void Muxer::encode(AVCodecContext& encoder, const AVFrame* frame, const AVStream& stream) {
  check(avcodec_send_frame(&encoder, frame), name_, "encode a frame");
  for (int status = 0; !is_drained(status = avcodec_receive_packet(&encoder, packet_.get()));) {
    check(status, name_, "encode a frame");
    write(*packet_, encoder.time_base, stream);
  }
}

void Muxer::write(AVPacket& packet, AVRational unit, const AVStream& stream) {
  av_packet_rescale_ts(&packet, unit, stream.time_base);
  packet.stream_index = stream.index;
  // Real recordings have packets whose times repeat or step back, which players forgive and muxers do not.
  if (packet.dts != AV_NOPTS_VALUE) {
    const auto [last, first] = last_times_.try_emplace(stream.index, packet.dts);
    if (!first) last->second = packet.dts = std::max(packet.dts, last->second + 1);
    packet.pts = std::max(packet.pts, packet.dts);
  }
  check(av_interleaved_write_frame(context_.get(), &packet), name_, writing);
}

void Muxer::finish() {
  check(av_write_trailer(context_.get()), name_, writing);
  check(avio_closep(&context_->pb), name_, writing);
  file_.commit();
}

}  // namespace lacquer::media
