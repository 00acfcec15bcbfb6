#pragma once

// Links many materials into one shader, behind the switches of shaders/lib/rays/materials.wgsl.

#include "materials/program.h"

namespace lacquer::scene::rays {

/// A material's code, fit for any ray.
struct TracedProgram {
  std::uint32_t id = 0;      ///< An instance's `program`, which chooses its case of the switches.
  std::uint64_t source = 0;  ///< The id of its MaterialProgram.
  /// `fn() -> Surface`. It reads its values and flat textures as shaders/rays/material_parts.wgsl describes.
  ir::FunctionRef surface;
  bool emits = false;
  bool discards = false;  ///< Then it gives an alpha below 0.
  /// The textures that it does more with than sample a flat one. They stay bindings, under the names below.
  std::vector<std::size_t> bound_textures;
};
using TracedProgramRef = std::shared_ptr<const TracedProgram>;

TracedProgramRef trace_program(const MaterialProgram& program);
std::string texture_name(std::uint32_t program, std::size_t texture);
std::string sampler_name(std::uint32_t program, std::size_t texture);

struct MaterialCase {
  TracedProgramRef program;
  bool see_through = false;  ///< Whether a ray may have to ask it before it counts as hit.

  bool operator==(const MaterialCase&) const = default;
};

ir::FunctionRef link_materials(const ir::FunctionRef& entry, std::span<const MaterialCase> cases);

}  // namespace lacquer::scene::rays
