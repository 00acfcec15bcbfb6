#pragma once

extern "C" {
#include <libavfilter/avfilter.h>
}

#include "media/video/ffmpeg.h"

namespace lacquer::media {

/// FFmpeg filters with one input and one output.
class FilterGraph {
 public:
  /// `description` starts with a buffer named `in`, such as `abuffer@in=...`, and ends with a sink named `out`.
  FilterGraph(const std::string& description, std::string file);

  /// Null marks the end.
  void push(const AVFrame* frame);
  /// The next frame, valid until the next call, or null if there is none yet.
  AVFrame* pull();

  AVFilterContext* sink() const { return sink_; }

 private:
  std::string file_;
  Handle<AVFilterGraph, avfilter_graph_free> graph_;
  AVFilterContext* source_ = nullptr;
  AVFilterContext* sink_ = nullptr;
  Frame frame_;
};

}  // namespace lacquer::media
