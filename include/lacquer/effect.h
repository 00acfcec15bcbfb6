#pragma once

#include <lacquer/param.h>

#include <memory>
#include <string>
#include <vector>

namespace lacquer {

/// Where in the frame an effect runs.
enum class Phase {
  gi,        ///< HDR, before temporal anti-aliasing.
  hdr_post,  ///< HDR, before tone mapping.
  ldr_post,  ///< After tone mapping.
  overlay,   ///< Last.
};

/// As `@effect` spells it.
[[nodiscard]] std::string_view to_string(Phase phase);

struct EffectProgram;

/// A shader that has been read and checked. It never changes, and belongs to no device.
struct Effect {
  std::string name;
  std::string description;
  Phase phase = Phase::ldr_post;
  int order = 0;
  Encoding encoding;  ///< Of the images that it reads and writes.
  std::vector<Param> params;
  bool has_history = false;  ///< Whether a frame depends on those before it.

  std::shared_ptr<const EffectProgram> program;  ///< For the library's own use.
};
using EffectRef = std::shared_ptr<const Effect>;

}  // namespace lacquer
