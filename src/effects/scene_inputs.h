#pragma once

// How `Frame::scene` reaches effects: its textures as inputs of their passes, and its camera behind their settings.

#include "effects/program.h"
#include "effects/snapshot.h"

namespace lacquer {

/// For a name on a `@pass` line, such as `scene.depth`.
std::optional<PassInput> scene_input(std::string_view name);
/// For a texture of shaders/lib/scene.wgsl.
std::optional<PassInput> scene_input(const ir::Variable& variable);
std::vector<std::string> scene_input_names();

/// If the module uses `view` or `globals`, makes them part of its settings uniform, and says where they start.
std::optional<std::uint32_t> join_view_to_settings(ir::Module& module, ir::VariableRef& settings);

/// Puts the frame's camera and clock into the settings, if the effect uses them.
void pack_view(Instant& instant, const Frame& frame);

/// Fails for a texture that effects cannot read. They need views only if the frame is `recorded`.
void check_scene(const Frame& frame, bool recorded);

/// Null if the host has left it out.
const FrameTexture* scene_texture(const Frame& frame, const PassInput& input);
/// The one pixel that stands for it then; null for zeros.
ImageRef stand_in_for(const Frame& frame, const PassInput& input);

/// One with every texture, though without views: enough for planning.
SceneBuffers full_scene(Size size);

}  // namespace lacquer
