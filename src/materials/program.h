#pragma once

#include <lacquer/material.h>

#include "shader/ir/ir.h"

namespace lacquer {

/// A material's code, for a renderer to call from shaders of its own: see ir::link.
///
/// Besides the globals here, it may use those of `lacquer::surface`, `lacquer::scene`, `lacquer::surroundings`,
/// `bevy_pbr::mesh_view_bindings` (all in group 1) and `lacquer::code` (group 3), and private variables of its own.
struct MaterialProgram {
  /// Its own bindings: the values at 0, then each texture and its sampler at 1 and 2, 3 and 4, and so on.
  static constexpr std::uint32_t group = 2;

  struct Texture {
    ir::VariableRef texture;
    ir::VariableRef sampler;
    TextureData::Kind kind = TextureData::Kind::flat;
  };

  /// What it may do, so that a renderer can leave out the rest.
  struct Uses {
    bool specular_transmission = false;
    bool diffuse_transmission = false;
    bool clearcoat = false;
    bool anisotropy = false;
    bool emissive = false;
    bool scene_buffers = false;  ///< The depth, normals or motion of the opaque scene.
    bool scene_color = false;
    bool time = false;
  };

  std::uint64_t id = 0;  ///< Never reused, so it can key a cache.
  /// `fn() -> Surface`, for the `point` that is set. It may take derivatives, and a code shader may discard.
  ir::FunctionRef surface;
  /// `fn() -> vec3f`, which moves a vertex in world space. It can run in any stage. Null if there is none.
  ir::FunctionRef vertex_offset;
  ir::VariableRef values;  ///< A uniform struct. Null if there are none.
  std::vector<Texture> textures;
  Uses uses;
  std::string wgsl;  ///< All of it, standing alone.
};

/// The contents of the program's `values`, in a multiple of 16 bytes.
std::vector<std::byte> pack_values(const Material& material);

}  // namespace lacquer
