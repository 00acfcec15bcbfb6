#pragma once

#include "materials/program.h"

namespace lacquer::scene {

/// The fragment entry points of shaders/scene/mesh.wgsl, and then those of screen.wgsl.
enum class Pass { shadow, prepass, solid, peel, blend, sky_motion, sky, halve, composite, accumulate };
constexpr bool draws_meshes(Pass pass) { return pass <= Pass::blend; }

/// How the opaque scene is shaded.
struct Shading {
  bool split = false;   ///< It also writes the `ambient`, `reflected` and `reflectance` of SceneBuffers.
  bool traced = false;  ///< Its light comes from two textures that rays have filled.

  auto operator<=>(const Shading&) const = default;
};

/// All that tells one pipeline from another.
struct Variant {
  Pass pass = Pass::solid;
  Shading shading;
  std::shared_ptr<const MaterialProgram> program;  ///< Null for plain white.
  Coverage coverage = Coverage::opaque;
  bool unlit = false;
  bool double_sided = false;

  auto key() const { return std::tuple(pass, shading, program ? program->id + 1 : 0, coverage, unlit, double_sided); }
};

struct Stages {
  ir::FunctionRef vertex;
  ir::FunctionRef fragment;  ///< Null if depth alone is written, by every fragment.
};

/// The entry points, with the material's code in them. Needs no device.
Stages link_stages(const Variant& variant);

/// Whether any of its fragments can fail to stop light.
bool has_holes(const Variant& variant);

}  // namespace lacquer::scene
