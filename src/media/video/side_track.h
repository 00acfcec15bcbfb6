#pragma once

#include <optional>

#include "media/video/demuxer.h"
#include "media/video/filter_graph.h"
#include "media/video/muxer.h"

namespace lacquer::media {

/// Takes one stream of sound or subtitles from the source to the output, in step with the pictures.
/// It reads the file for itself, so nothing queues up however the streams are interleaved.
class SideTrack {
 public:
  /// Whether the output can have the stream, copied or encoded again.
  static bool fits(const AVStream& stream, const Muxer& muxer);

  /// `zero` becomes time 0 of the output. With `cut`, packets that start before it are left out.
  SideTrack(const std::filesystem::path& source, int index, Muxer& muxer, Timestamp zero, bool cut);

  /// Writes the packets that start before `end`, or all that are left. Ranges that meet thus share no packet.
  void write_until(std::optional<Timestamp> end);
  void flush();

 private:
  void set_up_encoder();
  /// A null packet flushes.
  void transcode(const AVPacket* packet);
  void encode(const AVFrame* frame);

  Demuxer demuxer_;
  const AVStream& input_;
  Muxer& muxer_;
  AVStream* output_ = nullptr;
  Timestamp zero_;
  bool cut_;
  Packet packet_{allocated(av_packet_alloc())};
  bool has_packet_;

  Codec decoder_;  ///< Null if packets are copied.
  std::optional<FilterGraph> resampler_;
  Codec encoder_;
  Frame frame_{allocated(av_frame_alloc())};
};

}  // namespace lacquer::media
