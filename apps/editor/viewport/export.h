#pragma once

#include <lacquer/media/video.h>

#include <condition_variable>
#include <future>

#include "editor/viewport/subject.h"
#include "editor/workbench.h"

namespace lacquer::editor {

/// The dialog that writes a subject to an image or a video. Frames are drawn between those of the window, and files are
/// encoded on another thread.
class Export {
 public:
  Export(Workbench& bench, Subject::Traits traits, const std::filesystem::path& beside);
  ~Export();
  Export(const Export&) = delete;
  Export& operator=(const Export&) = delete;

  /// False once it is over. `time` is that of a still.
  bool draw(Subject& subject, double time);

 private:
  /// A frame that the writer waits for.
  struct Request {
    media::FrameInfo frame;
    Image* image = nullptr;
  };

  bool draw_settings(double time);
  bool draw_progress(Subject& subject);
  Result<> start(double time);
  /// On the writer's thread.
  media::Flow await(const media::FrameInfo& frame, Image& image);
  Result<> serve(Subject& subject);
  void cancel();

  Workbench& bench_;
  Subject::Traits traits_;
  Value path_, size_, seconds_, frame_rate_;
  bool is_open_ = false;
  std::optional<Diagnostic> error_;

  std::optional<Canvas> canvas_;
  Shot shot_{.use = Shot::Use::exported};
  double start_time_ = 0;
  float progress_ = 0;
  bool has_begun_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Request> request_;
  bool cancelled_ = false;
  std::future<Result<media::VideoReport>> writer_;
};

}  // namespace lacquer::editor
