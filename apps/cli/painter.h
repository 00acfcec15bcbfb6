#pragma once

#include <lacquer/image_renderer.h>
#include <lacquer/media/image_file.h>

#include <future>

#include "commands.h"

namespace lacquer::cli {

/// The stack that `apply` was given, or the chain of `filter`, and a device to run it on.
class Painter {
 public:
  /// The device opens in the background, while the caller fills `stack` and reads its input.
  Painter(const ApplyArgs& args, Stack& stack);

  /// Gets ready for a new file: forgets earlier frames, and tone maps if HDR goes to an output that is not.
  void begin(const media::Description& source, const media::OutputFormat& output);
  /// `time` counts from the file's first frame.
  Result<> paint(const Image& source, Image& result, double time);

  bool has_history() const;

 private:
  const ApplyArgs& args_;
  std::shared_future<Result<Device>> opening_;
  Stack& stack_;
  FilterRegistry registry_;
  FilterChain chain_;
  Entry* default_tonemap_ = nullptr;
  std::optional<Device> device_;
  std::optional<ImageRenderer> renderer_;
  std::optional<FilterRenderer> filters_;
};

}  // namespace lacquer::cli
