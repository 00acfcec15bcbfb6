#include "scene/forward/material_choice.h"

#include <unordered_map>

#include "base/failure.h"

namespace lacquer::scene {
namespace {

Diagnostic naming(const Material& material, Diagnostic error) {
  error.message = fmt::format("cannot draw material '{}': {}", material.name, error.message);
  if (error.file.empty()) error.file = material.path;
  return error;
}

}  // namespace

MaterialPipelines pipelines_for(const GpuMaterial& material, const MeshPasses& passes, Pipelines& pipelines) {
  const bool blended = material.layer() == Layer::blended;
  MaterialPipelines made;
  for (const auto& [pass, wanted] : {std::pair{Pass::solid, !blended},
                                     {Pass::blend, blended},
                                     {Pass::peel, blended},
                                     {Pass::shadow, passes.shadows},
                                     {Pass::prepass, passes.prepass && !blended}})
    if (wanted) made[std::to_underlying(pass)] = pipelines.request(material.variant(pass, passes.shading));
  return made;
}

/// It is ready once it has its colour. Its shadow and its prepass may come a little later.
MaterialChoice::State MaterialChoice::state_of(const GpuMaterial& material, const MeshPasses& wanted, bool wait,
                                               Pipelines& pipelines) {
  const MaterialPipelines all = pipelines_for(material, wanted, pipelines);
  State state = State::ready;
  for (const Pass pass : {Pass::solid, Pass::blend, Pass::peel, Pass::shadow, Pass::prepass}) {
    const PipelineRef& pipeline = all[std::to_underlying(pass)];
    if (!pipeline) continue;
    if (wait) pipeline->wait();
    if (!pipeline->done()) {
      compiling = true;
      if (pass >= Pass::solid) state = State::compiling;
    } else if (pipeline->error) {
      if (wait) throw Failure(naming(material.material(), *pipeline->error));
      if (!error) error = naming(material.material(), *pipeline->error);
      return State::refused;
    }
  }
  return state;
}

void MaterialChoice::update(std::span<const Part> parts, const MeshPasses& wanted, bool wait, Uploads& uploads,
                            Pipelines& pipelines) {
  const std::vector<std::optional<MaterialRef>> before = std::exchange(materials, {});
  const auto state = [&](const MaterialRef& material, const MeshPasses& under) {
    return state_of(uploads.material(material), under, wait, pipelines);
  };
  compiling = false;
  error.reset();

  const Shading shown = std::exchange(passes, wanted).shading;
  if (!wait && shown != wanted.shading)
    for (const std::optional<MaterialRef>& material : before)
      if (material && state(*material, wanted) == State::compiling) passes.shading = shown;

  std::unordered_map<const Material*, bool> known;
  const auto is_ready = [&](const MaterialRef& material) {
    const auto [entry, is_new] = known.try_emplace(material.get());
    if (is_new) entry->second = state(material, passes) == State::ready;
    return entry->second;
  };
  materials.reserve(parts.size());
  for (const Part& part : parts) {
    const bool had_one = part.was && *part.was < before.size() && before[*part.was];
    if (is_ready(part.material))
      materials.emplace_back(part.material);
    else
      materials.push_back(had_one && is_ready(*before[*part.was]) ? before[*part.was] : std::nullopt);
  }
}

}  // namespace lacquer::scene
