#pragma once

#include <lacquer/color.h>

#include "shader/analysis/frequency.h"
#include "shader/ir/ir.h"

namespace lacquer::graph {

struct Sampling {
  enum class Filter : std::uint8_t { nearest, linear };
  enum class Wrap : std::uint8_t { clamp, repeat, mirror };

  Filter filter = Filter::nearest;
  Wrap wrap = Wrap::clamp;

  auto operator<=>(const Sampling&) const = default;
};

struct SamplerBinding {
  ir::VariableRef variable;
  Sampling sampling;
};

/// A shader, and what each global that it uses stands for.
struct KernelDesc {
  struct Input {
    ir::VariableRef variable;  ///< A texture_2d<f32> or a storage buffer. Null for a base that the shader never names.
    bool same_size = true;     ///< As the output, whatever that is.
    bool filterable = true;    ///< By the hardware, on any device.
  };

  std::string name;
  /// A full-screen fragment shader, or a compute shader that writes `output`. It has been through `prepare`.
  ir::FunctionRef entry;
  std::vector<Input> inputs;
  std::vector<SamplerBinding> samplers;
  ir::VariableRef settings;  ///< A uniform. May be null.
  ir::VariableRef output;
  /// The input that shows where the shader discards. With none, those pixels are transparent.
  std::optional<std::size_t> base;
  /// If set, the result is faded against the base by the stage's weight, as colour of this kind.
  std::optional<AlphaMode> fade;
};

/// How a kernel reads one of its inputs, for each pixel that it makes.
struct Reads {
  bool own = false;      ///< Its own pixel; once, however often the shader asks.
  ir::Frequency texels;  ///< At other positions. A linear sample is four.
  bool direct = false;   ///< Through the hardware, so that it must be in memory.
  /// How many pixels from its own it reads at most, along either axis. Nothing if that is unknown, or over
  /// `most_reach`.
  std::optional<std::uint32_t> reach;

  static constexpr std::uint32_t most_reach = 4;

  bool any() const { return own || direct || texels.runs > 0; }
  bool only_own() const { return own && !direct && texels.runs == 0; }
  bool is_stencil() const { return reach && !direct && texels.runs > 0; }
};

/// A shader in the form that passes are made of. Immutable, and of no device.
///
/// Its function refers to placeholders for everything outside it. Assembling a pass fills them in.
struct Kernel {
  enum class Kind : std::uint8_t {
    pixel,     ///< `fn(pixel: vec2i) -> vec4f`, which can be called anywhere.
    fragment,  ///< The same, but it looks at its neighbours: it must run in a fragment shader, at that shader's pixel.
    compute,   ///< A compute entry point, run as it is.
  };

  struct Input {
    Reads reads;
    bool same_size = true;
    bool filtered = false;  ///< Whether a linear sampler of the hardware reads it.
    ir::FunctionRef texel;
    ir::FunctionRef load;      ///< Calls `texel`, at the nearest pixel inside the image.
    ir::VariableRef extent;    ///< The kernel's own, if `same_size`.
    ir::VariableRef resource;  ///< For direct reads.
  };

  std::uint64_t id = 0;  ///< Never reused, so it can key a cache.
  std::string name;
  Kind kind = Kind::pixel;
  bool branches = false;  ///< Whether it reads other pixels than its own, and has any `if`, `switch` or loop.
  ir::FunctionRef function;
  ir::Work work;
  std::vector<Input> inputs;
  /// An input that is read only at the own pixel. The function takes that colour as a second argument.
  std::optional<std::size_t> carried;
  bool keeps_alpha = false;               ///< Of the carried input.
  std::vector<SamplerBinding> samplers;   ///< Those that direct reads use.
  std::vector<ir::VariableRef> privates;  ///< Each use of the kernel needs its own.
  ir::VariableRef extent;
  ir::VariableRef settings;  ///< These are null if unused.
  ir::VariableRef weight;
  ir::VariableRef output;
};
using KernelRef = std::shared_ptr<const Kernel>;

/// A kernel may have this many expressions once its calls are inlined, as drivers will do.
inline constexpr double max_code_size = 500'000;

/// Simplifies an entry point until all that it uses is really needed. Fails if it is too large.
ir::FunctionRef prepare(const ir::FunctionRef& entry);

/// Fails if a fragment shader's inputs or result are not those of a full-screen pass.
KernelRef make_kernel(const KernelDesc& desc);

}  // namespace lacquer::graph
