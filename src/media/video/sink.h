#pragma once

#include "media/output_plan.h"
#include "media/video/source.h"

namespace lacquer::media {

/// Where finished frames go. No file appears without `finish`.
class Sink {
 public:
  virtual ~Sink() = default;

  /// May change `image`, or exchange its buffer for another.
  virtual void write(Image& image, const FrameTiming& timing) = 0;
  /// After at least one frame.
  virtual void finish() = 0;

  std::vector<std::string> warnings;
};

/// `track` and `plan` must outlive the result.
std::unique_ptr<Sink> open_video_sink(const std::filesystem::path& path, const Track& track, const OutputPlan& plan);

}  // namespace lacquer::media
