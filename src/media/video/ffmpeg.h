#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>
}

#include <filesystem>
#include <new>
#include <string>
#include <vector>

#include "media/handle.h"

namespace lacquer::media {

using Codec = Handle<AVCodecContext, avcodec_free_context>;
using Frame = Handle<AVFrame, av_frame_free>;
using Packet = Handle<AVPacket, av_packet_free>;

template <class T>
T* allocated(T* object) {
  if (!object) throw std::bad_alloc();
  return object;
}

/// A moment on the clock of one stream.
struct Timestamp {
  std::int64_t ticks = 0;
  AVRational unit{1, 1};

  std::int64_t in(AVRational other_unit) const { return av_rescale_q(ticks, unit, other_unit); }
  bool operator<(const Timestamp& other) const { return av_compare_ts(ticks, unit, other.ticks, other.unit) < 0; }
};

std::string error_text(int status);

/// Fails with "cannot `action`: why" if `status` is an error.
void check(int status, const std::string& file, std::string_view action);

/// Whether a call to receive or read has nothing more to give, for now or for good.
inline bool is_drained(int status) { return status == AVERROR(EAGAIN) || status == AVERROR_EOF; }

/// What FFmpeg must be given so that it takes no part of `path` for a protocol.
std::string file_url(const std::filesystem::path& path);

/// Settings by name, for a call that takes a dictionary.
class Options {
 public:
  Options(std::initializer_list<std::pair<const char*, std::string>> settings = {});
  ~Options() { av_dict_free(&dictionary_); }
  Options(const Options&) = delete;
  Options& operator=(const Options&) = delete;

  AVDictionary** get() { return &dictionary_; }

 private:
  AVDictionary* dictionary_ = nullptr;
};

/// Stops FFmpeg from printing, in the whole process.
void silence_ffmpeg();

/// While it lives, keeps the first error that a demuxer logs on this thread. Some report damage in no other way.
class DemuxerLog {
 public:
  explicit DemuxerLog(std::string& first_error);
  ~DemuxerLog();
  DemuxerLog(const DemuxerLog&) = delete;
  DemuxerLog& operator=(const DemuxerLog&) = delete;
};

/// `decoder` may be null, for a stream that FFmpeg cannot decode.
Codec open_decoder(const AVStream& stream, const AVCodec* decoder, const std::string& file);
/// Not yet opened.
Codec make_encoder(const char* name, const std::string& file);

}  // namespace lacquer::media
