#include "media/video/demuxer.h"

#include <fstream>

#include "base/failure.h"
#include "media/file_format.h"

namespace lacquer::media {
namespace {

constexpr const char* containers = "asf,avi,flv,gif,matroska,mov,mpeg,mpegts,mxf,ogg";

/// FFmpeg shows what there is of a GIF's last frame without a word, so this follows the blocks to their end.
bool gif_is_whole(const std::string& name) {
  std::ifstream file(name, std::ios::binary);
  const auto skip = [&](std::streamsize count) { return file.ignore(count).gcount() == count; };
  const auto palette_size = [](int flags) { return flags & 0x80 ? 3 << ((flags & 7) + 1) : 0; };
  if (!skip(10) || !skip(2 + palette_size(file.get()))) return false;
  for (int block = file.get(); block == ',' || block == '!'; block = file.get()) {
    if (block == ',' && !(skip(8) && skip(palette_size(file.get())))) return false;
    skip(1);  // The code size of a frame, or the label of an extension.
    for (int length = file.get(); length != 0; length = file.get())
      if (length < 0 || !skip(length)) return false;
  }
  return true;
}

}  // namespace

Demuxer::Demuxer(const std::filesystem::path& path) : name_(path.string()) {
  silence_ffmpeg();
  std::error_code error;
  std::ignore = std::filesystem::file_size(path, error);  // Fails for all but a plain file.
  if (error) fail_in(Code::io, name_, "cannot read the file: " + error.message());

  AVFormatContext* opened = nullptr;
  Options options{{"protocol_whitelist", "file"}, {"format_whitelist", containers}};
  const int status = avformat_open_input(&opened, file_url(path).c_str(), nullptr, options.get());
  if (status == AVERROR(EACCES)) check(status, name_, "read the file");
  if (status < 0)
    fail_in(Code::syntax, name_, "the file is not a video that Lacquer reads, or is damaged or cut short");
  context_.reset(opened);

  // Looking for the streams' details decodes frames, so the size is checked first where the header gives it.
  for (const AVStream* stream : streams())
    if (stream->codecpar->width > 0 && stream->codecpar->height > 0)
      checked_size(stream->codecpar->width, stream->codecpar->height, name_);
  const DemuxerLog log(logged_error_);
  if (const int found = avformat_find_stream_info(opened, nullptr); found < 0) fail_damaged(name_, error_text(found));
  check_length();
}

void Demuxer::check_length() const {
  const std::int64_t size = avio_size(context_->pb);
  for (AVStream* stream : streams()) {
    const AVIndexEntry* last = avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
    if (last && last->pos + last->size > size) fail_damaged(name_, "its index goes past its end");
  }
  if (context_->iformat->name == std::string_view("gif") && !gif_is_whole(name_))
    fail_damaged(name_, "it ends inside a frame");
}

bool Demuxer::read(int index, AVPacket& packet) {
  const DemuxerLog log(logged_error_);
  while (true) {
    for (AVStream* stream : streams()) stream->discard = stream->index == index ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    av_packet_unref(&packet);
    const int status = av_read_frame(context_.get(), &packet);
    if (!logged_error_.empty()) fail_damaged(name_, logged_error_);
    if (status == AVERROR_EOF) return false;
    if (status < 0) fail_damaged(name_, error_text(status));
    if (packet.stream_index != index) continue;
    if (packet.flags & AV_PKT_FLAG_CORRUPT) fail_damaged(name_, "a packet is incomplete");
    return true;
  }
}

}  // namespace lacquer::media
