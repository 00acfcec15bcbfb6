#pragma once

#include <map>

#include "base/files.h"
#include "media/file_format.h"
#include "media/video/ffmpeg.h"

namespace lacquer::media {

/// A video file being written. Add streams, `start`, write, `finish`; without that last call no file appears.
class Muxer {
 public:
  Muxer(const std::filesystem::path& path, FileFormat format);
  ~Muxer();

  /// Opens `encoder` and adds a stream for its packets.
  AVStream& add_stream(AVCodecContext& encoder, Options options);
  /// Adds a stream for packets that are copied from `source`.
  AVStream& add_stream(const AVStream& source);
  void start();

  /// A null frame flushes the encoder.
  void encode(AVCodecContext& encoder, const AVFrame* frame, const AVStream& stream);
  /// Takes the packet's data. `unit` is that of its times.
  void write(AVPacket& packet, AVRational unit, const AVStream& stream);
  void finish();

  AVFormatContext& context() const { return *context_; }
  FileFormat format() const { return format_; }
  const std::string& name() const { return name_; }

 private:
  std::string name_;
  FileFormat format_;
  PendingFile file_;
  Handle<AVFormatContext, avformat_free_context> context_;
  Packet packet_;
  std::map<int, std::int64_t> last_times_;  ///< By stream.
};

}  // namespace lacquer::media
