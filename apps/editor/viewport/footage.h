#pragma once

#include <lacquer/media/video_reader.h>

#include <future>

#include "editor/viewport/subject.h"
#include "editor/workbench.h"

namespace lacquer::editor {

/// A picture for when there is no other: a lake at sunset, tone mapped. It takes a moment to paint.
Result<Image> paint_sample(const Device& device, Size size);

/// An image or a video, on the device.
class Footage {
 public:
  /// An empty path gives the sample picture.
  static Result<Footage> open(Workbench& bench, const std::filesystem::path& path);

  /// Starts on the frame at `time`, and says whether `texture` has it yet. Decoding is on another thread.
  Result<bool> seek(double time, bool wait);
  FrameTexture texture() const;
  /// As far as the file decides them.
  const Subject::Traits& traits() const { return traits_; }

 private:
  Footage(Device device, Canvas canvas, Subject::Traits traits);

  Device device_;
  Canvas canvas_;
  Subject::Traits traits_;
  std::shared_ptr<media::VideoReader> reader_;
  std::future<Result<bool>> decoding_;
  double time_ = 0;  ///< Of the frame that is there, or on its way.
};

}  // namespace lacquer::editor
