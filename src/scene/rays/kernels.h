#pragma once

#include "scene/rays/kernel.h"
#include "scene/rays/material_code.h"

namespace lacquer::scene::rays {

enum class Step {
  resample,
  weigh_lights,
  sum_lights,
  weigh_sky,
  sum_sky,
  survey,
  direct,
  launch,
  launch_mirrors,
  trace,
  bounce,
  land,
  accumulate,
  smooth_round,
  last_round,
  reference,
};

/// A kernel for each step that has been asked for. While one compiles for new materials, the one before stays in use:
/// to that, the new materials are plain white.
class Kernels {
 public:
  explicit Kernels(const gpu::Context& context) : context_(context) {}

  enum class State { missing, stale, current };
  /// Starts the compiles that those steps need, and gives the state of the least ready. Fails if one cannot compile.
  State request(std::span<const Step> steps, std::span<const MaterialCase> cases, bool any_displaced, bool may_wait);
  /// Its step must not be missing.
  const Kernel& operator[](Step step) const { return *slots_.at(step).current.kernel; }

  /// How many it has ever started, and how many it has put to use.
  std::uint64_t compiles() const { return compiles_; }
  std::uint64_t swaps() const { return swaps_; }

 private:
  struct Recipe {
    std::vector<MaterialCase> cases;
    std::vector<std::string> defines;

    bool operator==(const Recipe&) const = default;
  };
  struct Version {
    Recipe recipe;
    KernelRef kernel;
  };
  struct Slot {
    Version current, latest;
  };

  static Recipe recipe_for(Step step, std::span<const MaterialCase> cases, bool any_displaced);

  const gpu::Context& context_;
  std::map<Step, Slot> slots_;
  std::uint64_t compiles_ = 0, swaps_ = 0;
  gpu::CompileQueue queue_;
};

}  // namespace lacquer::scene::rays
