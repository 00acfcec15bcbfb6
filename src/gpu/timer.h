#pragma once

#include <optional>
#include <vector>

#include "gpu/context.h"

namespace lacquer::gpu {

/// Times passes with timestamp queries.
class Timer {
 public:
  /// Milliseconds on the GPU's clock, from the start of the first pass.
  struct Span {
    double begin = 0;
    double end = 0;
  };

  /// Passes past this many between reads are not timed.
  static constexpr std::uint32_t capacity = 256;

  /// Fails if the device has no timestamps.
  explicit Timer(const Context& context);

  /// The queries for one more pass, as WGPUComputePassTimestampWrites or WGPURenderPassTimestampWrites.
  template <class Writes>
  std::optional<Writes> next() {
    if (count_ == capacity) return std::nullopt;
    const std::uint32_t first = 2 * count_++;
    return Writes{queries_, first, first + 1};
  }

  /// Records the copy of the results, after the passes.
  void resolve(WGPUCommandEncoder encoder) const;
  /// After the encoder is submitted: waits for the GPU, and gives the passes since the last read.
  std::vector<Span> read();

 private:
  const Context& context_;
  QuerySet queries_;
  Buffer resolved_;
  Buffer readable_;
  std::uint32_t count_ = 0;
};

}  // namespace lacquer::gpu
