#include "effects/feed.h"

#include <algorithm>

namespace lacquer {

FeedState advance(const std::optional<FeedState>& before, const Frame& frame) {
  FeedState now = before.value_or(FeedState{});
  if (before) {
    if (frame.time > before->time) now.delta = frame.time - before->time;
    ++now.frames;
  }
  now.time = frame.time;

  const bool is_down = frame.pointer && frame.pointer->down;
  now.pressed.down = false;
  if (is_down && !(now.dragged && now.dragged->down)) now.pressed = *frame.pointer;
  if (is_down) now.dragged = frame.pointer;
  if (now.dragged) now.dragged->down = is_down;
  return now;
}

std::vector<double> fed_value(const Param& param, std::vector<double> own, const FeedState& state, const Frame& frame) {
  const double height = frame.source.size.height;
  const Pointer& pressed = state.pressed;
  switch (param.feed) {
    case Feed::none: break;
    case Feed::time:
    case Feed::date: own.back() += frame.time; break;
    case Feed::delta_time: own[0] = state.delta.value_or(own[0]); break;
    case Feed::frame: own[0] += state.frames; break;
    case Feed::mouse:
      if (frame.pointer) own = {frame.pointer->x, frame.pointer->y, pressed.x, pressed.y};
      break;
    case Feed::toy_mouse:
      if (const std::optional<Pointer>& at = state.dragged)
        own = {at->x, height - at->y, at->down ? pressed.x : -pressed.x,
               (height - pressed.y) * (pressed.down ? 1 : -1)};
      break;
  }
  // What is added must not carry an integer out of its range.
  if (param.storage == Param::Storage::i32 || param.storage == Param::Storage::u32) {
    for (double& number : own)
      number = std::clamp<double>(number, param.storage == Param::Storage::u32 ? 0 : INT32_MIN, INT32_MAX);
  }
  return own;
}

}  // namespace lacquer
