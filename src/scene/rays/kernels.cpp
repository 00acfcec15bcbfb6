#include "scene/rays/kernels.h"

#include <algorithm>

#include "shader/transform/transforms.h"

namespace lacquer::scene::rays {
namespace {

/// Which materials a step runs.
enum Asks : unsigned { of_none = 0, of_see_through = 1, of_emissive = 2, of_all = 7 };

struct StepInfo {
  std::string_view file, entry;
  unsigned asks = of_none;
};

constexpr StepInfo step_infos[] = {
    {"resample", "resample"},
    {"weigh", "weigh_lights", of_emissive},
    {"weigh", "sum_lights"},
    {"weigh", "weigh_sky"},
    {"weigh", "sum_sky"},
    {"survey", "survey"},
    {"direct", "direct", of_see_through | of_emissive},
    {"launch", "launch"},
    {"launch", "launch_mirrors"},
    {"trace", "trace", of_see_through},
    {"bounce", "bounce", of_all},
    {"land", "land"},
    {"accumulate", "accumulate"},
    {"smooth", "smooth_round"},
    {"smooth", "last_round"},
    {"reference", "reference", of_all},
};

}  // namespace

Kernels::Recipe Kernels::recipe_for(Step step, std::span<const MaterialCase> cases, bool any_displaced) {
  const unsigned asks = step_infos[std::to_underlying(step)].asks;
  Recipe recipe;
  for (const MaterialCase& each : cases) {
    const bool see_through = each.see_through && (asks & of_see_through);
    if (asks == of_all || see_through || (each.program->emits && (asks & of_emissive)))
      recipe.cases.push_back({each.program, see_through});
  }
  if (std::ranges::any_of(recipe.cases, &MaterialCase::see_through)) recipe.defines.emplace_back("SEE_THROUGH");
  if (step == Step::survey && any_displaced) recipe.defines.emplace_back("DISPLACED");
  return recipe;
}

Kernels::State Kernels::request(std::span<const Step> steps, std::span<const MaterialCase> cases, bool any_displaced,
                                bool may_wait) {
  for (const Step step : steps) {
    Version& latest = slots_[step].latest;
    Recipe recipe = recipe_for(step, cases, any_displaced);
    if (latest.kernel && latest.recipe == recipe) continue;
    const auto assemble = [recipe, info = step_infos[std::to_underlying(step)]] {
      return link_materials(ir::bind_handle_parameters(read_entry(info.file, info.entry, recipe.defines)),
                            recipe.cases);
    };
    latest = {std::move(recipe), std::make_shared<Kernel>(context_, assemble)};
    queue_.push_back(latest.kernel);
    ++compiles_;
  }

  State least = State::current;
  for (const Step step : steps) {
    auto& [current, latest] = slots_[step];
    if (current.kernel == latest.kernel) continue;
    if (may_wait || latest.kernel->done()) {
      latest.kernel->check();
      current = latest;
      ++swaps_;
    } else {
      least = std::min(least, current.kernel ? State::stale : State::missing);
    }
  }
  return least;
}

}  // namespace lacquer::scene::rays
