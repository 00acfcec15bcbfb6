#pragma once

#include "graph/kernel.h"
#include "graph/profile.h"

namespace lacquer::graph {

/// All that the shader of one pass depends on. It knows no sizes, so resizing compiles nothing.
struct Program {
  /// To half floats, as storing a result would. An alpha that is passed on from one needs none.
  enum class Rounding : std::uint8_t { none, color, all };

  struct Step {
    KernelRef kernel;
    /// For each input, the earlier step that is evaluated in its place; nothing if it is read from memory.
    std::vector<std::optional<std::uint32_t>> fused;
    Rounding rounding = Rounding::none;
    bool tiled = false;  ///< Whether it reads its first input from a tile in workgroup memory.
  };

  std::vector<Step> steps;  ///< The last is written out.
  PassForm form = PassForm::compute;
  Tiling tiling;
  bool packs_halves_quickly = true;
  WGPUTextureFormat format = WGPUTextureFormat_Undefined;

  /// Equal for programs that have the same shader.
  std::vector<std::uint64_t> key() const;
};

/// A program as WGSL, and what must be bound to run it.
struct Assembly {
  /// Binding 0 is the uniforms; these follow in order.
  struct Binding {
    enum class Kind { texture, filtered_texture, sampler, buffer, output_texture, output_buffer };

    Kind kind = Kind::texture;
    std::uint32_t step = 0;  ///< With `input`, which image a texture or a buffer is.
    std::uint32_t input = 0;
    Sampling sampling;
  };

  struct Uniform {
    enum class Kind { output_extent, input_extent, settings, weight };

    Kind kind = Kind::settings;
    std::uint32_t step = 0;
    std::uint32_t input = 0;
    std::uint32_t offset = 0;
  };

  std::string wgsl;  ///< Its entry points are `vertex` and `fragment`, or `compute`.
  std::vector<Binding> bindings;
  std::vector<Uniform> uniforms;
  std::uint32_t uniform_bytes = 0;
  std::array<std::uint32_t, 2> pixels_per_group{1, 1};  ///< Of a compute pass.
};

Assembly assemble(const Program& program);

}  // namespace lacquer::graph
