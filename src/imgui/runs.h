#pragma once

// A frame's draw commands, cut into the stretches that become layers. Needs no device.

#include <imgui_internal.h>

#include <cstdint>
#include <functional>
#include <vector>

namespace lacquer::imgui {

struct Command {
  const ImDrawList* list;
  const ImDrawCmd* draw;
  std::uint32_t first_vertex;  ///< With all the frame's lists laid end to end,
  std::uint32_t first_index;
  std::uint32_t number;  ///< and counting all their commands.
};

/// Either one styled window, or all that lies between two of them.
struct Run {
  const ImGuiWindow* window = nullptr;
  std::vector<Command> commands;
  ImRect box;               ///< In Dear ImGui's coordinates, on whole physical pixels. Never empty.
  std::size_t fingerprint;  ///< Of the triangles, clips and textures, wherever the box is.
  bool foreign = false;     ///< It has a callback or a texture of the host's, which may change with no sign.
};

/// From the bottom up.
std::vector<Run> split_into_runs(const ImDrawData& data, const std::function<bool(ImGuiID)>& is_styled);

/// Whether the command only picks a sampler or resets the state.
bool is_state_change(const ImDrawCmd& draw);

}  // namespace lacquer::imgui
