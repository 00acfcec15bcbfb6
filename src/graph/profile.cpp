#include "graph/profile.h"

namespace lacquer::graph {

AdapterClass adapter_class(WGPUAdapterType type) {
  if (type == WGPUAdapterType_CPU) return AdapterClass::software;
  return type == WGPUAdapterType_DiscreteGPU ? AdapterClass::discrete : AdapterClass::integrated;
}

Profile profile_for(AdapterClass adapter) {
  Profile profile;
  if (adapter == AdapterClass::integrated) profile.form = PassForm::fragment;
  // A CPU does best along rows: memory is in that order, and work that depends only on the row is done once.
  if (adapter == AdapterClass::software)
    profile = {.tiling = {64, 1, 4, true},
               .busy_tiling = {64, 1, 1},
               .tile_tiling = Tiling{32, 2, 4, true},
               .packs_halves_quickly = false,
               .transcendental = 30,
               .seam = 25,
               .read = 100,
               .store = 150,
               .tile = 400,
               .tile_read = 50};
  return profile;
}

}  // namespace lacquer::graph
