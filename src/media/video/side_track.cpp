#include "media/video/side_track.h"

extern "C" {
#include <libavfilter/buffersink.h>
}

#include <algorithm>

#include "base/failure.h"

namespace lacquer::media {
namespace {

/// FFmpeg would put more into MP4 and MOV, but players would not play it.
bool can_copy(AVCodecID codec, const Muxer& muxer) {
  const auto is_one_of = [&](std::initializer_list<AVCodecID> codecs) { return std::ranges::contains(codecs, codec); };
  const bool common = is_one_of(
      {AV_CODEC_ID_AAC, AV_CODEC_ID_MP3, AV_CODEC_ID_AC3, AV_CODEC_ID_EAC3, AV_CODEC_ID_ALAC, AV_CODEC_ID_MOV_TEXT});
  switch (muxer.format()) {
    case FileFormat::mp4: return common || is_one_of({AV_CODEC_ID_OPUS, AV_CODEC_ID_FLAC});
    case FileFormat::mov:
      return common || is_one_of({AV_CODEC_ID_PCM_S16LE, AV_CODEC_ID_PCM_S16BE, AV_CODEC_ID_PCM_S24LE,
                                  AV_CODEC_ID_PCM_S24BE, AV_CODEC_ID_PCM_S32LE, AV_CODEC_ID_PCM_F32LE});
    default: return avformat_query_codec(muxer.context().oformat, codec, FF_COMPLIANCE_NORMAL) == 1;
  }
}

}  // namespace

bool SideTrack::fits(const AVStream& stream, const Muxer& muxer) {
  const AVCodecParameters& codec = *stream.codecpar;
  if (muxer.format() == FileFormat::gif) return false;
  if (codec.codec_type == AVMEDIA_TYPE_SUBTITLE) return can_copy(codec.codec_id, muxer);
  return codec.codec_type == AVMEDIA_TYPE_AUDIO && codec.sample_rate > 0 &&
         (can_copy(codec.codec_id, muxer) || avcodec_find_decoder(codec.codec_id));
}

SideTrack::SideTrack(const std::filesystem::path& source, int index, Muxer& muxer, Timestamp zero, bool cut)
    : demuxer_(source),
      input_(*demuxer_.streams()[index]),
      muxer_(muxer),
      zero_(zero),
      cut_(cut),
      has_packet_(demuxer_.read(index, *packet_)) {
  if (can_copy(input_.codecpar->codec_id, muxer)) {
    output_ = &muxer.add_stream(input_);
    if (cut) output_->codecpar->initial_padding = 0;  // The encoder's lead-in is not part of this stretch.
  } else {
    set_up_encoder();
  }
  output_->disposition = input_.disposition;
  for (const char* key : {"language", "title"})
    if (const AVDictionaryEntry* tag = av_dict_get(input_.metadata, key, nullptr, 0))
      av_dict_set(&output_->metadata, key, tag->value, 0);
}

void SideTrack::set_up_encoder() {
  decoder_ = open_decoder(input_, avcodec_find_decoder(input_.codecpar->codec_id), demuxer_.name());
  const bool opus = muxer_.format() == FileFormat::webm;
  char layout[256];
  av_channel_layout_describe(&decoder_->ch_layout, layout, sizeof layout);
  resampler_.emplace(
      fmt::format("abuffer@in=time_base={}/{}:sample_rate={}:sample_fmt={}:channel_layout={},aresample=async=1,"
                  "aformat=sample_fmts={}:sample_rates={}:channel_layouts=mono|stereo|3.0|5.0|5.1|7.1,abuffersink@out",
                  input_.time_base.num, input_.time_base.den, decoder_->sample_rate,
                  std::to_underlying(decoder_->sample_fmt), layout, opus ? "flt" : "fltp",
                  opus || decoder_->sample_rate != 44100 ? 48000 : 44100),
      demuxer_.name());

  AVFilterContext* sink = resampler_->sink();
  encoder_ = make_encoder(opus ? "libopus" : "aac", muxer_.name());
  encoder_->sample_fmt = static_cast<AVSampleFormat>(av_buffersink_get_format(sink));
  encoder_->sample_rate = av_buffersink_get_sample_rate(sink);
  encoder_->time_base = av_buffersink_get_time_base(sink);
  check(av_buffersink_get_ch_layout(sink, &encoder_->ch_layout), muxer_.name(), "set up the sound");
  encoder_->bit_rate = encoder_->ch_layout.nb_channels * (opus ? 80'000 : 128'000);
  output_ = &muxer_.add_stream(*encoder_, {});
  av_buffersink_set_frame_size(sink, encoder_->frame_size);
}

void SideTrack::write_until(std::optional<Timestamp> end) {
  const AVRational unit = input_.time_base;
  for (; has_packet_; has_packet_ = demuxer_.read(input_.index, *packet_)) {
    const Timestamp start{packet_->pts, unit};
    if (end && packet_->pts != AV_NOPTS_VALUE && !(start < *end)) return;
    if (cut_ && (packet_->pts == AV_NOPTS_VALUE || start < zero_)) continue;
    cut_ = false;
    for (std::int64_t* time : {&packet_->pts, &packet_->dts})
      if (*time != AV_NOPTS_VALUE) *time -= zero_.in(unit);
    if (decoder_) {
      transcode(packet_.get());
    } else {
      muxer_.write(*packet_, unit, *output_);
    }
  }
}

void SideTrack::flush() {
  if (!decoder_) return;
  transcode(nullptr);
  encode(nullptr);
  muxer_.encode(*encoder_, nullptr, *output_);
}

void SideTrack::transcode(const AVPacket* packet) {
  int status = avcodec_send_packet(decoder_.get(), packet);
  while (status >= 0 && (status = avcodec_receive_frame(decoder_.get(), frame_.get())) >= 0) encode(frame_.get());
  if (!is_drained(status)) fail_damaged(demuxer_.name(), "its sound cannot be decoded");
}

void SideTrack::encode(const AVFrame* frame) {
  resampler_->push(frame);
  while (const AVFrame* resampled = resampler_->pull()) muxer_.encode(*encoder_, resampled, *output_);
}

}  // namespace lacquer::media
