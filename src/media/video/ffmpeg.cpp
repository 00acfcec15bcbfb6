#include "media/video/ffmpeg.h"

#include <mutex>

#include "base/failure.h"
#include "media/file_format.h"

namespace lacquer::media {
namespace {

thread_local std::string* demuxer_error = nullptr;

void on_log(void* source, int level, const char* format, va_list arguments) {
  if (level > AV_LOG_ERROR || !demuxer_error || !demuxer_error->empty()) return;
  if (!source || *static_cast<const AVClass**>(source) != avformat_get_class()) return;
  char message[256];
  std::vsnprintf(message, sizeof message, format, arguments);
  *demuxer_error = message;
}

}  // namespace

std::string error_text(int status) {
  char text[AV_ERROR_MAX_STRING_SIZE];
  return av_make_error_string(text, sizeof text, status);
}

void check(int status, const std::string& file, std::string_view action) {
  if (status < 0) fail_in(Code::io, file, fmt::format("cannot {}: {}", action, error_text(status)));
}

std::string file_url(const std::filesystem::path& path) { return "file:" + path.string(); }

Options::Options(std::initializer_list<std::pair<const char*, std::string>> settings) {
  for (const auto& [name, value] : settings) av_dict_set(&dictionary_, name, value.c_str(), 0);
}

void silence_ffmpeg() {
  static std::once_flag once;
  std::call_once(once, av_log_set_callback, on_log);
}

DemuxerLog::DemuxerLog(std::string& first_error) { demuxer_error = &first_error; }
DemuxerLog::~DemuxerLog() { demuxer_error = nullptr; }

Codec open_decoder(const AVStream& stream, const AVCodec* decoder, const std::string& file) {
  const char* name = avcodec_get_name(stream.codecpar->codec_id);
  if (!decoder) fail_in(Code::unsupported, file, fmt::format("this build of FFmpeg cannot decode '{}'", name));
  Codec codec(allocated(avcodec_alloc_context3(decoder)));
  check(avcodec_parameters_to_context(codec.get(), stream.codecpar), file, "set up the decoder");
  codec->pkt_timebase = stream.time_base;
  codec->thread_count = 0;
  codec->max_pixels = max_pixels;
  check(avcodec_open2(codec.get(), decoder, nullptr), file, fmt::format("decode '{}'", name));
  return codec;
}

Codec make_encoder(const char* name, const std::string& file) {
  const AVCodec* encoder = avcodec_find_encoder_by_name(name);
  if (!encoder) fail_in(Code::unsupported, file, fmt::format("this build of FFmpeg lacks the encoder '{}'", name));
  return Codec(allocated(avcodec_alloc_context3(encoder)));
}

}  // namespace lacquer::media
