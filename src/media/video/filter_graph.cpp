#include "media/video/filter_graph.h"

extern "C" {
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

#include <span>

namespace lacquer::media {

FilterGraph::FilterGraph(const std::string& description, std::string file)
    : file_(std::move(file)), graph_(allocated(avfilter_graph_alloc())), frame_(allocated(av_frame_alloc())) {
  check(avfilter_graph_parse_ptr(graph_.get(), description.c_str(), nullptr, nullptr, nullptr), file_,
        "set up FFmpeg's filters");
  check(avfilter_graph_config(graph_.get(), nullptr), file_, "set up FFmpeg's filters");
  for (AVFilterContext* filter : std::span(graph_->filters, graph_->nb_filters)) {
    if (std::string_view(filter->name).ends_with("@in")) source_ = filter;
    if (std::string_view(filter->name).ends_with("@out")) sink_ = filter;
  }
}

void FilterGraph::push(const AVFrame* frame) {
  check(av_buffersrc_write_frame(source_, frame), file_, "convert a frame");
}

AVFrame* FilterGraph::pull() {
  av_frame_unref(frame_.get());
  const int status = av_buffersink_get_frame(sink_, frame_.get());
  if (is_drained(status)) return nullptr;
  check(status, file_, "convert a frame");
  return frame_.get();
}

}  // namespace lacquer::media
