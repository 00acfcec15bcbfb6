#pragma once

// What every renderer that records a frame graph has to do.

#include <lacquer/frame.h>

#include "graph/scheduler.h"

namespace lacquer {

/// These fail, naming the texture, if the device cannot read it or draw on it. They need no view.
void check_readable(const gpu::Context& context, const FrameTexture& texture, std::string_view name);
void check_target(const gpu::Context& context, const FrameTexture& target);

/// Fails unless it is finite.
void check_time(double time);

/// All three of these.
void check_frame(const gpu::Context& context, const Frame& frame);

/// Fails unless there is an encoder, and two different views to record with.
void check_views(WGPUCommandEncoder encoder, const Frame& frame);

/// The device's, with `form` in place of its faster one.
graph::Profile profile_with(const gpu::Context& context, std::optional<PassForm> form);

/// Whether it can be recorded now.
inline bool is_ready(const graph::Schedule& schedule) { return schedule.done() && !schedule.error(); }

/// Until it is ready. Fails if the device refuses a pass.
void wait_for(const graph::Schedule& schedule);

/// One way to draw a frame.
struct Attempt {
  graph::Graph graph;
  graph::ScheduleRef schedule;

  bool ready() const { return is_ready(*schedule); }
};

}  // namespace lacquer
