#pragma once

// A morph is an effect that turns its input into a second image. It goes in a stack like any other.

#include <lacquer/effect.h>

namespace lacquer {

/// The image parameter that a morph ends on.
inline constexpr std::string_view morph_target = "to";
/// The number that goes from 0, for the input, to 1.
inline constexpr std::string_view morph_progress = "progress";

/// Whether it has both of those.
[[nodiscard]] bool is_morph(const Effect& effect);

}  // namespace lacquer
