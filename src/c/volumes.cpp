#include "c/handles.h"

using namespace lacquer;
using namespace lacquer::c;

namespace {

EffectOverride read_override(const LacquerOverride& effect) {
  EffectOverride read{GIVEN(effect.use)};
  for (const LacquerSetting& setting : array_of(effect.settings, effect.setting_count, "effect.settings"))
    read.params.push_back({GIVEN(setting.param), read_value(setting.value)});
  if (effect.weight) read.weight = *effect.weight;
  if (effect.disabled) read.enabled = false;
  return read;
}

Volume read_volume(const LacquerVolume& volume) {
  const bool is_sphere = choice(volume.shape, LACQUER_BOX, LACQUER_SPHERE, "shape") == LACQUER_SPHERE;
  Volume read{.id = volume.id,
              .shape = is_sphere ? Volume::Shape::sphere : Volume::Shape::box,
              .transform = {std::to_array(volume.position), std::to_array(volume.rotation)},
              .priority = volume.priority,
              .blend_distance = volume.blend_distance,
              .profile = volume.profile ? volume.profile : ""};
  if (is_sphere)
    read.radius = volume.radius;
  else
    read.half_extents = std::to_array(volume.half_extents);
  for (const LacquerOverride& effect : array_of(volume.effects, volume.effect_count, "volume.effects"))
    read.effects.push_back(read_override(effect));
  return read;
}

}  // namespace

LacquerError* lacquer_volumes_create(const LacquerLibrary* library, LacquerVolumes** volumes) {
  return guard([&] {
    auto& result = *GIVEN(volumes);
    result = new LacquerVolumes{Volumes(GIVEN(library)->library)};
  });
}

LacquerError* lacquer_volumes_load(const LacquerLibrary* library, const char* path, LacquerVolumes** volumes,
                                   LacquerStack** look) {
  return guard([&] {
    auto results = std::tie(*GIVEN(volumes), *GIVEN(look));
    LookAndVolumes loaded = unwrap(load_volumes(GIVEN(path), GIVEN(library)->library));
    auto made_volumes = std::make_unique<LacquerVolumes>(std::move(loaded.volumes));
    auto made_look = std::make_unique<LacquerStack>(ActiveProfile{std::move(loaded.look)});
    results = std::tuple(made_volumes.release(), made_look.release());
  });
}

void lacquer_volumes_destroy(LacquerVolumes* volumes) { delete volumes; }

LacquerError* lacquer_volumes_set(LacquerVolumes* volumes, const LacquerVolume* volume) {
  return guard([&] { unwrap(GIVEN(volumes)->volumes.set(read_volume(*GIVEN(volume)))); });
}

LacquerError* lacquer_volumes_remove(LacquerVolumes* volumes, uint64_t id) {
  return guard([&] {
    if (!GIVEN(volumes)->volumes.find(id)) fail(Code::unknown_name, {}, fmt::format("there is no volume {}", id));
    volumes->volumes.remove(id);
  });
}

LacquerError* lacquer_volumes_resolve(const LacquerVolumes* volumes, const LacquerStack* look, const float camera[3],
                                      LacquerStack* result) {
  return guard([&] {
    if (GIVEN(look) == GIVEN(result)) fail(Code::bad_value, {}, "the look and the result must be different stacks");
    GIVEN(volumes)->volumes.resolve(look->stack, {GIVEN(camera)[0], camera[1], camera[2]}, *result);
    result->applied.clear();
    for (const auto& [id, weight] : result->contributors) result->applied.push_back({id, weight});
  });
}

LacquerError* lacquer_stack_contributors(const LacquerStack* stack, const LacquerContributor** contributors,
                                         size_t* count) {
  return guard([&] {
    const auto& applied = GIVEN(stack)->applied;
    std::tie(*GIVEN(contributors), *GIVEN(count)) = std::tuple(applied.data(), applied.size());
  });
}
