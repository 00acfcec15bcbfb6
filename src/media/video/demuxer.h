#pragma once

#include <span>

#include "media/video/ffmpeg.h"

namespace lacquer::media {

/// Reads the packets of one local file. Playlists, and anything else that names further files or URLs, are refused.
class Demuxer {
 public:
  explicit Demuxer(const std::filesystem::path& path);

  /// The next packet of stream `index`; false at the end. Fails if the file is damaged or cut short.
  bool read(int index, AVPacket& packet);

  AVFormatContext& context() const { return *context_; }
  std::span<AVStream*> streams() const { return {context_->streams, context_->nb_streams}; }
  const std::string& name() const { return name_; }

 private:
  void check_length() const;

  std::string name_;
  Handle<AVFormatContext, avformat_close_input> context_;
  std::string logged_error_;
};

}  // namespace lacquer::media
