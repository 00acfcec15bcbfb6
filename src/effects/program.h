#pragma once

#include <lacquer/stack.h>
#include <webgpu.h>

#include <functional>

#include "graph/kernel.h"

namespace lacquer {

/// What a texture or a buffer of a pass is bound to.
struct PassInput {
  enum class Kind {
    input,     ///< The image that the effect is given.
    capture,   ///< What a UI filter's chain was given. In a stack, the same as `input`.
    target,    ///< The image parameter `index`, at the size of the input. If that is not set, the input.
    pass,      ///< The result of the earlier pass `index`.
    previous,  ///< The result of pass `index` in the frame before.
    image,     ///< The image parameter `index`, in the effect's encoding.
    data,      ///< The same, with its numbers as they are.
    scene,     ///< A texture of `Frame::scene`.
  };

  Kind kind = Kind::input;
  std::size_t index = 0;

  auto operator<=>(const PassInput&) const = default;
};

/// How a pass's size follows from that of the effect's input.
struct SizeRule {
  double scale = 1;
  Size fixed;                ///< Counts instead, unless it is empty.
  ir::FunctionRef function;  ///< Counts instead, unless it is null.

  bool operator==(const SizeRule&) const = default;
};

struct EffectPass {
  std::string name;
  graph::KernelRef kernel;
  std::vector<PassInput> inputs;  ///< One for each of the kernel's.
  SizeRule size;
  ir::FunctionRef when;  ///< Null for always.
  PassInput source;      ///< At binding 0. It is also the result of a pass that `when` skips.
  bool full_precision = false;
  std::uint32_t buffer_bytes = 0;  ///< Not 0 for a pass that writes a buffer.
  bool remembered = false;         ///< Whether the next frame reads it.

  WGPUTextureFormat format(WGPUTextureFormat usual) const {
    return full_precision ? WGPUTextureFormat_RGBA32Float : usual;
  }
};

/// What a UI filter or a morph says of itself.
struct FilterTraits {
  bool is_morph = false;
  bool time = false;
  double outset = 0;                ///< In logical pixels,
  ir::FunctionRef outset_function;  ///< unless this is set.
  std::vector<Setting> identity;    ///< Values with which it changes nothing. Empty if there are none.
};

/// An effect as the frame graph needs it.
struct EffectProgram {
  std::vector<EffectPass> passes;  ///< The last gives the effect's result.
  /// The last pass again, with a weight. If that is a compute pass this follows it, reading its result and the input.
  graph::KernelRef faded;
  ir::VariableRef settings;                  ///< Null if it has none.
  std::uint32_t settings_bytes = 0;          ///< Of the effect's own.
  std::optional<std::uint32_t> view_offset;  ///< Where `view` and `globals` follow those, if it uses either.
  bool reads_scene = false;                  ///< Those, or any texture of `Frame::scene`.
  bool wants_jitter = false;
  /// A plugin's, or empty: changes the settings before each frame. Times are in seconds.
  std::function<void(std::vector<std::byte>& settings, double time, double delta)> update;
  bool accumulates = false;  ///< Whether `update` carries on from what it left in the frame before.
  std::optional<FilterTraits> filter;
};

}  // namespace lacquer
